#!/usr/bin/env bash
# Runs the project on other CPUs under qemu, from an x86-64 machine.
# Usage: check_cpus.sh [old_x86] [aarch64], by default both.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# The ordinary build, on a CPU with no AVX and on one with no more than AVX2.
check_old_x86() {
  local cpu sets job emulate
  install_needs qemu-user:qemu-x86_64
  configure
  build_target lightsout_command
  # One job for each family of kernels, and one for an image.
  local jobs=("nullity 1..70 --method dense" "nullity 1..200 --rule knight"
    "nullity 1..600,30000 --method gcd" "nullity 1..5000" "solve --size 300" "minimal 19,30,39"
    "explain 5" "depths 4 --only lit" "solve --size 40 --format png")

  for cpu in "qemu64 portable" "Haswell,check=off portable avx2"; do
    read -r cpu sets <<<"$cpu"
    echo "Running on an emulated ${cpu%,*}." >&2
    emulate=(qemu-x86_64 -cpu "$cpu")
    diff <(echo "present: $sets") <("${emulate[@]}" "$build/lightsout" info | grep '^present:')
    "${emulate[@]}" "$build/lightsout" info --isa avx512 2>/dev/null && fail "avx512 was accepted."
    (($? == 2)) || fail "avx512 was not refused as bad usage."
    for job in "${jobs[@]}"; do
      # shellcheck disable=SC2086
      "$build/lightsout" $job >"$build/native.out"
      # shellcheck disable=SC2086
      "${emulate[@]}" "$build/lightsout" $job | cmp - "$build/native.out" || fail "It failed: $job"
    done
  done
}

check_aarch64() {
  local build=$build/aarch64
  install_needs "${test_needs[@]}" qemu-user:qemu-aarch64 \
    g++-aarch64-linux-gnu:aarch64-linux-gnu-g++
  echo "Building the kernels' tests in $build." >&2
  quietly cmake -S "$root/tests/cross" -B "$build" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DLIGHTSOUT_WERROR=ON \
    -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-cpu;cortex-a72;-L;/usr/aarch64-linux-gnu"
  build_target lightsout_tests
  run_tests
}

[[ $(uname -m) == x86_64 ]] || fail "This needs an x86-64 machine."
(($#)) || set -- old_x86 aarch64
for check; do "check_$check"; done

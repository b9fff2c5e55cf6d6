#!/usr/bin/env bash
# Runs each parser's libFuzzer target, or the one named, under AddressSanitizer and UBSan.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
fuzz=$root/tests/fuzz
build=$root/build-fuzz

targets=("$fuzz"/targets/*.cpp)
targets=("${targets[@]##*/}")
targets=("${targets[@]%.cpp}")
if [[ $# -gt 2 || ! ${1:-} =~ ^[1-9][0-9]*$ || ($# == 2 && ! -f $fuzz/targets/$2.cpp) ]]; then
  echo "Usage: scripts/fuzz.sh SECONDS [TARGET], where TARGET is one of: ${targets[*]}" >&2
  exit 2
fi
seconds=$1
if (($# == 2)); then targets=("$2"); fi

install_needs clang:clang++
resources=$(clang++ -print-resource-dir)
[[ -n $(find "$resources/" -name 'libclang_rt.fuzzer*') ]] ||
  install_missing "libclang-rt-$(clang++ -dumpversion | cut -d. -f1)-dev:"
[[ -f $resources/include/omp.h ]] || install_missing libomp-dev:
quietly cmake -S "$fuzz" -B "$build" -DCMAKE_CXX_COMPILER=clang++

status=0
for target in "${targets[@]}"; do
  build_target "$target"
  # The corpus is kept, so that the next run goes on from this one.
  work=$build/runs/$target
  mkdir -p "$work/corpus"
  if "$build/$target" -max_total_time="$seconds" -max_len=2048 -timeout=10 -malloc_limit_mb=128 \
    -artifact_prefix="$work/" "$work/corpus" "$fuzz/seeds/$target" >"$work/log" 2>&1; then
    echo "$target: $(grep -a '^Done' "$work/log")"
  else
    grep -av '^#[0-9]' "$work/log" | tail -n 60 >&2
    echo "$target: FAILED; to repeat it, give $build/$target the file written in $work"
    status=1
  fi
done
exit "$status"

#!/usr/bin/env bash
# Runs each parser's libFuzzer target, or the one named, under AddressSanitizer and UBSan.
# With --seeded it tries a few thousand inputs from a fixed seed, and keeps no corpus.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
fuzz=$root/tests/fuzz

targets=("$fuzz"/targets/*.cpp)
targets=("${targets[@]##*/}")
targets=("${targets[@]%.cpp}")
if [[ $# -gt 2 || ! ${1:-} =~ ^([1-9][0-9]*|--seeded)$ || ($# == 2 && ! -f $fuzz/targets/$2.cpp) ]]; then
  echo "Usage: scripts/fuzz.sh SECONDS|--seeded [TARGET], where TARGET is one of: ${targets[*]}" >&2
  exit 2
fi
if (($# == 2)); then targets=("$2"); fi

if [[ $1 == --seeded ]]; then
  # This shares the tests' build. Only Clang can guide the search, so here the seeds are all kept.
  configure_sanitizers sanitizers -Og
  limits=(-seed=1 -runs=3000 -keep_seed=1)
  rm -rf "$build/runs"
else
  # The corpus is kept, so that the next run goes on from this one.
  configure_sanitizers fuzz "-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS" \
    -DCMAKE_CXX_COMPILER=clang++
  limits=(-max_total_time="$1")
fi
build_target lightsout_fuzz

status=0
program=$build/tests/fuzz/lightsout_fuzz
for target in "${targets[@]}"; do
  work=$build/runs/$target
  mkdir -p "$work/corpus"
  if FUZZ_TARGET=$target "$program" "${limits[@]}" -max_len=2048 -timeout=10 -malloc_limit_mb=128 \
    -artifact_prefix="$work/" "$work/corpus" "$fuzz/seeds/$target" >"$work/log" 2>&1; then
    echo "$target: $(grep -a '^Done' "$work/log")"
  else
    grep -av '^#[0-9]' "$work/log" | tail -n 60 >&2
    echo "$target: FAILED; to repeat it, give the file in $work to: FUZZ_TARGET=$target $program"
    status=1
  fi
done
exit "$status"

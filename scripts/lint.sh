#!/usr/bin/env bash
# Runs the formatter's check, the linters and the type check on the whole project.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
cd "$root"

install_needs "${test_needs[@]}" "${bench_needs[@]}" clang-format:clang-format \
  clang-tidy:clang-tidy shellcheck:shellcheck flake8:flake8 mypy:mypy
# Clang does not read GCC's omp.h.
compgen -G '/usr/lib/llvm-*/lib/clang/*/include/omp.h' >/dev/null || install_missing libomp-dev:
configure -DLIGHTSOUT_TESTS=ON -DLIGHTSOUT_BENCHMARKS=ON

folders=(bench core experiments kernels tests)
echo "clang-format, shellcheck, flake8, mypy" >&2
find "${folders[@]}" -name '*.[ch]pp' -print0 | xargs -0 clang-format --dry-run --Werror
find scripts tests -name '*.sh' -print0 | xargs -0 shellcheck -x .ci/run
flake8 scripts
mypy --strict --cache-dir "$build/mypy" scripts

echo "clang-tidy" >&2
export -f quietly
# shellcheck disable=SC2016
find "${folders[@]}" -name '*.cpp' -print0 |
  xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'quietly clang-tidy -p "$0" --quiet \
    --extra-arg=-Wno-unknown-warning-option "$1"' "$build"

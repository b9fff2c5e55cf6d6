#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UBSan. Arguments go to ctest.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
build=$build/sanitizers

install_needs "${test_needs[@]}"
echo "Building lightsout and its tests in $build." >&2
# The build takes longer than the tests, so it optimises little and leaves out debug information.
configure -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-Og ${CXXFLAGS:-}" -DLIGHTSOUT_SANITIZE=ON \
  -DLIGHTSOUT_TESTS=ON
build_target lightsout_tests

# A finding would otherwise exit with 1, which the command uses for an answer of no.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
run_tests "$@"

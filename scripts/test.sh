#!/usr/bin/env bash
# Runs the tests, after installing and building whatever they need. Arguments go to ctest.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_needs "${test_needs[@]}"
echo "Building lightsout and its tests in $build." >&2
configure -DLIGHTSOUT_TESTS=ON
build_target lightsout_tests
run_tests "$@"

#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UBSan. Arguments go to ctest.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

configure_sanitizers sanitizers -Og
build_target lightsout_tests

# A finding would otherwise exit with 1, which the command uses for an answer of no.
# Recording a whole stack for each allocation would take a fifth of the time.
export ASAN_OPTIONS=exitcode=99:malloc_context_size=3 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
run_tests "$@"

#!/usr/bin/env bash
# Confirms the primitive sizes, the minima and the hardest boards in experiments/results/ with the
# plain programs of tests/recount/, which share no code with the library. docs/results.md says what
# that covers. It stops at the first row that fails, and needs 3 GB of memory.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_needs "${test_needs[@]}"
configure
build_target lightsout_recount
cd "$root/experiments/results"

confirm() {
  echo "$1:"
  "$build/tests/lightsout_recount" "${@:2}" <"$1"
}

confirm all_on_minima.csv --search 64
confirm all_on_torus.csv --torus --search 32
confirm worst_cases.csv --search 32
for prime in 3 5 7; do confirm "primitive_grid_mod_$prime.csv" --modulus "$prime"; done
confirm primitive_grid.csv
awk -f "$root/scripts/primitive_tori.awk" primitive_grid.csv | cmp - primitive_torus.csv
echo "No row failed. Each line above says what was confirmed."

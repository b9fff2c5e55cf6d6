#!/usr/bin/env bash
# Remakes the tables in experiments/results/; `git diff` then shows any difference.
# Usage: reproduce.sh [FOLDER [DECADES]], to write elsewhere, or to stop short of 10^8.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
results=${1:-$root/experiments/results}
decades=${2:-8}

install_needs python3:python3
mkdir -p "$results"
for topology in grid torus; do
  "$root/scripts/run.sh" nullity "1..1e$decades" --primitive --topology "$topology" \
    -o "$results/primitive_$topology.csv"
done
for prime in 3 5 7; do
  "$root/scripts/run.sh" nullity 1..10000 --modulus "$prime" -o "$results/nullity_mod_$prime.csv"
  most=$((prime == 3 ? 6 : 5))
  "$root/scripts/run.sh" nullity "1..1e$((decades < most ? decades : most))" --modulus "$prime" \
    --primitive -o "$results/primitive_grid_mod_$prime.csv"
  rm "$results"/{nullity,primitive_grid}_mod_"$prime".csv.meta.json
done
# Exit code 3 says that a row is a bound, as that of 123 is.
"$root/scripts/run.sh" minimal 1..130 --top-row --check -o "$results/all_on_minima.csv" || (($? == 3))
"$root/scripts/run.sh" minimal 1..32,34..61 --topology torus -o "$results/all_on_torus.csv"
"$root/scripts/run.sh" worst 1..130 --board --effort 3s -o "$results/worst_cases.csv" || (($? == 3))
rm "$results"/{primitive_grid,primitive_torus,all_on_minima,all_on_torus,worst_cases}.csv.meta.json
python3 "$root/scripts/singular_share.py" "$results"/primitive_{grid,torus}.csv "$decades" \
  >"$results/singular_share.csv"

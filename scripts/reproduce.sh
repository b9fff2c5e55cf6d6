#!/usr/bin/env bash
# Remakes the tables in experiments/results/; `git diff` then shows any difference.
# Usage: reproduce.sh [--long] [FOLDER [DECADES]]
# --long adds the primitive squares and the all-on minima, which take about half an hour.
# DECADES adds just the primitive squares, to 10^DECADES.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
long=false
if [[ ${1:-} == --long ]]; then long=true && shift; fi
results=${1:-$root/experiments/results}
decades=${2:-}
if $long; then decades=${decades:-9}; fi

# Takes a table's name, and its command. Unfinished work stays in the build folder.
remake() {
  local work=$build/reproduce/$1.csv
  # Exit code 3 says that a row is a bound, as some worst cases are.
  "$root/scripts/run.sh" "${@:2}" -o "$work" --resume || [[ $? == 3 && $2 == worst ]]
  mv "$work" "$results"
  rm "$work.meta.json"
}

install_needs python3:python3
mkdir -p "$results" "$build/reproduce"
for prime in 3 5 7; do
  remake "nullity_mod_$prime" nullity 1..10000 --modulus "$prime"
done
remake all_on_torus minimal 1..32,34..61 --topology torus
remake worst_cases worst 1..130 --board --effort 3s

if [[ -n $decades ]]; then
  for topology in grid torus; do
    remake "primitive_$topology" nullity "1..1e$decades" --primitive --topology "$topology"
  done
  python3 "$root/scripts/singular_share.py" "$results"/primitive_{grid,torus}.csv "$decades" \
    >"$results/singular_share.csv"
  for prime in 3 5 7; do
    most=$((prime == 3 ? 6 : 5))
    remake "primitive_grid_mod_$prime" nullity "1..1e$((decades < most ? decades : most))" \
      --modulus "$prime" --primitive
  done
fi
if $long; then remake all_on_minima minimal 1..130,132..158 --top-row; fi

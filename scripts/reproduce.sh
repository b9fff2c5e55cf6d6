#!/usr/bin/env bash
# Remakes the tables in experiments/results/; `git diff` then shows any difference.
# Usage: reproduce.sh [--long] [FOLDER [DECADES]]
# Without --long it takes about ten minutes. With it, it adds the primitive squares, the cubes, the
# all-on minima and the worst cases, which take about six hours of processor time and 14 GB.
# DECADES adds just the primitive squares, to 10^DECADES.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
long=false
if [[ ${1:-} == --long ]]; then long=true && shift; fi
results=${1:-$root/experiments/results}
decades=${2:-}
if $long; then decades=${decades:-10}; fi

# Takes a file's name, and its command. Unfinished work stays in the build folder.
remake() {
  local work=$build/reproduce/$1
  # Exit code 3 says that a row is a bound.
  "$root/scripts/run.sh" "${@:2}" -o "$work" --resume || [[ $? == 3 && $2 != nullity ]]
  mv "$work" "$results"
  rm "$work.meta.json"
}

# Takes a table's name, and joins its parts NAME.1.csv, NAME.2.csv and so on, by size.
join_parts() {
  local parts=("$results/$1".[0-9].csv)
  { head -n 1 "${parts[0]}" && tail -q -n +2 "${parts[@]}" | sort -n; } >"$results/$1.csv"
  rm "${parts[@]}"
}

install_needs python3:python3
mkdir -p "$results" "$build/reproduce"
for prime in 3 5 7; do
  remake "nullity_mod_$prime.csv" nullity 1..10000 --modulus "$prime"
done
remake all_on_torus.csv minimal 1..32,34..61 --topology torus --solution

if [[ -n $decades ]]; then
  remake primitive_grid.csv nullity "1..1e$decades" --primitive
  awk -f "$root/scripts/primitive_tori.awk" "$results/primitive_grid.csv" \
    >"$results/primitive_torus.csv"
  python3 "$root/scripts/singular_share.py" "$results"/primitive_{grid,torus}.csv "$decades" \
    >"$results/singular_share.csv"
  for prime in 3 5 7; do
    limit=$((prime == 3 ? 7 : 6))
    remake "primitive_grid_mod_$prime.csv" nullity "1..1e$((decades < limit ? decades : limit))" \
      --modulus "$prime" --primitive
  done
fi
if $long; then
  remake nullity_cube.txt nullity 'n x n x n for n = 1..100000' --format bfile
  remake all_on_minima.1.csv minimal 1..130,132..200 --top-row
  # This one row takes over an hour.
  remake all_on_minima.2.csv minimal 131 --top-row --memory 14G
  join_parts all_on_minima
  remake worst_cases.1.csv worst 1..78,80..94,96..122,124..130 --board --effort 3s
  remake worst_cases.2.csv worst 79,95 --board --effort 40s
  remake worst_cases.3.csv worst 123 --board --effort 70s
  join_parts worst_cases
fi

#!/usr/bin/env bash
# The plain programs confirm the quick rows of each table, and refuse rows that are changed.
set -euo pipefail
recount=$1
cd "$(dirname "${BASH_SOURCE[0]}")/../../experiments/results"

# Takes a table, an edit for sed that makes one of its rows false, and the program's arguments.
tells_apart() {
  "$recount" "${@:3}" <"$1" >/dev/null
  if sed "$2" "$1" | "$recount" "${@:3}" >/dev/null; then
    echo "$1 is still confirmed after $2" >&2
    exit 1
  fi
}

tells_apart primitive_grid.csv 's/^2978,2978,180/2978,2978,184/' 1 3000000
tells_apart primitive_grid.csv 's/^16,16,8/14,14,4/' 1 100
for prime in 3 5 7; do
  tells_apart "primitive_grid_mod_$prime.csv" 's/^4,4,2/4,4,3/' --modulus "$prime" 1 40000
done
tells_apart primitive_grid_mod_3.csv 's/^12,12,6/25,25,6/' --modulus 3 1 100
tells_apart all_on_minima.csv 's/^5,5,2,15/5,5,2,13/' --search 42 1 65
# This top row solves the board, but in more presses than it needs.
tells_apart all_on_minima.csv 's/^4,4,4,.*/4,4,4,10,10,true,0000/' --search 42 1 5
tells_apart all_on_torus.csv 's/^3,3,4,3/3,3,4,5/' --torus --search 20
tells_apart worst_cases.csv 's/^9,9,8,37/9,9,8,38/' --search 20 1 40
awk -f ../../scripts/primitive_tori.awk primitive_grid.csv | cmp - primitive_torus.csv

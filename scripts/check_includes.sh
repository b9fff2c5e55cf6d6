#!/usr/bin/env bash
# Checks that includes run one way: a file includes only from its own layer and earlier ones.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

layers="kernels base gf2 puzzle methods nullity minimal reach solve io experiments bench tests"

grep -rE --include='*.[ch]pp' '^ *# *include *(<(lightsout|kernels|experiments|bench|tests)/|")' \
  bench core experiments kernels tests |
  awk -F '[:<>"]' -v layers="$layers" '
    function rank_of(path) {
      sub(/^(core\/)?lightsout\//, "", path)
      sub(/\/.*/, "", path)
      return rank[path]
    }
    function refuse(reason) { print reason; failed = 1 }
    BEGIN { for (i = split(layers, names, " "); i > 0; --i) rank[names[i]] = i }
    !rank_of($1) || !rank_of($3) || $3 ~ /\.\./ { refuse($1 ": no layer is known for it or " $3); next }
    rank_of($3) > rank_of($1) { refuse($1 ": includes " $3 ", from a later layer") }
    END { exit failed }' >&2

#!/usr/bin/env bash
# Checks that includes run one way: a file includes only from its own layer and earlier ones.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

layers="kernels base gf2 puzzle solve nullity minimal reach io experiments bench tests"
# The hand method's table holds shortest solutions, and the choice of method prices the gcd.
exceptions="core/lightsout/solve/hand_method.cpp:lightsout/minimal/least_weight.hpp
            core/lightsout/solve/method.cpp:lightsout/nullity/detail/gcd_method.hpp"

grep -rE --include='*.[ch]pp' '^ *# *include *(<(lightsout|kernels|experiments|bench|tests)/|")' \
  bench core experiments kernels tests |
  awk -F '[:<>"]' -v layers="$layers" -v exceptions="${exceptions//$'\n'/}" '
    function rank_of(path) {
      sub(/^(core\/)?lightsout\//, "", path)
      sub(/\/.*/, "", path)
      return rank[path]
    }
    function refuse(reason) { print reason; failed = 1 }
    BEGIN {
      for (i = split(layers, names, " "); i > 0; --i) rank[names[i]] = i
      for (i = split(exceptions, names, " "); i > 0; --i) unused[names[i]] = 1
    }
    ($1 ":" $3) in unused { delete unused[$1 ":" $3]; next }
    !rank_of($1) || !rank_of($3) || $3 ~ /\.\./ { refuse($1 ": no layer is known for it or " $3); next }
    rank_of($3) > rank_of($1) { refuse($1 ": includes " $3 ", from a later layer") }
    END {
      for (exception in unused) refuse("this exception is no longer needed: " exception)
      exit failed
    }' >&2

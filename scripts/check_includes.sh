#!/usr/bin/env bash
# Checks that includes run one way: a file includes only from its own layer and earlier ones. Neither
# the command, the Python package nor a public header may include an internal one.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# A path is in the layer that is its longest prefix. The public headers of runs/ come before its
# internals, and its public sources, which join those up, after them.
layers="kernels/ base/ gf2/ puzzle/ methods/ nullity/ minimal/ reach/ solve/ count/ worst/
        questions/ io/ runs/ runs/detail/store/ runs/detail/schedule/ runs/detail/cluster/
        runs/detail/sweeps/ runs/sources/ lightsout.hpp modular/ experiments/cli/command.
        experiments/render/ experiments/cli/ experiments/commands/ experiments/main.cpp python/
        bench/ tests/"

grep -rE --include='*.[ch]pp' '^ *# *include *(<(lightsout|kernels|experiments|python|bench|tests)/|")' \
  bench core experiments kernels python tests |
  awk -F '[:<>"]' -v layers="${layers//$'\n'/}" '
    function rank_of(path, i, best) {
      sub(/^(core\/)?lightsout\//, "", path)
      sub(/^runs\/[^\/]*\.cpp$/, "runs/sources/", path)
      for (i = 1; i <= count; ++i)
        if (index(path, names[i]) == 1 && length(names[i]) > length(names[best])) best = i
      return best
    }
    function refuse(reason) { print $1 ": " reason; failed = 1 }
    BEGIN { count = split(layers, names, " ") }
    !rank_of($1) || !rank_of($3) || $3 ~ /\.\./ { refuse("no layer is known for it or " $3); next }
    rank_of($3) > rank_of($1) { refuse("includes " $3 ", from a later layer") }
    $3 ~ /\/detail\/|^kernels\// && ($1 ~ /^(experiments|python)\// || ($1 ~ /^core.*hpp$/ && $1 !~ /\/detail\//)) {
      refuse("includes " $3 ", which is internal")
    }
    END { exit failed }' >&2

#!/usr/bin/env bash
# Runs lightsout with the given arguments, after installing and building whatever it needs.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# Runs that start together, as in a pipeline, take turns to build.
mkdir -p "$build"
exec 9>"$build/.lock"
if command -v flock >/dev/null; then flock 9; fi

if [[ ! -x $build/lightsout || -n $(find "$root"/{CMakeLists.txt,core,kernels,experiments} \
  -newer "$build/.built" -print -quit 2>&1) ]]; then
  install_needs
  echo "Building lightsout in $build." >&2
  configure
  build_target lightsout_command
  touch "$build/.built"
fi

exec 9>&-
exec "$build/lightsout" "$@"

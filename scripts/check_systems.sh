#!/usr/bin/env bash
# Builds and tests the project on systems other than the one at hand. Too slow for CI.
# Usage: check_systems.sh bare ROOT       the README's two commands, on Debian 12 with nothing else
#        check_systems.sh recent PREFIX   conda-forge's latest clang, Catch2, Boost, fmt and FLINT
# ROOT or PREFIX is made if it is not there. A ROOT serves once, as it is then no longer bare.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

bare() {
  ((EUID == 0)) || fail "debootstrap and chroot need root."
  install_missing debootstrap:debootstrap git:git
  [[ -e $1 ]] || quietly debootstrap --variant=minbase bookworm "$1"
  [[ -f $1/etc/debian_version && ! -e $1/usr/bin/g++ && ! -e $1/lightsout ]] ||
    fail "$1 is not a bare Debian root; name a new folder."
  git -C "$root" archive --prefix=lightsout/ HEAD | tar -x -C "$1"

  local commands
  commands=$(awk '/^```/ && inside { exit } inside; /^```sh/ { inside = 1 }' "$1/lightsout/README.md")
  [[ $commands == *scripts/run.sh*scripts/test.sh* ]] ||
    fail "The README's first block does not hold the two commands."
  # The mounts are private, and end with the commands.
  # shellcheck disable=SC2016
  unshare --mount bash -ec '
    mount -t proc proc "$0/proc"
    mount --rbind /dev "$0/dev"
    mount --rbind /sys "$0/sys"
    chroot "$0" env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin bash -exc "cd /lightsout; $1"
  ' "$1" "$commands"
}

recent() {
  command -v micromamba >/dev/null || fail "This needs micromamba."
  [[ -e $1 ]] || quietly micromamba create -y -p "$1" --override-channels -c conda-forge \
    clangxx llvm-openmp cmake catch2 libboost-devel fmt nlohmann_json libpng zlib xxhash simde \
    libflint
  build=$build/recent
  export PATH=$1/bin:$PATH
  clang++ --version | sed -n 1p >&2
  # This compiler has a C library of its own, which the system's MPI was not built for.
  configure -DCMAKE_CXX_COMPILER="$1/bin/clang++" -DCMAKE_PREFIX_PATH="$1" -DLIGHTSOUT_WERROR=ON \
    -DLIGHTSOUT_TESTS=ON -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON
  build_target lightsout_tests
  run_tests
}

[[ $# == 2 && $1 =~ ^(bare|recent)$ ]] || fail "Usage: check_systems.sh bare ROOT | recent PREFIX"
"$1" "$(realpath -m "$2")"

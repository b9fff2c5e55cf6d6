#!/usr/bin/env bash
# Builds NTL and gf2x for this processor, from Debian's sources, into build/ntl. Debian's own builds
# use no carry-less multiply, and would be too easy a peer for the benchmarks.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

prefix=$build/ntl
[[ -e $prefix/lib/libntl.a ]] && exit
install_needs "dpkg-dev:dpkg-source" "autoconf:autoreconf" "automake:automake" "libtool:libtoolize"
echo "Building NTL and gf2x in $prefix." >&2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The system's list of sources, and its state, are left as they are.
mkdir -p lists/partial
# shellcheck disable=SC2016
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' \
  'Component: main' | sort -u >sources.list
apt=(apt-get -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
  -o "Dir::State::Lists=$work/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=)
quietly "${apt[@]}" update
quietly "${apt[@]}" source gf2x ntl

cd "$work"/gf2x-*/
quietly autoreconf --install
quietly ./configure --prefix="$prefix" --disable-shared --with-pic CFLAGS="-O3 -march=native"
quietly make --jobs "$cores" install

cd "$work"/ntl-*/src
quietly ./configure PREFIX="$prefix" NATIVE=on NTL_GMP_LIP=off NTL_GF2X_LIB=on GF2X_PREFIX="$prefix"
quietly make --jobs "$cores"
quietly make install

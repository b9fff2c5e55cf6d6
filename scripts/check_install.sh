#!/usr/bin/env bash
# Installs into a scratch prefix and uses what is there, builds the manual's client in each of its
# three ways, and makes the packages. FetchContent takes the last commit, not the working tree, and
# builds a shared library without FLINT.
# Arguments pick some of the checks that are listed at the end.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
client=$root/tests/client

# The blocks of docs/library.md in this language.
manual_block() {
  sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$root/docs/library.md" | grep -v '^```'
}

check_client_output() {
  rm -f minima.csv* merged.csv* ./*.shard* ./*.checkpoint
  "$1" | diff -u <(manual_block text) -
  diff -u minima.csv merged.csv
}

check_manual() {
  diff -uB <(manual_block cpp) "$client/main.cpp"
  diff -u <(manual_block cmake) "$client/CMakeLists.txt"
}

# Takes a prefix.
check_sweep() {
  "$1/bin/lightsout" nullity 1..20 --singular -o table.csv
  diff -u <(printf '%s\n' rows,cols,nullity 4,4,4 5,5,2 9,9,8 11,11,6 14,14,4 16,16,8 17,17,2 \
    19,19,16) table.csv
  rm table.csv
}

check_command() {
  check_sweep "$prefix"
  "$root/tests/command/completion_test.sh" "$prefix/bin/lightsout" \
    "$prefix/share/bash-completion/completions/lightsout"
  LC_ALL=C groff -man -ww -Tascii -P-cbou "$prefix/share/man/man1/lightsout.1" >man.txt 2>man.err
  [[ ! -s man.err ]] || fail "The man page draws warnings: $(<man.err)"
  grep -q -- '--topology NAME' man.txt || fail "The man page lacks the options."
}

check_headers() {
  diff -u <(sed 's|^|./|' "$root/core/public_headers.txt" | sort) \
    <(cd "$prefix/include" && find . -type f | sort)
  # As one client includes them all. lint.sh compiles each alone.
  find "$prefix/include" -type f -printf '#include <%P>
' | "${CXX:-c++}" -std=c++20 -Wall -Wextra \
    -Wpedantic -Werror -fsyntax-only -I "$prefix/include" -x c++ -
}

check_find_package() {
  quietly cmake -S "$client" -B found -DCMAKE_PREFIX_PATH="$prefix"
  grep -q "^lightsout_DIR:PATH=$prefix/" found/CMakeCache.txt || fail "Another copy was found."
  quietly cmake --build found
  check_client_output found/client
}

check_pkg_config() {
  local file flags
  file=$(find "$prefix" -name lightsout.pc)
  flags=$(PKG_CONFIG_PATH=${file%/*}:${PKG_CONFIG_PATH:-} pkg-config --cflags --libs lightsout)
  # shellcheck disable=SC2086
  "${CXX:-c++}" -std=c++20 "$client/main.cpp" $flags -o client
  check_client_output ./client
}

check_fetch_content() {
  quietly cmake -G Ninja -S "$client" -B fetched -DLIGHTSOUT_URL="file://$root" \
    -DLIGHTSOUT_TAG="$(git -C "$root" rev-parse HEAD)" \
    -DLIGHTSOUT_FLINT=OFF -DLIGHTSOUT_SHARED=ON -DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_BUILD_TYPE= -DCMAKE_CXX_FLAGS=
  # Every search for a package, a library or a header leaves a path in the cache, found or not.
  if grep -iE '^[a-z0-9_]*(catch2|benchmark|m4ri|ntl|program_options|mpi_|simde|flint)\w*:(FILE)?PATH' \
    fetched/CMakeCache.txt; then
    fail "As a subproject, it looked for more than the library needs."
  fi
  if grep '"command".*/client\.dir/' fetched/compile_commands.json | grep -E ' -[DOWfm]'; then
    fail "Flags leaked into the parent project."
  fi
  quietly cmake --build fetched --parallel "$cores"
  check_client_output fetched/client
  quietly cmake --install fetched --prefix "$PWD/parent"
  [[ ! -e parent ]] || fail "Install rules leaked into the parent project."
}

check_debian_package() {
  local depends
  quietly cpack --config "$build/CPackConfig.cmake" -B deb
  depends=$(dpkg-deb --field deb/*.deb Depends)
  [[ $depends == *libpng* && $depends == *libboost-program-options* && $depends == *libflint* &&
    $depends != *mpi* ]] ||
    fail "The package depends on: $depends"
  dpkg-deb --extract deb/*.deb unpacked
  check_sweep unpacked/usr
  diff -u <(cd "$prefix" && find . -type f | sort) <(cd unpacked/usr && find . -type f | sort)
}

check_source_archive() {
  quietly cpack --config "$build/CPackSourceConfig.cmake" -B source
  diff -u <(git -C "$root" ls-files --cached --others --exclude-standard | sort) \
    <(tar -tf source/*.tar.gz | grep -v '/$' | cut -d / -f 2- | sort)
}

checks=(manual command headers find_package pkg_config fetch_content debian_package source_archive)
if (($#)); then checks=("$@"); fi

install_needs git:git pkgconf:pkg-config groff-base:groff dpkg-dev:dpkg-shlibdeps \
  ninja-build:ninja
configure
# This is all that scripts/run.sh builds, and no earlier build may stand in for the rest.
build_target lightsout_command
rm -f "$build/lightsout.1"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# Moving it shows that nothing installed knows its own path.
prefix=$scratch/prefix
quietly cmake --install "$build" --prefix "$scratch/first"
mv first "$prefix"

for check in "${checks[@]}"; do
  echo "Checking the installation: ${check//_/ }" >&2
  "check_$check"
done

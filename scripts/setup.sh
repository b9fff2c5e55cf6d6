# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and builds. Only standard error is used.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
cores=$(getconf _NPROCESSORS_ONLN)

has_header() {
  echo "#if !__has_include(<$1>)
#error
#endif" | "${CXX:-c++}" -E -x c++ - >/dev/null 2>&1
}

# Each need is PACKAGE:PROGRAM, PACKAGE:<HEADER>, PACKAGE:/PATTERN or PACKAGE:import MODULE, with
# Debian's name for the package. '|' stands between alternatives.
is_present() {
  local alternatives probe
  # Debian ships all of Boost's headers together, so a header does not prove that a library is there.
  if [[ $1 == libboost-* && -z ${CMAKE_PREFIX_PATH:-} ]] && command -v dpkg-query >/dev/null; then
    [[ $(dpkg-query -W -f '${db:Status-Status}' "${1%%:*}" 2>/dev/null) == installed ]]
    return
  fi
  IFS='|' read -ra alternatives <<<"${1#*:}"
  for probe in "${alternatives[@]}"; do
    if [[ $probe == \<* ]]; then
      has_header "${probe:1:-1}" && return
    elif [[ $probe == /* ]]; then
      compgen -G "$probe" >/dev/null && return
    elif [[ $probe == import\ * ]]; then
      { python3 -c "$probe" || /usr/bin/python3 -c "$probe"; } 2>/dev/null && return
    else
      command -v "$probe" >/dev/null && return
    fi
  done
  return 1
}

install_missing() {
  local need missing=() sudo=()
  for need in "$@"; do
    is_present "$need" || missing+=("${need%%:*}")
  done
  ((${#missing[@]})) || return 0
  echo "Missing packages: ${missing[*]}" >&2
  if ((EUID != 0)); then sudo=(sudo); fi
  if ! command -v apt-get >/dev/null || ! command -v "${sudo[0]:-apt-get}" >/dev/null; then
    echo "Install these, or your system's equivalents, and run this again." >&2
    return 1
  fi
  echo "Installing them with apt-get." >&2
  # One unreachable source need not stop the installation.
  "${sudo[@]}" apt-get update -qq </dev/null >&2 || true
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

product_needs=(
  "g++:${CXX:-c++}" "cmake:cmake" "make:make"
  "libboost-program-options-dev:<boost/program_options.hpp>"
  "libfmt-dev:<fmt/core.h>" "nlohmann-json3-dev:<nlohmann/json.hpp>" "libpng-dev:<png.h>"
  "libxxhash-dev:<xxhash.h>" "libflint-dev:<flint/nmod.h>"
)

mpi_needs=("libopenmpi-dev:mpicc" "openmpi-bin:mpirun")

# shellcheck disable=SC2034
test_needs=(
  "catch2:<catch2/catch.hpp>|<catch2/catch_all.hpp>"
  "python3-matplotlib:import matplotlib" "python3-numpy:import numpy"
  "libsimde-dev:<simde/x86/gfni.h>" "nauty:nauty-geng" "${mpi_needs[@]}"
)

# shellcheck disable=SC2034
bench_needs=(
  "libbenchmark-dev:<benchmark/benchmark.h>" "libm4ri-dev:<m4ri/m4ri.h>"
  "libntl-dev:<NTL/GF2X.h>" "python3:python3" "nauty:nauty-geng" "${mpi_needs[@]}"
)

# Clang does not read GCC's omp.h.
clang_needs=(
  "clang:clang++" "libomp-dev:/usr/lib/llvm-*/lib/clang/*/include/omp.h"
  "libclang-rt-dev:/usr/lib/llvm-*/lib/clang/*/lib/*/libclang_rt.fuzzer*"
)

# shellcheck disable=SC2034
lint_needs=(
  "${clang_needs[@]}" "clang-format:clang-format" "clang-tidy:clang-tidy" "clang-19:clang++-19"
  "libc++-19-dev:/usr/lib/llvm-19/include/c++/v1/version" "shellcheck:shellcheck" "flake8:flake8"
  "mypy:mypy"
)

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" </dev/null 2>&1) && return
  echo "$output" >&2
  return 1
}

# Takes more needs, and installs them with the product's own.
install_needs() { install_missing "${product_needs[@]}" "$@"; }

# Takes CMake options.
configure() { quietly cmake -S "$root" -B "$build" -DCMAKE_BUILD_TYPE=Release "$@"; }

# Takes targets. A terminal gets one line of progress.
build_target() {
  local command=(cmake --build "$build" --parallel "$cores" --target "$@") line status=0
  [[ -t 2 ]] || { quietly "${command[@]}"; return; }
  "${command[@]}" </dev/null 2>&1 | tee "$build/build.log" | while IFS= read -r line; do
    if [[ $line =~ ^\[([0-9 %/]+)\] ]]; then printf '\r\e[KCompiling: %s' "${BASH_REMATCH[1]}" >&2; fi
  done || status=$?
  printf '\r\e[K' >&2
  ((status == 0)) || cat "$build/build.log" >&2
  return "$status"
}

# Takes a folder under build/, an optimisation flag and CMake options, and makes a build there with
# AddressSanitizer and UBSan the current one. It leaves out debug information, which takes long.
configure_sanitizers() {
  build=$root/build/$1
  install_needs "${test_needs[@]}" "${clang_needs[@]}"
  echo "Building in $build." >&2
  configure -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="$2 ${CXXFLAGS:-}" -DLIGHTSOUT_SANITIZE=ON \
    -DLIGHTSOUT_TESTS=ON "${@:3}"
}

# Takes a folder and packages, and makes an environment of them unless it is there already.
conda_environment() {
  local tool
  [[ $(cat "$1/packages" 2>/dev/null) == "${*:2}" ]] && return
  tool=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "This takes its tools from conda-forge, and needs micromamba, mamba or conda."
  echo "Installing into $1: ${*:2}" >&2
  rm -rf "$1"
  quietly "$tool" create --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}"
  echo "${*:2}" >"$1/packages"
}

# Takes ctest's options.
run_tests() {
  ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$cores" "$@"
}

fail() {
  echo "$*" >&2
  exit 1
}

#!/usr/bin/env bash
# Builds the wheel, installs it into environments of its own, and tests it there. Arguments go to
# pytest.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
python=python=${PYTHON_VERSION:-3.11}
new=$build/wheel/numpy2
old=$build/wheel/numpy1

install_needs clang-tidy:clang-tidy
wheel=$("$root/scripts/build_wheel.sh" -C cmake.define.LIGHTSOUT_WERROR=ON)
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT
cd "$scratch"

# Takes an environment, and arguments for its Python. Nothing else is on the path, so no compiler.
python_in() { env -i HOME="$scratch" LANG=C.UTF-8 PATH="$1/bin" python "${@:2}"; }

# Takes a folder and packages.
install_wheel() {
  conda_environment "$1" "$python" pip pytest scipy networkx pandas matplotlib-base gemmi "${@:2}"
  if PATH=$1/bin command -v cc c++ gcc g++ clang; then fail "$1 has a compiler."; fi
  quietly python_in "$1" -m pip install --no-index --no-deps --force-reinstall "$wheel"
}

# Takes an environment, and pytest's options.
run_pytest() {
  python_in "$1" -m pytest -q -p no:cacheprovider --basetemp "$scratch/${1##*/}" \
    "$root/tests/python" "${@:2}"
}

# Beside the C and C++ runtimes, every library must be the wheel's own.
check_libraries() {
  local file
  for file in "$1"/lib/python3.*/site-packages/lightsout/{_native*.so,bin/lightsout}; do
    ldd "$file" >libraries
    if grep '=>' libraries | grep -Ev 'lightsout_gf2\.libs/|lib(c|m|z|dl|pthread|gcc_s|stdc\+\+)\.so'; then
      fail "The wheel lacks those libraries of $file."
    fi
  done
}

# This takes one core for about as long as the rest takes the other.
python3 "$root/scripts/tidy.py" "$root/build-wheel" "$root"/python/native/*.cpp &
tidy=$!

install_wheel "$new" 'numpy>=2' nbclient ipykernel mypy
check_libraries "$new"
run_pytest "$new" "$@"
python_in "$new" -m mypy --strict --config-file "$root/.mypy.ini" --package lightsout
python_in "$new" -m mypy --strict --config-file "$root/.mypy.ini" "$root/bench/python_package.py" \
  "$root/scripts/python_stub.py"

# Signals, threads and the notebook do not depend on NumPy's version.
install_wheel "$old" 'numpy<2'
run_pytest "$old" -k 'not notebook and not test_running' "$@"
wait "$tidy"

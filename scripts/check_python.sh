#!/usr/bin/env bash
# Builds the wheel, installs it into environments of its own, and tests it there. Arguments go to
# pytest.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
python=python=${PYTHON_VERSION:-3.11}

install_needs clang-tidy:clang-tidy
wheel=$("$root/scripts/build_wheel.sh" --config-settings cmake.define.LIGHTSOUT_WERROR=ON)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Takes a folder and packages.
install_wheel() {
  conda_environment "$1" "$python" pip "${@:2}"
  quietly "$1/bin/python" -m pip install --no-index "$wheel"
}

# Takes an environment, and pytest's options.
run_pytest() { "$1/bin/python" -m pytest -q -p no:cacheprovider "$root/tests/python" "${@:2}"; }

# Beside the C and C++ runtimes, every library must be the wheel's own.
check_libraries() {
  local file
  for file in "$1"/lib/python3.*/site-packages/lightsout/{_native*.so,bin/lightsout}; do
    ldd "$file" >libraries
    if grep '=>' libraries | grep -Ev 'lightsout_gf2\.libs/|lib(c|m|z|gcc_s|stdc\+\+)\.so'; then
      fail "The wheel lacks those libraries of $file."
    fi
  done
}

test_packages=(pytest scipy networkx pandas matplotlib-base)
install_wheel "$scratch/new" 'numpy>=2' "${test_packages[@]}" nbclient ipykernel mypy
check_libraries new
run_pytest "$scratch/new" "$@"
new/bin/python -m mypy --strict --config-file "$root/.mypy.ini" --package lightsout
new/bin/python -m mypy --strict --config-file "$root/.mypy.ini" "$root/bench/python_package.py"

install_wheel "$scratch/old" 'numpy<2' "${test_packages[@]}"
run_pytest "$scratch/old" -k 'not notebook' "$@"

python3 "$root/scripts/tidy.py" "$build/wheel/cmake" "$root"/python/native/*.cpp

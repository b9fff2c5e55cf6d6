#!/usr/bin/env bash
# Times the Python package beside the command and M4RI. Let nothing else run meanwhile.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
environment=$build/wheel/bench

install_needs "libm4ri-dev:<m4ri/m4ri.h>"
configure
build_target lightsout_command
wheel=$("$root/scripts/build_wheel.sh")
conda_environment "$environment" "python=${PYTHON_VERSION:-3.11}" pip numpy
quietly "$environment/bin/python" -m pip install --no-index --no-deps --force-reinstall "$wheel"
"$environment/bin/python" "$root/bench/python_package.py" "$build/lightsout"

#!/usr/bin/env bash
# Builds the Python package into build/wheel/dist, as a wheel that carries its shared libraries.
# PYTHON_VERSION chooses the Python. Arguments go to pip.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
work=$build/wheel
tools=$work/tools

install_needs
conda_environment "$tools" "python=${PYTHON_VERSION:-3.11}" pip 'nanobind>=2.5,<3' \
  scikit-build-core auditwheel patchelf
rm -rf "$work/bare" "$work/dist"
echo "Building the wheel in $work." >&2
# The tools are not on the path here, so that CMake finds the system's libraries and not theirs.
CMAKE_BUILD_PARALLEL_LEVEL=$cores quietly "$tools/bin/python" -m pip wheel "$root" --no-deps \
  --no-index --no-build-isolation --wheel-dir "$work/bare" --config-settings "build-dir=$work/cmake" "$@"
PATH=$tools/bin:$PATH quietly auditwheel repair --wheel-dir "$work/dist" "$work"/bare/*.whl
ls "$work"/dist/*.whl

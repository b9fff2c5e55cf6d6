#!/usr/bin/env bash
# Builds the Python package into build/wheel/dist, as a wheel that carries its shared libraries and
# their licences. PYTHON_VERSION chooses the Python. Arguments go to pip.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
work=$build/wheel
tools=$work/tools
flint=$work/flint
objects=$root/build-wheel

install_needs
conda_environment "$tools" "python=${PYTHON_VERSION:-3.11}" pip 'nanobind>=2.5,<3' \
  scikit-build-core auditwheel patchelf wheel
# Debian's FLINT loads gf2x, which is under the GPL. This one has an environment to itself, so that
# no other package's headers come with it.
conda_environment "$flint" 'libflint>=3.1,<4'
rm -rf "$work"/{bare,repaired,unpacked,dist}
echo "Building the wheel in $objects." >&2
# ccache finds the objects of the main build only with the same compiler and generator, and from a
# folder beside it, since it hashes the relative paths of the sources.
export CXX=${CXX:-c++} CMAKE_GENERATOR=${CMAKE_GENERATOR:-Unix Makefiles}
export CCACHE_BASEDIR=$objects CMAKE_BUILD_PARALLEL_LEVEL=$cores
# The tools are not on the path here, so that CMake finds the system's libraries and not theirs.
quietly "$tools/bin/python" -m pip wheel "$root" --no-deps --no-index --no-build-isolation \
  --wheel-dir "$work/bare" -C "build-dir=$objects" \
  -C "cmake.define.FLINT_INCLUDE_DIR=$flint/include" -C "cmake.define.GMP_INCLUDE_DIR=$flint/include" \
  -C "cmake.define.FLINT_LIBRARY=$flint/lib/libflint.so" \
  -C "cmake.define.GMP_LIBRARY=$flint/lib/libgmp.so" "$@"

PATH=$tools/bin:$PATH
LD_LIBRARY_PATH=$flint/lib quietly auditwheel repair --strip --zip-compression-level 0 \
  --wheel-dir "$work/repaired" "$work"/bare/*.whl
quietly wheel unpack --dest "$work/unpacked" "$work"/repaired/*.whl
python "$root/scripts/wheel_licenses.py" "$work"/unpacked/*
mkdir "$work/dist"
quietly wheel pack --dest-dir "$work/dist" "$work"/unpacked/*
ls "$work"/dist/*.whl

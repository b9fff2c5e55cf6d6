#!/bin/sh
# Usage: no_shared_functions.sh NM OBJECT...
# Fails if an object defines a weak function outside its own set's namespace: the linker could pick
# that copy, with its wide instructions, for code that runs on every CPU.
set -eu
nm=$1
shift
symbols=$("$nm" --defined-only "$@")
echo "$symbols" | grep -q ' T _ZN9lightsout7kernels'
! echo "$symbols" | grep ' W ' | grep -Ev ' W _ZNK?9lightsout7kernels[0-9]+(portable|avx|neon)'

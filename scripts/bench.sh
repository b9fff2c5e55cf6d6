#!/usr/bin/env bash
# Runs the benchmarks, and ends with the table of ratios. Let nothing else run meanwhile.
# Arguments go to Google Benchmark, as in --benchmark_filter=echelon.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_needs "${bench_needs[@]}"
"$root/scripts/build_ntl.sh"
echo "Building the benchmarks in $build." >&2
configure -DLIGHTSOUT_BENCHMARKS=ON -DLIGHTSOUT_NTL="$build/ntl"
build_target lightsout_bench

# Interleaved repetitions spread a busy spell of the machine over both sides of a ratio.
"$build/bench/lightsout_bench" --benchmark_repetitions=5 --benchmark_min_time=0.1 \
  --benchmark_enable_random_interleaving=true --benchmark_display_aggregates_only=true \
  --benchmark_out="$build/bench.json" "$@" | grep -Ev '_(mean|stddev|cv) '
echo
python3 "$root/scripts/ratios.py" "$build/bench.json"

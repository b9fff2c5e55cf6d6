// What checkpoints, shards and MPI cost.
#include <algorithm>

#include "bench/harness.hpp"

namespace lightsout::bench {
namespace {

using Words = std::vector<std::string>;

Words with(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

void add_sweep(const std::string& name, const Words& sweep) {
  const Words stored = with(sweep, {"-o", scratch_path("table.csv")});
  const auto on_threads = command(with(stored, {"--threads", "2"}));
  add_pair(name + "/stored", on_threads, command(with(sweep, {"--threads", "2"})));
#if defined(LIGHTSOUT_MPIRUN)
  // Open MPI, on this machine alone: shared memory for the ranks, loopback for the rest.
  const Words mpirun = {
      LIGHTSOUT_MPIRUN, "--allow-run-as-root", "--mca", "pml", "ob1", "--mca", "btl", "self,vader",
      "--mca",          "oob_tcp_if_include",  "lo",    "-n",  "2"};
  add_pair(name + "/ranks", command(with(stored, {"--threads", "1"}), mpirun), on_threads);
#endif
}

}  // namespace

void add_long_run_benchmarks() {
  add_sweep("long/sieve", {"nullity", "1..1e7"});
  add_sweep("long/search", {"minimal", "79", "--start", "random"});
  add("long/sieve/shards", [] {
    double slowest = 0;
    for (const char* shard : {"1/4", "2/4", "3/4", "4/4"}) {
      slowest = std::max(slowest, run_command({"nullity", "1..1e7", "--threads", "2", "--shard",
                                               shard, "-o", scratch_path("part.shard")}));
    }
    return slowest;
  });
}

}  // namespace lightsout::bench

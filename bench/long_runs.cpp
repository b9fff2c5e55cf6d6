// What checkpoints, shards and MPI cost. The runs to compare them with are among the others.
#include <algorithm>

#include "bench/harness.hpp"

namespace lightsout::bench {

void add_long_run_benchmarks() {
  const std::string table = scratch_path("table.csv");
  add_command("long/sieve/unstored", {"nullity", "1..1e7", "--threads", "2"});
  add_command("long/search/stored", {"minimal", "79", "--start", "random", "-o", table});
  add("long/sieve/shards", [] {
    double slowest = 0;
    for (const char* shard : {"1/4", "2/4", "3/4", "4/4"}) {
      slowest = std::max(slowest, run_command({"nullity", "1..1e7", "--threads", "2", "--shard",
                                               shard, "-o", scratch_path("part.shard")}));
    }
    return slowest;
  });
#if defined(LIGHTSOUT_MPIRUN)
  // Open MPI, on this machine alone: shared memory for the ranks, loopback for the rest.
  const std::vector<std::string> mpirun = {LIGHTSOUT_MPIRUN,
                                           "--allow-run-as-root",
                                           "-n",
                                           "2",
                                           "--mca",
                                           "pml",
                                           "ob1",
                                           "--mca",
                                           "btl",
                                           "self,vader",
                                           "--mca",
                                           "oob_tcp_if_include",
                                           "lo"};
  add("long/sieve/ranks", [=] {
    return run_command({"nullity", "1..1e7", "-o", table, "--threads", "1"}, mpirun);
  });
  add("long/search/ranks", [=] {
    return run_command({"minimal", "79", "--start", "random", "--threads", "1"}, mpirun);
  });
#endif
}

}  // namespace lightsout::bench

#if defined(LIGHTSOUT_MPIRUN)

#include <fmt/core.h>

#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/codes.hpp"
#include "tests/support/long_runs.hpp"

namespace lightsout::test {
namespace {

// Open MPI's settings keep it to this machine: shared memory for the ranks, loopback for the rest.
std::string on_ranks(int ranks, const std::string& sweep) {
  return fmt::format(
      "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1 "
      "OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_odls_base_sigkill_timeout=0 "
      "TMPDIR=$PWD '{}' --oversubscribe -n {} lightsout {} --threads 1",
      LIGHTSOUT_MPIRUN, ranks, sweep);
}

// The launcher may have warnings of its own.
std::string launch(const Shell& shell, int ranks, const std::string& sweep) {
  const Outcome outcome = shell.run(on_ranks(ranks, sweep));
  CAPTURE(outcome.err);
  CHECK(outcome.code == 0);
  return outcome.out;
}

const std::initializer_list<std::pair<const char*, std::uint64_t Work::*>> kLongSweeps = {
    {"nullity 1..40000 --method gcd", &Work::items},
    {"nullity 1..600000 --singular", &Work::pieces},
    {"minimal 39 --search walsh --start random --top-row", &Work::pieces}};

}  // namespace

TEST_CASE("three ranks share a sweep, the sieve and a search", "[mpi]") {
  for (const auto& [sweep, counted] : kLongSweeps) {
    // The sieve has both items and pieces to share.
    if (is_brief() && !std::string_view(sweep).ends_with("--singular")) continue;
    CAPTURE(sweep);
    const Shell shell;
    shell.output_of(fmt::format("lightsout {} -o whole", sweep));
    launch(shell, 3, fmt::format("{} -o table", sweep));
    CHECK((shell.read("table") == shell.read("whole")));
    CHECK(work_of_last_run(shell, "table").*counted == work_of_last_run(shell, "whole").*counted);
    const std::vector<Work> ranks = work_by_rank(shell, "table");
    REQUIRE(ranks.size() == 3);
    CHECK(ranks[1].*counted + ranks[2].*counted > 0);
  }
}

TEST_CASE("ranks share the clusters of one code", "[long][mpi]") {
  const Shell shell;
  const auto [checks, stabilizers] = published_bicycle(12);
  shell.write("hx.txt", checks.to_string());
  shell.write("hz.txt", stabilizers.to_string());
  launch(shell, 2,
         "minimal --matrix hx.txt --quiet-patterns --stabilizers hz.txt --no-symmetry -o table");
  CHECK_THAT(shell.read("table"), mentions(",12,12,true,12"));
  CHECK(work_by_rank(shell, "table").at(1).pieces > 0);
}

TEST_CASE("under mpirun, every command writes its output once", "[mpi]") {
  Thinning thinning(4);
  const Shell shell;
  shell.write("graphs", "Bw\nBg\nB_\nC~\n");
  for (const char* job : {"nullity --graph graphs", "minimal 60..65,128 --start random --top-row",
                          "nullity 1..2000 --check", "unreachable 1..4 --only lit", "kernel 5"}) {
    if (thinning.skips()) continue;
    CHECK(launch(shell, 3, job) == shell.output_of(fmt::format("lightsout {}", job)));
  }
  const Outcome refused = shell.run(on_ranks(3, "nullity 5 --rule kings"));
  CHECK(refused.code == 2);
  CHECK_THAT(refused.err, mentions("kings"));
}

TEST_CASE("ranks that have only PMIx's variables learn their number from MPI", "[mpi]") {
  Thinning thinning(3);
  const Shell shell;
  for (const std::string job : {"nullity 1..50", "kernel 5"}) {
    std::string command = on_ranks(2, job);
    command.insert(command.rfind(" lightsout "), " env -u OMPI_COMM_WORLD_SIZE");
    // A job's own variables count its steps' tasks, and not these ranks.
    for (const std::string slurm : {"", "SLURM_STEP_NUM_TASKS=1 "}) {
      if (thinning.skips()) continue;
      CHECK(shell.run(slurm + command).out == shell.output_of("lightsout " + job));
    }
  }
}

TEST_CASE("after a rank is killed, another number of ranks resumes", "[long][mpi]") {
  for (int ranks = 1; const auto& [sweep, counted] : kLongSweeps) {
    CAPTURE(sweep);
    const Shell shell;
    shell.output_of(fmt::format("lightsout {} -o whole", sweep));
    const std::string resume = fmt::format("{} -o table --resume", sweep);
    // Each rank notes its process, and the slowest kernels leave time for the kill.
    std::string command = on_ranks(3, resume + " --isa portable");
    command.insert(command.rfind(" lightsout "),
                   R"( sh -c 'echo $$ >rank$OMPI_COMM_WORLD_RANK; exec "$0" "$@"')");
    REQUIRE(stop_midway(shell, command, "table.checkpoint", 0,
                        fmt::format("kill -KILL $(<rank{})", ranks / 2)) != 0);
    REQUIRE(!is_complete(shell, "table"));
    const Work stored = stored_work(shell, "table");
    CHECK(stored.*counted > 0);
    launch(shell, ranks, resume);
    CHECK((shell.read("table") == shell.read("whole")));
    CHECK(stored.*counted + work_of_last_run(shell, "table").*counted ==
          work_of_last_run(shell, "whole").*counted);
    ranks *= 2;
  }
}

TEST_CASE("a rank that fails ends the others, whatever the launcher does", "[mpi]") {
  // With this setting Open MPI waits for the others, as srun does. One rank fails before the sweep.
  for (const int rank : {0, 1}) {
    CAPTURE(rank);
    std::string command = on_ranks(2, "nullity 1..1e7 --method gcd");
    command.insert(command.rfind(" lightsout "),
                   fmt::format(R"( sh -c '[ $OMPI_COMM_WORLD_RANK = {} ] && set -- "$@" --rule kings
                                          exec "$0" "$@"')",
                               rank));
    const Outcome outcome =
        Shell().run("OMPI_MCA_orte_abort_on_non_zero_status=0 timeout 30 env " + command);
    CHECK_THAT(outcome.err, mentions("kings"));
    CHECK(outcome.code != 124);
  }
}

TEST_CASE("without mpirun, no MPI library is loaded") {
  const std::string loaded = Shell().run("LD_DEBUG=libs lightsout nullity 5 -o table").err;
  CHECK_THAT(loaded, mentions("libc.so"));
  CHECK_THAT(loaded, !mentions("libmpi"));
}

}  // namespace lightsout::test

#endif

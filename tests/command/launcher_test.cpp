// What the command makes of a launcher's variables, which these tests set as srun does.
#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

TEST_CASE("under srun with no MPI, a sweep runs only in shards") {
  const Shell shell;
  const std::string tasks = "export SLURM_STEP_NUM_TASKS=2 SLURM_PROCID=1; ";
  shell.expect_refusal(tasks + "lightsout nullity 1..9", 2, "srun started 2 tasks with no MPI");
  CHECK(shell.output_of(tasks + "for i in 1 2; do lightsout nullity 1..9 --shard $i/2 -o $i; done; "
                                "lightsout merge 1 2") ==
        shell.output_of("SLURM_STEP_NUM_TASKS=1 SLURM_NTASKS=2 lightsout nullity 1..9"));
}

// Only under a limit is the memory the same from one run to the next.
TEST_CASE("the tasks on one node share its memory", "[address-limit]") {
  const Shell shell;
  const auto memory_with = [&](const std::string& variables) {
    const std::string refusal =
        shell
            .run(fmt::format("ulimit -d 600000; export SLURM_STEP_NUM_TASKS=16 "
                             "SLURM_STEP_TASKS_PER_NODE='2(x3),6,4'; "
                             "{} lightsout kernel 3000 --method dense",
                             variables))
            .err;
    return std::stod(refusal.substr(refusal.rfind("and ") + 4));
  };
  const double all = memory_with("LIGHTSOUT_ALONE=1");
  for (const std::string mpi : {"", "PMI_SIZE=16 PMI_RANK=0", "PMIX_RANK=0"}) {
    for (const auto& [node, tasks] : {std::pair(0, 2), {2, 2}, {3, 6}, {4, 4}}) {
      CAPTURE(mpi, node);
      CHECK(std::abs(all / memory_with(fmt::format("{} SLURM_NODEID={}", mpi, node)) - tasks) <
            0.2);
    }
  }
}

TEST_CASE("threads are cut so that the stacks that OpenMP gives them fit", "[address-limit]") {
  const Shell shell;
  const std::string limits = "ulimit -s 8192 -v 900000; export OMP_STACKSIZE=";
  for (const std::string size : {"150M", "' 150 m'", "153600", "157286400B"})
    CHECK_THAT(shell.output_of(limits + size + "; lightsout info --threads 9"),
               mentions("threads: 2\n"));
  CHECK_THAT(shell.output_of(limits + "1M; lightsout info --threads 99"),
             mentions("threads: 99\n"));
  shell.output_of(limits + "1G; lightsout nullity 1..300 --method gcd --threads 9");
}

TEST_CASE("inherited launcher variables are pointed out, and can be switched off") {
  const Shell shell;
  for (const std::string rank :
       {"OMPI_COMM_WORLD_SIZE=4 OMPI_COMM_WORLD_RANK=2 ", "PMI_SIZE=4 PMI_RANK=2 ",
        "SLURM_STEP_NUM_TASKS=4 PMIX_RANK=2 ", "PMIX_RANK=2 "}) {
    shell.expect_refusal(rank + "lightsout kernel 5", 0, "LIGHTSOUT_ALONE=1");
    for (const std::string job : {"lightsout kernel 5", "lightsout nullity 1..9"})
      CHECK(shell.output_of(rank + "LIGHTSOUT_ALONE=1 " + job) == shell.output_of(job));
  }
}

}  // namespace lightsout::test

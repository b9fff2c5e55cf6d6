#include <climits>

#include <lightsout/base/machine.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

TEST_CASE("the tightest limit of the enclosing control groups binds, in version 2") {
  const Shell shell;
  shell.output_of(R"(mkdir -p proc/self sys/fs/cgroup/job/step
      echo 0::/job/step >proc/self/cgroup
      cd sys/fs/cgroup/job
      echo max 100000 >step/cpu.max; echo max >step/memory.max)");
  CHECK(detail::control_group_cores(shell.path("")) == INT_MAX);
  CHECK(detail::control_group_room(shell.path("")) == UINT64_MAX);
  shell.output_of(R"(cd sys/fs/cgroup/job
      echo 250000 100000 >cpu.max; echo 5000 >memory.max; echo file 900 anon 700 >memory.stat)");
  CHECK(detail::control_group_cores(shell.path("")) == 3);
  CHECK(detail::control_group_room(shell.path("")) == 4300);
}

TEST_CASE("the tightest limit of the enclosing control groups binds, in version 1") {
  const Shell shell;
  shell.output_of(R"(mkdir -p proc/self sys/fs/cgroup/{cpu/job/step,cpu/other,memory}
      printf '%s\n' 5:cpuset:/other 4:cpu,cpuacct:/job/step 3:memory:/job >proc/self/cgroup
      cd sys/fs/cgroup
      echo 5000 >memory/memory.limit_in_bytes
      echo 50000 | tee cpu/{.,job,job/step,other}/cpu.cfs_period_us
      echo -1 >cpu/cpu.cfs_quota_us; echo 100000 >cpu/job/cpu.cfs_quota_us
      echo 400000 >cpu/job/step/cpu.cfs_quota_us; echo 1000 >cpu/other/cpu.cfs_quota_us)");
  CHECK(detail::control_group_cores(shell.path("")) == 2);
  CHECK(detail::control_group_room(shell.path("")) == 5000);
}

TEST_CASE("a job has the processors of its cpuset, in either version") {
  const Shell shell;
  shell.output_of(R"(mkdir -p proc/self sys/fs/cgroup/{job/step,cpuset/job}
      echo 0::/job/step >proc/self/cgroup
      cd sys/fs/cgroup
      echo 0-127 >cpuset.cpus.effective; echo 0-3,8,10-11 >job/cpuset.cpus.effective
      echo 0-127 >cpuset/cpuset.effective_cpus; echo 5,7 >cpuset/job/cpuset.effective_cpus)");
  CHECK(detail::control_group_cores(shell.path("")) == 7);
  shell.output_of("echo 5:cpuset:/job >proc/self/cgroup");
  CHECK(detail::control_group_cores(shell.path("")) == 2);
}

}  // namespace lightsout::test

// Running under mpirun or srun.
#pragma once

#include <string_view>

#include <lightsout/base/context.hpp>
#include <lightsout/runs/status.hpp>

namespace lightsout {

inline constexpr std::string_view kHowToRunAlone =
    "with LIGHTSOUT_ALONE=1, each process runs by itself";

/// What mpirun or srun says of this process in its environment. Reading that costs nothing, so a
/// process that is alone never loads MPI.
struct Launch {
  static Launch of_this_process();
  /// For `join_ranks`: what the launcher did not say.
  static void learn_from_mpi(int ranks, int local_ranks);

  int rank = 0;
  /// 0 if the launcher does not say, until `join_ranks` has asked MPI.
  int ranks = 1;
  /// The ranks or tasks that share this machine, if the launcher says.
  int local_ranks = 1;
  /// The tasks that srun started with no MPI to join them. Each is rank 0 of 1.
  int unconnected_tasks = 0;
  bool by_launcher = false;
};

/// Starts MPI, so that the ranks share each later sweep. It loads lightsout-mpi.so from beside the
/// program, or from `module_folder` relative to that. Throws InputError if it cannot.
void join_ranks(const std::string& module_folder = {});
/// Waits for all ranks to leave. This and the next do nothing unless they have been joined.
void leave_ranks();
/// Ends all ranks. If one only exits, srun leaves the others waiting.
void abort_ranks(Status status);

/// `context` with its threads and memory settled: by default its share of the machine, beside the
/// launcher's other tasks; and never more than `ulimit -v` allows.
Context fit_to_machine(Context context);

}  // namespace lightsout

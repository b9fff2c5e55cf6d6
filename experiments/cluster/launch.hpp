#pragma once

#include <string_view>

namespace lightsout::cli {

inline constexpr std::string_view kHowToRunAlone =
    "with LIGHTSOUT_ALONE=1, each process runs by itself";

/// What mpirun or srun says of this process in its environment. Reading that costs nothing, so a
/// process that is alone never loads MPI.
struct Launch {
  static Launch of_this_process();

  int rank = 0;
  int ranks = 1;
  /// The ranks or tasks that share this machine, if the launcher says.
  int local_ranks = 1;
  /// The tasks that srun started with no MPI to join them. Each is rank 0 of 1.
  int unconnected_tasks = 0;
  bool by_launcher = false;
};

}  // namespace lightsout::cli

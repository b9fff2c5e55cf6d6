#pragma once

namespace lightsout::cli {

/// What mpirun or srun says of this process in its environment. Reading that costs nothing, so a
/// process that is alone never loads MPI.
struct Launch {
  static Launch of_this_process();

  int rank = 0;
  int ranks = 1;
  /// Those that share this machine, if the launcher says.
  int local_ranks = 1;
  bool by_launcher = false;
};

}  // namespace lightsout::cli

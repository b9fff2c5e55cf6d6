#include "experiments/cluster/launch.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <string_view>

namespace lightsout::cli {
namespace {

int number_in(const char* variable, int otherwise) {
  const char* value = std::getenv(variable);
  const std::string_view text = value != nullptr ? value : "";
  std::from_chars(text.data(), text.data() + text.size(), otherwise);
  return otherwise;
}

Launch read_environment() {
  if (const int ranks = number_in("OMPI_COMM_WORLD_SIZE", 0); ranks > 0) {
    return {number_in("OMPI_COMM_WORLD_RANK", 0), ranks,
            number_in("OMPI_COMM_WORLD_LOCAL_SIZE", 1)};
  }
  // MPICH, Intel MPI and srun --mpi=pmi2.
  if (const int ranks = number_in("PMI_SIZE", 0); ranks > 0)
    return {number_in("PMI_RANK", 0), ranks, number_in("MPI_LOCALNRANKS", 1)};
  if (const int rank = number_in("PMIX_RANK", -1); rank >= 0)
    return {rank, number_in("SLURM_STEP_NUM_TASKS", 1)};
  return {0, 0};
}

}  // namespace

Launch Launch::of_this_process() {
  static const Launch launch = [] {
    const Launch read = read_environment();
    if (read.rank < 0 || read.rank >= read.ranks) return Launch();
    return Launch{read.rank, read.ranks, std::clamp(read.local_ranks, 1, read.ranks), true};
  }();
  return launch;
}

}  // namespace lightsout::cli

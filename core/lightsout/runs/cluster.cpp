#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <sstream>
#include <string_view>

#include <lightsout/base/machine.hpp>
#include <lightsout/runs/run.hpp>

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace lightsout {
namespace {

std::string_view text_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

int number_at(std::string_view text, int otherwise) {
  std::from_chars(text.data(), text.data() + text.size(), otherwise);
  return otherwise;
}

int number_in(const char* variable, int otherwise) {
  return number_at(text_in(variable), otherwise);
}

// "2(x3),1" stands for two tasks on each of three nodes, and one on the fourth.
int slurm_tasks_on_this_node() {
  std::string_view list = text_in("SLURM_STEP_TASKS_PER_NODE");
  for (int node = number_in("SLURM_NODEID", 0); !list.empty();) {
    const std::string_view entry = list.substr(0, list.find(','));
    const std::size_t times = entry.find('x');
    const int nodes = times == std::string_view::npos ? 1 : number_at(entry.substr(times + 1), 1);
    if (node < nodes) return number_at(entry, 1);
    node -= std::max(nodes, 1);
    list.remove_prefix(std::min(list.size(), entry.size() + 1));
  }
  return 1;
}

Launch on_ranks(int rank, int ranks, int local_ranks) {
  if (rank < 0 || rank >= ranks) return {};
  return {rank, ranks, std::clamp(local_ranks, 1, ranks), 0, true};
}

// Inside a Slurm job, mpirun's ranks inherit Slurm's variables too, so its own come first.
Launch read_environment() {
  if (const std::string_view alone = text_in("LIGHTSOUT_ALONE"); !alone.empty() && alone != "0")
    return {};
  if (const int ranks = number_in("OMPI_COMM_WORLD_SIZE", 0); ranks > 0) {
    return on_ranks(number_in("OMPI_COMM_WORLD_RANK", 0), ranks,
                    number_in("OMPI_COMM_WORLD_LOCAL_SIZE", 1));
  }
  const int local_tasks = slurm_tasks_on_this_node();
  // MPICH, Intel MPI and srun --mpi=pmi2.
  if (const int ranks = number_in("PMI_SIZE", 0); ranks > 0)
    return on_ranks(number_in("PMI_RANK", 0), ranks, number_in("MPI_LOCALNRANKS", local_tasks));
  const int tasks = number_in("SLURM_STEP_NUM_TASKS", 1);
  if (const int rank = number_in("PMIX_RANK", -1); rank >= 0) {
    // PMIx has no variable for the number of ranks, and Slurm's counts only srun's own tasks.
    const std::string_view job = text_in("PMIX_NAMESPACE");
    const bool by_srun =
        rank < number_in("SLURM_STEP_NUM_TASKS", 0) && (job.empty() || job.starts_with("slurm"));
    return by_srun ? on_ranks(rank, tasks, local_tasks) : Launch{rank, 0, 1, 0, true};
  }
  if (tasks <= 1) return {};
  return {0, 1, std::clamp(local_tasks, 1, tasks), tasks};
}

Launch& known_launch() {
  static Launch launch = read_environment();
  return launch;
}

}  // namespace

Launch Launch::of_this_process() { return known_launch(); }

void Launch::learn_from_mpi(int ranks, int local_ranks) {
  known_launch().ranks = ranks;
  known_launch().local_ranks = local_ranks;
}

namespace {

// OpenMP takes a number of KiB, or one with a unit, as in "16M". Without that, `ulimit -s` holds.
std::uint64_t thread_stack_bytes() {
  for (const char* variable : {"OMP_STACKSIZE", "GOMP_STACKSIZE"}) {
    const char* value = std::getenv(variable);
    std::istringstream text(value != nullptr ? value : "");
    std::uint64_t number = 0;
    char unit = 'k';
    text >> number >> unit;
    const std::size_t place = std::string_view("bBkKmMgG").find(unit);
    if (number > 0 && number <= UINT32_MAX && place != std::string_view::npos)
      return number << place / 2 * 10;
  }
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  return stack.rlim_cur == RLIM_INFINITY ? 8 << 20 : stack.rlim_cur;
}

// Under `ulimit -v` each thread's stack and heap count against the limit, and OpenMP ends the
// process if a thread cannot start. So the stacks get at most a quarter of what is left.
void fit_threads_to_address_space(Context& context) {
  rlimit space{};
  getrlimit(RLIMIT_AS, &space);
  if (space.rlim_cur == RLIM_INFINITY) return;
#if defined(M_ARENA_MAX)
  mallopt(M_ARENA_MAX, 1);
#endif
  const std::uint64_t each = thread_stack_bytes();
  const std::uint64_t room = available_memory();
  const std::uint64_t extra = std::min<std::uint64_t>(context.threads - 1, room / 4 / each);
  context.threads = static_cast<int>(extra) + 1;
  context.memory = std::clamp<std::uint64_t>(room - extra * each, 1, context.memory);
}

}  // namespace

// A launcher that binds no rank to cores lets each of them see all that the job has.
Context fit_to_machine(Context context) {
  constexpr int kMostThreads = 1024;
  const int ranks = Launch::of_this_process().local_ranks;
  const std::uint64_t room = available_memory();
  // Zero would mean no limit of our own.
  context.memory = std::max<std::uint64_t>(
      1, context.memory == 0 ? room / ranks : std::min(context.memory, room));
  if (context.threads == 0) {
    context.threads = std::min(default_threads(), kMostThreads);
    if (ranks > 1 && std::getenv("OMP_NUM_THREADS") == nullptr) {
      const auto cores =
          std::min(static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)), detail::control_group_cores());
      context.threads = std::clamp(cores / ranks, 1, context.threads);
    }
  }
  fit_threads_to_address_space(context);
  return context;
}

}  // namespace lightsout

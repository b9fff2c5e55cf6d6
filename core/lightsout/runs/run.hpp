// Long runs: where they write, how they end, and how they go on or spread over ranks.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/base/error.hpp>

namespace lightsout {

/// An exception as the user sees it.
struct Failure {
  static Failure of(const std::exception_ptr& exception);

  /// An exception that gives this failure again.
  std::exception_ptr exception() const;

  Status code = Status::done;
  std::string message;
};

/// One of K parts of a sweep.
struct Shard {
  /// "I/K", with I from 1. Throws InputError.
  static Shard parse(std::string_view text);
  std::string text() const;

  std::uint64_t index;  ///< from 0
  std::uint64_t count;
};

struct RunProgress {
  /// From 0 to 1; nothing for a stream, whose length is not known.
  std::optional<double> share;
  /// The part of that share which other runs did, and so took no time.
  double passed_share = 0;
  /// Of a stream.
  std::uint64_t items = 0;
};

/// Where a long run writes, and what it may use. No row depends on it, unless a limit is met.
struct RunOptions {
  /// A file, or "-" for standard output.
  std::string output = "-";
  /// Whether to go on with an unfinished file, or else to replace it. Without either it is refused.
  /// `overwrite` also lets a weaker table replace a finished one.
  bool resume = false;
  bool overwrite = false;
  std::optional<Shard> shard = {};
  /// How often finished work is saved.
  double checkpoint_seconds = 1;
  /// The seconds for each size, graph or board. One that passes them is named, and the run goes on.
  std::optional<double> time_limit = {};
  /// For its threads, memory, stop token and announcements, and a deadline for the whole run.
  Context context = {};

  /// Gets each warning, such as that a size has no row.
  std::function<void(std::string_view)> on_message = {};
  /// Called often, on any thread, and perhaps on two at once.
  std::function<void(const RunProgress&)> on_progress = {};
  /// Lets a line of progress be erased first.
  std::function<void()> before_terminal_write = {};
  /// For the provenance.
  std::string command_line = {};
  /// Files that the output must not replace.
  std::vector<std::string> inputs = {};

  void tell(std::string_view message) const {
    if (on_message) on_message(message);
  }
};

/// Keeps the finished parts of a long search or sieve in a file, so that the same call goes on from
/// there after a stop or a crash. Put it in a Context.
///
/// A file serves one GameSolver, with any boards, or else one call.
class CheckpointFile : public Checkpoint {
 public:
  /// `name` must tell the puzzle and the call from any other. Throws InputError if the file holds
  /// anything but a checkpoint of that name, and OutputError if it cannot be read or written.
  CheckpointFile(const std::string& path, const std::string& name);
  ~CheckpointFile() override;

  bool has_begun(const std::string& job, std::uint64_t pieces) override;
  void complete(const detail::PieceJob& job, const Context& context) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Running under mpirun or srun.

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

// A long job as numbered pieces that can run in any order. Pieces are what a checkpoint keeps, and
// what shards and MPI ranks divide.
#pragma once

#include <concepts>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <lightsout/base/context.hpp>

namespace lightsout::detail {

/// What a piece adds to its job's result; most often nothing.
using Findings = std::vector<std::uint64_t>;

/// Does some of a job's pieces, on any thread.
struct PieceWork {
  /// The pieces that have findings, in order, with them.
  using Found = std::vector<std::pair<std::uint64_t, Findings>>;
  using Run = std::function<Found(std::uint64_t first, std::uint64_t end, const Context&)>;

  /// How many pieces at most run together, from this one.
  using Together = std::function<std::uint64_t(std::uint64_t first)>;

  /// For pieces that cost less together than one by one.
  PieceWork(Together most, Run run_some) : together(std::move(most)), run(std::move(run_some)) {}

  /// From a function that does one piece, and returns its findings.
  template <std::invocable<std::uint64_t, const Context&> RunOne>
  PieceWork(RunOne run_one)
      : run([run_one](std::uint64_t piece, std::uint64_t /*end*/, const Context& context) {
          Found found;
          if (Findings findings = run_one(piece, context); !findings.empty())
            found.emplace_back(piece, std::move(findings));
          return found;
        }) {}

  Together together = [](std::uint64_t /*first*/) { return std::uint64_t{1}; };
  Run run;
};

struct PieceJob {
  /// Within one computation, the name and the count fix what each piece covers, on any machine and
  /// in any release. Checkpoints store them: to cut the pieces anew, choose a new name.
  std::string name;
  std::uint64_t count;
  /// A rough time for them all on one thread.
  double seconds;
  PieceWork work;
  /// Receives each piece's findings once, unless they are empty, wherever and whenever the piece
  /// ran. It is called on one thread at a time.
  std::function<void(std::span<const std::uint64_t>)> absorb;
  /// False if the computation's main work is still to come, and needs this job's whole result.
  bool last = true;
  /// The share of the work before a piece; by default all pieces are equal.
  std::function<double(std::uint64_t piece)> share_before = {};
  /// False if finding them again costs little more than storing them would. Ranks still share them.
  bool worth_storing = true;
};

/// Tells one computation's jobs from those of the others that use the same checkpoint.
class ScopedCheckpoint : public Checkpoint {
 public:
  /// `name` is asked for only if there is a job.
  ScopedCheckpoint(Context context, std::function<std::string()> name);
  ScopedCheckpoint(const ScopedCheckpoint&) = delete;
  ScopedCheckpoint& operator=(const ScopedCheckpoint&) = delete;

  /// The given context, with this in place of its checkpoint.
  const Context& context() const { return context_; }

  bool is_shared() const override { return inner_->is_shared(); }
  double processes() const override { return inner_->processes(); }
  bool has_begun(const std::string& job, std::uint64_t pieces) override;
  void complete(const PieceJob& job, const Context& context) override;

 private:
  Context context_;
  Checkpoint* inner_;
  std::function<std::string()> name_;
};

/// Does the job on the context's threads, and through its checkpoint unless the job is short.
void run_pieces(const PieceJob& job, const Context& context);

/// Whether the context's checkpoint holds some of a job. Work that can be cut in two ways keeps to
/// the one that is begun.
bool has_begun(const std::string& job, std::uint64_t pieces, const Context& context);

/// Throws an InputError unless stored findings have the form that their job gives them.
void require_findings_fit(bool fit);

}  // namespace lightsout::detail

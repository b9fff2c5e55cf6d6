#pragma once

#include <lightsout/base/context.hpp>

namespace lightsout {

namespace detail {
struct PieceJob;
}

/// Knows which pieces of a long job were done by an earlier run, or are done by other processes.
/// A sweep brings its own, and CheckpointFile is the one for a single computation.
class Checkpoint {
 public:
  virtual ~Checkpoint() = default;

  /// Whether other processes work on the same jobs at the same time.
  virtual bool is_shared() const { return false; }
  /// How many processes divide a job, at the same time or not.
  virtual double processes() const { return 1; }
  /// Runs the pieces that fall to this process, and returns once all findings are absorbed. The
  /// context reports no progress, and is only asked whether to stop.
  virtual void complete(const detail::PieceJob& job, const Context& context) = 0;
};

}  // namespace lightsout

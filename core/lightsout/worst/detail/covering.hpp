// The covering radius of a subspace: the greatest weight that the lightest vector of a coset has.
//
// It goes in rounds, each with twice the work of the last. A round looks for a harder coset, and
// then for a proof that none is harder still, so both bounds are good whenever it is stopped.
#pragma once

#include <optional>
#include <string>

#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {

struct CoveringJob {
  /// In reduced echelon form.
  BitMatrix basis;
  /// No round starts that would take the work past this many nominal seconds.
  double effort = std::numeric_limits<double>::infinity();
  /// An exact search of one coset, and its rough time.
  std::function<BitVector(const BitVector&, const Context&)> lightest = {};
  std::function<double()> lightest_seconds = {};
  /// A vector whose coset the result should be no easier than, and the rough time for its search.
  /// It is rated once the rounds have taken an eighth of that time.
  std::function<std::optional<BitVector>()> known_hard = {};
  std::function<double()> known_hard_seconds = {};
  /// Gets the bounds once, when the quick rounds have left a gap.
  std::function<void(std::uint64_t, std::uint64_t)> before_long_work = {};
  /// If these are set, no bound is taken until a second method has confirmed it. The first gets
  /// each vector that is said to be the lightest of its coset, and the second each verdict on an
  /// upper bound. Both throw on a fault.
  std::function<void(const BitVector&, const Context&)> check_vector = {};
  std::function<void(bool)> check_bound = {};
};

struct Covering {
  /// The lightest vector of the hardest coset found.
  BitVector hardest;
  std::uint64_t upper_bound = 0;
  bool was_cancelled = false;
};

/// Once the positions are sorted by type, a cancelled search returns its bounds so far.
Covering cover(const CoveringJob& job, const Context& context);

}  // namespace lightsout::detail

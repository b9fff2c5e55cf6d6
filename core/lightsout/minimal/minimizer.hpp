#pragma once

#include <optional>

#include <lightsout/base/count.hpp>
#include <lightsout/methods/method.hpp>
#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/puzzle/game.hpp>
#include <lightsout/puzzle/results.hpp>

namespace lightsout {

namespace detail {
class TableSearch;
}

/// Finds the fewest presses, for any number of boards of one puzzle. Several threads may use one.
class Minimizer {
 public:
  /// `method` finds the quiet patterns.
  explicit Minimizer(const Puzzle& puzzle, const SearchOptions& options = {},
                     Method method = Method::automatic, const Context& context = {});

  /// A rough time for one board's proof on one thread; infinite where only a short solution can
  /// be proven.
  double seconds() const;

  /// From any solution of a board. If the context cancels it, or a proof is out of reach, it
  /// returns the best that it found.
  Shortest shorten(const BitMatrix& solution, const Context& context = {}) const;

 private:
  Minimum find(const BitMatrix& solution, const Context& context) const;

  Puzzle puzzle_;
  Layout buttons_;
  std::size_t keep_;
  // With both, the table takes the boards that the search leaves unproven. The row-col rule's own
  // search has neither.
  std::optional<LeastWeight> search_;
  std::shared_ptr<const detail::TableSearch> table_;
};

/// A bound on the presses that change this many lights, from the most that one press changes.
std::uint64_t presses_at_least(const Puzzle& puzzle, std::uint64_t changed_lights);

// Random changes that presses can make. A seed means the same boards on every platform.

/// Uniform among the changes that can be made. Each `index` gives another draw.
BitMatrix random_solvable(const Puzzle& puzzle, std::uint64_t seed, std::uint64_t index = 0);

/// A change whose fewest presses are exactly `presses`, or nothing if the search finds none.
/// `minimizer` is the puzzle's. Throws LimitError if it cannot prove a minimum.
std::optional<BitMatrix> random_with_minimum(const Puzzle& puzzle, const Minimizer& minimizer,
                                             std::uint64_t presses, std::uint64_t seed,
                                             std::uint64_t index = 0, const Context& context = {});

}  // namespace lightsout

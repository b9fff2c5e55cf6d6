#pragma once

#include <optional>

#include <lightsout/methods/method.hpp>
#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/puzzle/layout.hpp>

namespace lightsout {

namespace detail {
class TableSearch;
}

struct Shortest {
  /// With equal numbers of presses, and never none. Of all the shortest, a completed search gives
  /// the first in the order of their rows as text.
  std::vector<Board> solutions;
  std::uint64_t presses = 0;
  /// No solution is shorter than this.
  std::uint64_t lower_bound = 0;
  /// Whether `lower_bound` equals `presses`.
  bool proven = false;
  /// Whether the search was completed, so that no shortest solution was overlooked.
  bool complete = false;
};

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
  Shortest shorten(const Board& solution, const Context& context = {}) const;

 private:
  Minimum find(const Board& solution, const Context& context) const;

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

}  // namespace lightsout

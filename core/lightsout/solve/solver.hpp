#pragma once

#include <memory>
#include <vector>

#include <lightsout/methods/method.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout {

namespace detail {
class Engine;
}

/// Does a puzzle's elimination once, and then solves any number of boards. A board here is the
/// lights that must change: the start plus the target. Several threads may use one solver.
class Solver {
 public:
  /// Throws InputError if the method does not fit the puzzle, and LimitError if memory is short.
  explicit Solver(const Puzzle& puzzle, Method method = Method::automatic,
                  const Context& context = {});

  /// Never automatic.
  Method method() const { return method_; }
  std::uint64_t nullity() const;

  /// Move a large board in: the plus grid and the row-col rule write the answer over it.
  /// Throws InputError if it does not fit the puzzle.
  Answer solve(BitMatrix change, const Context& context = {}) const;
  /// The same for each board; chasing takes many in one pass.
  std::vector<Answer> solve_all(std::vector<BitMatrix> changes, const Context& context = {}) const;

 private:
  Method method_;
  Layout lights_;
  std::shared_ptr<const detail::Engine> engine_;
};

/// The top row of a solution of the all-on plus grid. No board is stored.
BitVector all_on_top_row(const Shape& shape, const Context& context = {});

}  // namespace lightsout

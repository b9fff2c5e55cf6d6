// The one interface behind which each method solves boards.
#pragma once

#include <span>

#include <lightsout/solve/solver.hpp>

namespace lightsout::detail {

class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  virtual std::uint64_t nullity() const = 0;
  /// Each answer comes in holding the lights to change, which fit the puzzle.
  virtual void solve(std::span<Answer> answers, const Context& context) const = 0;
};

std::unique_ptr<Engine> dense_engine(const Puzzle& puzzle, const Context& context);
std::unique_ptr<Engine> chase_engine(const Puzzle& puzzle, const Context& context);
std::unique_ptr<Engine> polynomial_engine(const Shape& shape, const Context& context);
std::unique_ptr<Engine> row_col_engine(const Shape& shape);

/// Bases of the quiet patterns, in no particular form.
BitMatrix polynomial_patterns(const Shape& shape, const Context& context);
BitMatrix row_col_patterns(const Shape& shape, const Context& context);

std::uint64_t row_col_nullity(const Shape& shape);

}  // namespace lightsout::detail

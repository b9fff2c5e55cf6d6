// What each method supplies to the table. The puzzle fits the method.
#pragma once

#include <span>

#include <lightsout/methods/method.hpp>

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
std::unique_ptr<Engine> polynomial_engine(const Puzzle& puzzle, const Context& context);
std::unique_ptr<Engine> row_col_engine(const Puzzle& puzzle, const Context& context);

/// Bases of the quiet patterns, in no particular form.
BitMatrix dense_patterns(const Puzzle& puzzle, const Context& context);
BitMatrix chase_patterns(const Puzzle& puzzle, const Context& context);
BitMatrix polynomial_patterns(const Puzzle& puzzle, const Context& context);
BitMatrix row_col_patterns(const Puzzle& puzzle, const Context& context);

std::uint64_t dense_nullity(const Puzzle& puzzle, const Context& context);
std::uint64_t chase_nullity(const Puzzle& puzzle, const Context& context);
std::uint64_t nullity_by_gcd(const Shape& shape, Topology topology, const Context& context);
std::uint64_t row_col_nullity(const Puzzle& puzzle, const Context& context);

/// The degree that sets the time and memory of `nullity_by_gcd`.
double gcd_degree_bound(const Shape& shape, Topology topology);

/// The top row of a solution of the all-on plus grid.
BitVector polynomial_top_row(const Shape& shape, const Context& context);

}  // namespace lightsout::detail

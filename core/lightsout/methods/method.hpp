// The methods, and the one table that chooses among them.
#pragma once

#include <string_view>
#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/base/cost.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout {

/// "auto" names Method::automatic. Throws an InputError that lists the known names.
Method method_named(std::string_view name);
std::string_view name_of(Method method);
/// With "auto" first.
std::vector<std::string_view> method_names();

/// Whether the method gives this puzzle's nullity.
bool fits(Method method, const Puzzle& puzzle);
/// Whether the method solves any puzzle's boards, and finds its quiet patterns.
bool can_solve(Method method);

/// Proof either way.
struct Answer {
  bool solvable = false;
  /// If solvable, the buttons to press. Otherwise a witness: a set of lights that every button
  /// changes an even number of times, and that holds an odd number of the lights to be changed.
  BitMatrix board;
};

/// What a method will take on a puzzle. For chasing a graph, the bytes are a lower bound.
struct Plan : Cost {
  Plan(Method by = Method::dense, double time = 0, double memory = 0, bool scales = false)
      : Cost{time, memory, scales}, method(by) {}

  Method method;  ///< never automatic
};

/// Throws InputError if the method does not fit the puzzle.
Plan plan_nullity(const Puzzle& puzzle, Method method = Method::automatic);

/// The best method other than `first`, for checking its result.
Method second_method(const Puzzle& puzzle, Method first);

/// The method that solves boards and finds quiet patterns: never automatic. Throws InputError if
/// `method` does not fit the puzzle; here `gcd` takes no rings, and `sieve` and `roots` nothing.
Method solving_method(const Puzzle& puzzle, Method method = Method::automatic);

/// For making a Solver, or finding the quiet patterns. Throws as `solving_method` does.
Plan plan_solving(const Puzzle& puzzle, Method method = Method::automatic);

/// The rough time for one board on one thread, once its Solver is made.
double board_seconds(const Puzzle& puzzle);

/// The best solving method other than `first`.
Method second_solving_method(const Puzzle& puzzle, Method first);

/// Throws a LimitError, saying what the plan needs, unless the context allows that much memory.
void require_feasible(const Puzzle& puzzle, const Plan& plan, const Context& context = {});

/// The same, and also if it would take over ten years.
void require_within_limits(const Puzzle& puzzle, const Plan& plan, const Context& context = {});

}  // namespace lightsout

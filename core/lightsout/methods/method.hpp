// The methods, and the one table that chooses among them.
#pragma once

#include <string_view>
#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/puzzle/layout.hpp>

namespace lightsout {

enum class Method {
  automatic,
  dense,       ///< elimination on the whole matrix; any puzzle
  chase,       ///< light chasing, then elimination on what is left; any puzzle, best if sparse
  gcd,         ///< polynomials; the plus rule on a flat board without holes
  sieve,       ///< the same boards, by the divisors of their periods; for the nullity only
  formula,     ///< the closed form; the row-col rule without holes
  narrow,      ///< elimination along a tree of groups of buttons; trees, strips and the like
  roots,       ///< a count of common roots; a symmetric 3x3 stencil without holes; the nullity only
  polynomial,  ///< rows as polynomials; the same boards, and any stencil on a cylinder or a torus
  strip,       ///< rows as vectors; any stencil on a flat board without holes, best if it is thin
};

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
  Board board;
};

/// What a method will take on a puzzle.
struct Plan {
  Method method = Method::dense;  ///< never automatic
  double seconds = 0;             ///< on one thread; a rough guide, for balancing work
  double bytes = 0;               ///< beside the puzzle itself; a lower bound for chasing a graph
  bool threaded = false;          ///< whether more threads make it faster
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

/// Throws a LimitError, saying how long the plan would take, if that is over ten years.
void require_time(const Puzzle& puzzle, const Plan& plan);

}  // namespace lightsout

// Whole tables of the plus rule's nullity, at a small part of the cost of a gcd for each size.
// Every value is exact; docs/sieve.md has the proofs.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/methods/method.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout {

namespace detail {
struct Order;
}  // namespace detail

/// The modulus of a table. With an odd prime, the sizes are square grids.
struct SievePrime {
  std::uint64_t value = 2;
  /// For an odd prime, the points of each even order, and of half that order if it is odd. `last`
  /// is as in a PieceJob.
  std::function<std::vector<std::uint64_t>(std::span<const detail::Order>, const Context&,
                                           bool last)>
      count_points = {};
};

/// The greatest side of a table of squares.
constexpr std::uint64_t most_table_side(std::uint64_t prime) {
  return std::uint64_t{1} << (prime == 2 ? 34 : 30);
}

class NullityTable {
 public:
  /// About the most memory that counting these sizes takes on one thread.
  static double bytes_for(const SizeRange& sizes);

  /// Does all the counting. The sizes are flat, and either one size, or rectangles, or squares on
  /// a grid or a torus; otherwise it throws InputError. It throws LimitError at once if a side that
  /// varies passes its limit, or a surviving divisor is too large.
  NullityTable(const SizeRange& sizes, Topology topology, const Context& context = {},
               const SievePrime& prime = {});

  /// The nullities of `sizes.at(first)` and of those after it. Several threads may call it at once.
  void fill(std::uint64_t first, std::span<std::uint64_t> nullities) const;
  std::uint64_t at(std::uint64_t index) const;

 private:
  struct Weights;

  SizeRange sizes_;
  Topology topology_;
  std::shared_ptr<const Weights> weights_;
};

/// Whether a square's two sides have the same period, as the functions below need.
bool squares_have_one_period(Topology topology);

struct SingularSquare {
  std::uint64_t side;
  std::uint64_t nullity;
};

/// The singular squares, of side up to `most`, whose period has no proper divisor that is the
/// period of a singular square too. The period is side + 1 on a grid, and the side on a torus.
/// Throws InputError for a cylinder, and LimitError past `most_table_side`.
std::vector<SingularSquare> primitive_squares(std::uint64_t most, Topology topology,
                                              const Context& context = {},
                                              const SievePrime& prime = {});

/// Whether a proper divisor of this square's period is the period of a singular square. The sieve
/// tries the surviving divisors from the smallest; any other method, the largest divisors.
bool has_singular_divisor(std::uint64_t side, Topology topology, Method method = Method::automatic,
                          const Context& context = {});

namespace detail {

// The nullity and the quiet patterns by one method, with no check. Each throws InputError if the
// method does not fit the puzzle, and LimitError if memory is short.

std::uint64_t nullity_by(const Puzzle& puzzle, Method method, const Context& context = {});
/// The same, but a matrix that the puzzle stores is eliminated in place.
std::uint64_t nullity_by(Puzzle&& puzzle, Method method, const Context& context = {});

BitMatrix quiet_patterns_by(const Puzzle& puzzle, Method method, const Context& context = {});

}  // namespace detail

}  // namespace lightsout

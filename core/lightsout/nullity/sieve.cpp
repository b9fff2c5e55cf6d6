#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/integers.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/methods/detail/band.hpp>
#include <lightsout/methods/detail/engine.hpp>
#include <lightsout/nullity/detail/counts.hpp>
#include <lightsout/nullity/detail/odd_prime_squares.hpp>
#include <lightsout/nullity/detail/weights.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/puzzle/geometry.hpp>

namespace lightsout {
namespace {

using detail::Weight;

struct Axis {
  bool ring;

  std::uint64_t period(std::uint64_t cells) const { return ring ? cells : cells + 1; }
  std::uint64_t cells(std::uint64_t period) const { return ring ? period : period - 1; }
  Interval periods(const Interval& cells) const {
    return {period(cells.first), period(cells.last)};
  }
};

struct Axes {
  Axis rows;
  Axis cols;
};

Axes axes_of(Topology topology) {
  const std::optional<Rings> rings = rings_of(topology);
  if (!rings) throw InputError(fmt::format("the sieve does not fit a {}", name_of(topology)));
  return {{rings->rows}, {rings->cols}};
}

// The sizes of an axis's Jordan blocks: it has up to two for each eigenvalue.
struct Blocks {
  std::array<std::uint64_t, 2> zero;
  std::array<std::uint64_t, 2> nonzero;
};

Blocks blocks_of(const Axis& axis, std::uint64_t period) {
  const std::uint64_t twos = period & -period;
  if (axis.ring) return {{twos - twos / 2, twos / 2}, {twos, twos}};
  return {{twos - 1, 0}, {2 * twos, 0}};
}

std::uint64_t overlap(const std::array<std::uint64_t, 2>& a,
                      const std::array<std::uint64_t, 2>& b) {
  return std::min(a[0], b[0]) + std::min(a[0], b[1]) + std::min(a[1], b[0]) + std::min(a[1], b[1]);
}

// `roots` counts the common roots other than 0 and 1. The root 1 is there when 3 divides a period.
std::uint64_t nullity_from(std::uint64_t roots, std::uint64_t rows, std::uint64_t cols,
                           const Axes& axes) {
  const std::uint64_t row_period = axes.rows.period(rows);
  const std::uint64_t col_period = axes.cols.period(cols);
  const Blocks down = blocks_of(axes.rows, row_period);
  const Blocks across = blocks_of(axes.cols, col_period);
  return roots * overlap(down.nonzero, across.nonzero) +
         (col_period % 3 == 0 ? overlap(down.zero, across.nonzero) : 0) +
         (row_period % 3 == 0 ? overlap(down.nonzero, across.zero) : 0);
}

// `roots` starts at the period `first`.
void add_to_multiples(std::span<std::uint64_t> roots, std::uint64_t first, const Weight& weight) {
  const std::uint64_t step = weight.col_order;
  for (std::uint64_t i = (step - first % step) % step; i < roots.size(); i += step) {
    roots[i] += weight.roots;
  }
}

// The least period at which the roots 0 and 1 meet.
std::uint64_t period_of_threes(const Axis& axis) { return axis.ring ? 3 : 6; }

void require_table_side(std::uint64_t side, std::uint64_t most) {
  if (side > most) {
    throw LimitError(fmt::format("a table to {} is past the sieve's limit of 2^{}", side,
                                 std::countr_zero(most)));
  }
}

std::optional<detail::OddPrimeSquares> odd_prime_squares(const SievePrime& prime,
                                                         bool are_square_grids) {
  if (prime.value == 2) return std::nullopt;
  if (!are_square_grids) throw InputError("mod an odd prime, the sieve takes square grids");
  return detail::OddPrimeSquares(prime.value);
}

// The axis that both sides of a square have.
Axis square_axis(Topology topology) {
  if (!squares_have_one_period(topology)) {
    throw InputError(
        fmt::format("the two sides of a square {} have no period in common", name_of(topology)));
  }
  return axes_of(topology).rows;
}

const Interval& longer_interval(const SizeRange& sizes) {
  return sizes.rows.count() > sizes.cols.count() ? sizes.rows : sizes.cols;
}

}  // namespace

struct NullityTable::Weights {
  std::optional<detail::OddPrimeSquares> odd_prime;
  std::vector<Weight> all;
};

bool squares_have_one_period(Topology topology) {
  const std::optional<Rings> rings = rings_of(topology);
  return rings && rings->rows == rings->cols;
}

// No order has more orbits than one whose degree is its logarithm.
double NullityTable::bytes_for(const SizeRange& sizes) {
  if (sizes.sides != 1 || sizes.count() == 1) return 0;
  const std::uint64_t most = sizes.rows.last + 1;
  return detail::counting_bytes(
      {most, static_cast<std::uint64_t>(std::bit_width(most)) - 1, false});
}

NullityTable::NullityTable(const SizeRange& sizes, Topology topology, const Context& context,
                           const SievePrime& prime)
    : sizes_(sizes), topology_(topology) {
  if (sizes.layers.last > 1) throw InputError("the sieve takes flat boards");
  if (sizes.family)
    throw InputError("the sieve takes whole ranges of sizes, not steps or formulas");
  for (const Interval& sides : {sizes.rows, sizes.cols}) {
    if (sides.first == 0 || sides.first > sides.last || sides.last > kMaxSide) {
      throw InputError("the sides of a table must rise, from 1 or more to at most 2^62");
    }
  }
  if (sizes.count() > 1) {
    require_table_side(longer_interval(sizes).last,
                       sizes.sides == 1 ? most_table_side(prime.value) : Word{1} << 32);
    if (sizes.sides == 1) square_axis(topology);
  }
  const Axes axes = axes_of(topology);
  const Interval rows = axes.rows.periods(sizes.rows);
  const Interval cols = axes.cols.periods(sizes.cols);
  // Only the periods' odd parts matter, so one board may count as a square though it is none.
  const bool square = sizes.count() == 1
                          ? detail::odd_part(rows.first) == detail::odd_part(cols.first)
                          : sizes.sides == 1;
  weights_ = std::make_shared<const Weights>(Weights{
      odd_prime_squares(prime, topology == Topology::grid && square && rows.first == cols.first),
      square ? detail::square_weights(rows, prime, context)
             : detail::rectangle_weights(rows, cols, context)});
}

void NullityTable::fill(std::uint64_t first, std::span<std::uint64_t> nullities) const {
  if (first > sizes_.count() || nullities.size() > sizes_.count() - first) {
    throw InputError(fmt::format("the table has only {} sizes", sizes_.count()));
  }
  std::fill(nullities.begin(), nullities.end(), 0);
  const bool squares = sizes_.sides == 1;
  const Axes axes = axes_of(topology_);
  while (!nullities.empty()) {
    const Shape start = sizes_.at(first);
    const auto run = nullities.first(
        std::min<std::uint64_t>(nullities.size(), sizes_.cols.last + 1 - start.cols));
    const std::uint64_t row_period = axes.rows.period(start.rows);
    for (const Weight& weight : weights_->all) {
      if (!squares && row_period % weight.row_order != 0) continue;
      add_to_multiples(run, axes.cols.period(start.cols), weight);
    }
    for (std::size_t i = 0; i < run.size(); ++i) {
      run[i] = weights_->odd_prime
                   ? weights_->odd_prime->nullity(run[i], start.cols + i + 1)
                   : nullity_from(run[i], start.rows + (squares ? i : 0), start.cols + i, axes);
    }
    first += run.size();
    nullities = nullities.subspan(run.size());
  }
}

std::uint64_t NullityTable::at(std::uint64_t index) const {
  std::uint64_t nullity = 0;
  fill(index, {&nullity, 1});
  return nullity;
}

std::vector<SingularSquare> primitive_squares(std::uint64_t most, Topology topology,
                                              const Context& context, const SievePrime& prime) {
  const Axis axis = square_axis(topology);
  require_table_side(most, most_table_side(prime.value));
  const auto odd_prime = odd_prime_squares(prime, topology == Topology::grid);
  std::vector<Weight> weights =
      detail::primitive_weights(axis.period(most), axis.ring, prime, context);
  std::vector<std::uint64_t> rootless = {period_of_threes(axis)};
  if (odd_prime) rootless = {odd_prime->end_periods()[0], odd_prime->end_periods()[1]};
  std::ranges::sort(rootless);
  for (const std::uint64_t period : rootless) {
    const auto divides = [period](const Weight& weight) { return period % weight.row_order == 0; };
    if (axis.cells(period) <= most && std::ranges::none_of(weights, divides))
      weights.push_back({period, period, 0});
  }
  std::ranges::sort(weights, {}, &Weight::row_order);
  std::vector<SingularSquare> squares;
  for (const Weight& weight : weights) {
    const std::uint64_t side = axis.cells(weight.row_order);
    squares.push_back({side, odd_prime ? odd_prime->nullity(weight.roots, weight.row_order)
                                       : nullity_from(weight.roots, side, side, {axis, axis})});
  }
  return squares;
}

bool has_singular_divisor(std::uint64_t side, Topology topology, Method method,
                          const Context& context) {
  const Axis axis = square_axis(topology);
  if (side == 0 || side > kMaxSide) throw InputError("a side is between 1 and 2^62");
  const std::uint64_t period = axis.period(side);
  std::vector<std::uint64_t> divisors;
  if (method == Method::automatic || method == Method::sieve) {
    divisors.push_back(period_of_threes(axis));
    for (const detail::Order& k : detail::surviving_divisors(detail::odd_part(period)))
      divisors.push_back(k.value);
  } else {
    for (const std::uint64_t prime : detail::distinct_primes(period))
      divisors.push_back(period / prime);
  }
  return std::ranges::any_of(divisors, [&](std::uint64_t divisor) {
    const std::uint64_t smaller = axis.cells(divisor);
    return divisor < period && period % divisor == 0 && smaller > 0 &&
           detail::nullity_by(Puzzle(Grid{{smaller, smaller}, {}, topology}), method, context) > 0;
  });
}

namespace detail {

namespace {

// Chasing finds 512 patterns at once, which can make up for a slower start.
Plan plan_patterns(const Puzzle& puzzle, Method method, const Context& context) {
  const Plan plan = plan_solving(puzzle, method);
  if (method != Method::automatic || !row_of(plan.method).solves_for_patterns) return plan;
  const Plan chase = plan_solving(puzzle, Method::chase);
  const auto patterns = static_cast<double>(nullity_by(puzzle, method, stage(context, 0, 0)));
  return chase.seconds < patterns * plan.seconds && fits_in_memory(context, chase.bytes) ? chase
                                                                                         : plan;
}

}  // namespace

std::uint64_t nullity_by(const Puzzle& puzzle, Method method, const Context& context) {
  const Plan plan = plan_nullity(puzzle, method);
  require_within_limits(puzzle, plan, context);
  if (is_long_strip(puzzle)) return long_strip_nullity(puzzle, plan.method, context);
  if (plan.method != Method::sieve) return row_of(plan.method).nullity(puzzle, context);
  return NullityTable(SizeRange::of(puzzle.grid()->shape), puzzle.grid()->topology, context).at(0);
}

std::uint64_t nullity_by(Puzzle&& puzzle, Method method, const Context& context) {
  if (puzzle.stores_matrix() && plan_nullity(puzzle, method).method == Method::dense) {
    const std::size_t buttons = puzzle.buttons();
    return buttons - rank(std::move(puzzle).matrix(context), context);
  }
  return nullity_by(std::as_const(puzzle), method, context);
}

BitMatrix quiet_patterns_by(const Puzzle& puzzle, Method method, const Context& context) {
  const Plan plan = plan_patterns(puzzle, method, context);
  require_within_limits(puzzle, plan, context);
  BitMatrix basis = row_of(plan.method).patterns(puzzle, stage(context, 0, 0.8));
  echelonize(basis, Echelon::reduced, stage(context, 0.8, 1));
  return spoilable<"patterns">(std::move(basis), method);
}

}  // namespace detail

}  // namespace lightsout

#include <bit>

#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/methods/detail/band.hpp>
#include <lightsout/puzzle/detail/lattice.hpp>

namespace lightsout::detail {

std::optional<Band> Band::of(const Puzzle& puzzle, bool turned) {
  const Grid* grid = puzzle.grid();
  if (grid == nullptr || grid->mask || grid->shape.layers > 1) return std::nullopt;
  const std::optional<Lattice> lattice = lattice_of(*grid);
  if (!lattice) return std::nullopt;
  const std::size_t along = turned ? 2 : 1;
  const std::size_t across = turned ? 1 : 2;
  Band band{turned, static_cast<std::uint64_t>(lattice->size[across]),
            static_cast<std::uint64_t>(lattice->size[along]), lattice->ring[across],
            lattice->ring[along]};
  for (const Point& step : lattice->steps) {
    band.steps.push_back({step[along], step[across]});
    std::size_t& reach = step[along] > 0 ? band.before : band.after;
    reach = std::max<std::size_t>(reach, std::abs(step[along]));
  }
  return band;
}

double Band::joins() const {
  return static_cast<double>(std::bit_width(length)) + std::popcount(length) - 1;
}

// A window for each row, with its allocations, and two more boards.
double Band::solving_bytes() const {
  const auto rows = static_cast<double>(depth());
  return static_cast<double>(length) *
         (32 + 48 * rows + (rows + 2) * (static_cast<double>(width) / 8 + 8));
}

std::uint64_t checked_nullity(__uint128_t nullity, const Puzzle& puzzle) {
  if (nullity > INT64_MAX) throw LimitError(describe(puzzle) + " has a nullity of 2^63 or more");
  return static_cast<std::uint64_t>(nullity);
}

namespace {

Band long_band(const Puzzle& puzzle) {
  if (!fits(Method::strip, puzzle))
    throw InputError(
        "a side past 2^62 takes a stencil, on a grid, a cylinder or a torus without holes");
  return Band::of(puzzle, puzzle.grid()->shape.rows != kMaxSide).value();
}

}  // namespace

Plan plan_long_strip(const Puzzle& puzzle, Method method) {
  const double bits = 3.33 * static_cast<double>(puzzle.grid()->long_side->text.size());
  const Band band = long_band(puzzle);
  const bool fits_gcd = fits(Method::gcd, puzzle);
  if (method == Method::automatic) method = fits_gcd ? Method::gcd : Method::strip;
  if (method == Method::strip) return plan_strip(band, 1.5 * bits);
  if (method != Method::gcd || !fits_gcd) {
    throw InputError(
        worded("a side past 2^62 takes the method strip, or gcd under the plus rule, and not {}",
               name_of(method)));
  }
  const auto width = static_cast<double>(band.width);
  return {method, bits * (2e-6 + width * (1e-9 + 2e-13 * width)), 2 * width};
}

Method second_long_method(const Puzzle& puzzle, Method first) {
  if (!fits(Method::gcd, puzzle))
    throw InputError(
        worded("`check`: with a side past 2^62, only the plus rule has a second method"));
  return first == Method::gcd ? Method::strip : Method::gcd;
}

std::uint64_t long_strip_nullity(const Puzzle& puzzle, Method method, const Context& context) {
  const std::vector<Word> length = puzzle.grid()->long_side->words();
  const Band band = long_band(puzzle);
  if (method == Method::gcd)
    return nullity_by_gcd(band.width, band.row_is_ring, length, band.is_closed, context);
  const std::optional<std::uint64_t> nullity = strip_nullity(band, length, context);
  if (!nullity) throw LimitError("its nullity is 2^63 or more");
  return *nullity;
}

}  // namespace lightsout::detail

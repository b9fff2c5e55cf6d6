#include <bit>

#include <lightsout/base/error.hpp>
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

}  // namespace lightsout::detail

#include <algorithm>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/factorization.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/puzzle/geometry.hpp>
#include <lightsout/solve/hand_method.hpp>

namespace lightsout {
namespace {

constexpr std::size_t kMostListedRank = 5;

// Adds sums of the basis to a vector to make it light, where they are few enough to try.
class Lightener {
 public:
  explicit Lightener(const BitMatrix& basis) {
    if (basis.rows() <= 20) search_.emplace(basis);
  }
  BitVector operator()(const BitVector& vector) const {
    return search_ ? search_->find(vector, {1}).vectors.front() : vector;
  }

 private:
  std::optional<LeastWeight> search_;
};

// What pressing the buttons of one row does to the row that is `down` rows below it.
BitVector row_effect(const Grid& grid, const BitVector& presses, std::int64_t down) {
  const Geometry geometry(grid.shape, grid.topology);
  BitVector effect(presses.size());
  for (const Offset& offset : grid.rule.offsets()) {
    if (offset.row != down || offset.layer != 0) continue;
    detail::for_each_one(presses.words(), [&](std::size_t col) {
      const auto to = geometry.step({0, static_cast<std::int64_t>(col)}, {0, offset.col});
      if (to) effect.flip(to->col);
    });
  }
  return effect;
}

// Replaces each row by the lightest sum that holds it, which keeps the rows a basis.
BitMatrix lighter_basis(BitMatrix basis, const Context& context) {
  if (basis.rows() == 0 || basis.rows() > 20) return basis;
  for (std::size_t row = 0; row < basis.rows(); ++row) {
    BitMatrix others = basis;
    others.set_row(row, BitVector(basis.cols()));
    basis.set_row(
        row, LeastWeight(others).find(basis.row_vector(row), {context.threads}).vectors.front());
  }
  return basis;
}

}  // namespace

bool can_chase_by_hand(const Puzzle& puzzle) {
  const Grid* grid = puzzle.grid();
  if (grid == nullptr || grid->mask || grid->shape.layers > 1) return false;
  const std::optional<Rings> rings = rings_of(grid->topology);
  if (!rings || rings->rows || !grid->rule.has_offsets()) return false;
  std::vector<Offset> upward = grid->rule.offsets();
  std::erase_if(upward, [](const Offset& offset) { return offset.row >= 0; });
  return upward == std::vector<Offset>{{-1, 0}};
}

Chased chase_by_hand(const Puzzle& puzzle, BitMatrix lights, const BitVector& top_row) {
  if (!can_chase_by_hand(puzzle)) throw InputError(describe(puzzle) + " cannot be chased by hand");
  Layout::of_lights(puzzle).require_fit(lights);
  const std::vector<Offset> offsets = puzzle.grid()->rule.offsets();
  const std::size_t reach =
      std::max<std::int64_t>(0, std::max_element(offsets.begin(), offsets.end())->row);
  BitMatrix presses(lights.rows(), lights.cols());
  for (std::size_t row = 0; row < lights.rows(); ++row) {
    presses.set_row(row, row == 0 ? top_row : lights.row_vector(row - 1));
    for (std::size_t to = row; to <= row + reach && to < lights.rows(); ++to) {
      const auto down = static_cast<std::int64_t>(to - row);
      lights.set_row(
          to, lights.row_vector(to) ^ row_effect(*puzzle.grid(), presses.row_vector(row), down));
    }
  }
  return detail::spoilable<"by hand">(
      Chased{std::move(presses), lights.row_vector(lights.rows() - 1)}, top_row);
}

ChaseTable chase_table(const Puzzle& puzzle, const Context& context) {
  const Layout layout = Layout::of_lights(puzzle);
  const std::size_t cols = layout.cols();
  // The leftovers, their factors, their kernel and the entries are all up to this large.
  const auto side = static_cast<double>(cols);
  detail::require_memory(context, 7 * detail::matrix_bytes(side, side),
                         "the chase table of " + describe(puzzle));
  BitMatrix leftovers(cols, cols);
  for (std::size_t col = 0; col < cols; ++col) {
    detail::report_progress(context, 0);
    BitVector top_row(cols);
    top_row.set(col);
    leftovers.set_row(col, chase_by_hand(puzzle, BitMatrix(layout.rows(), cols), top_row).leftover);
  }
  const detail::Factorization cures(transpose(leftovers), context);
  const Lightener lighten(left_kernel(leftovers, context));
  const std::size_t rank = echelonize(leftovers, Echelon::reduced, context).size();

  ChaseTable table{rank <= kMostListedRank, {}};
  const std::size_t entries = table.complete ? (std::size_t{1} << rank) - 1 : rank;
  for (std::size_t entry = 0; entry < entries; ++entry) {
    BitVector leftover(cols);
    for (std::size_t i = 0; i < rank; ++i) {
      const bool included = table.complete ? ((entry + 1) >> (rank - 1 - i) & 1) != 0 : i == entry;
      if (included) leftover ^= leftovers.row_vector(i);
    }
    table.entries.push_back({leftover, lighten(cures.solution(leftover))});
  }
  return table;
}

std::optional<BitVector> ChaseTable::top_row_for(BitVector leftover) const {
  BitVector top_row(leftover.size());
  for (const Entry& entry : entries) {
    if (complete ? entry.leftover == leftover
                 : leftover.get(detail::first_one(entry.leftover.words()))) {
      leftover ^= entry.leftover;
      top_row ^= entry.top_row;
    }
  }
  return leftover.any() ? std::nullopt : std::optional(top_row);
}

ParityRules parity_rules(const Puzzle& puzzle, std::size_t buttons, const Context& context) {
  const detail::Factorization factors(puzzle.matrix(context), context);
  const BitMatrix all = transpose(factors.response());
  const Lightener lighten(factors.checks());
  ParityRules rules{lighter_basis(factors.checks(), context),
                    BitMatrix(std::min(buttons, all.rows()), all.cols())};
  for (std::size_t j = 0; j < rules.buttons.rows(); ++j)
    rules.buttons.set_row(j, lighten(all.row_vector(j)));
  return rules;
}

}  // namespace lightsout

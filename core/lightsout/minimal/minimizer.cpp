#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/minimal/detail/row_col_search.hpp>
#include <lightsout/minimal/minimizer.hpp>
#include <lightsout/nullity/quiet_patterns.hpp>
#include <lightsout/puzzle/replay.hpp>

namespace lightsout {
namespace {

// Under the plus rule, the square of the matrix links only cells of one row and column parity.
std::vector<BitVector> parity_classes(const Layout& layout) {
  std::vector<BitVector> classes(4, BitVector(layout.size()));
  for (std::size_t row = 0, cell = 0; row < layout.rows(); ++row) {
    for (std::size_t col = 0; col < layout.cols(); ++col) {
      if (!layout.is_hole(row, col)) classes[row % 2 * 2 + col % 2].flip(cell++);
    }
  }
  return classes;
}

// The flips and turns of the rectangle; the search keeps those that the rule and the board allow.
std::vector<std::vector<std::uint32_t>> flips_and_turns(std::size_t rows, std::size_t cols) {
  std::vector<std::vector<std::uint32_t>> symmetries;
  for (unsigned kind = 1; kind < (rows == cols ? 8U : 4U); ++kind) {
    std::vector<std::uint32_t>& source = symmetries.emplace_back();
    for (std::size_t cell = 0; cell < rows * cols; ++cell) {
      const std::size_t row = (kind & 1) != 0 ? rows - 1 - cell / cols : cell / cols;
      const std::size_t col = (kind & 2) != 0 ? cols - 1 - cell % cols : cell % cols;
      source.push_back(
          static_cast<std::uint32_t>((kind & 4) != 0 ? col * cols + row : row * cols + col));
    }
  }
  return symmetries;
}

Structure structure_of(const Layout& layout, std::size_t nullity, Search search) {
  const bool may_split = search == Search::split || (search == Search::automatic && nullity > 24);
  if (!may_split || layout.rows() == 1) return {};
  Structure structure{parity_classes(layout)};
  constexpr std::size_t kMostSymmetricCells = 1 << 22;
  if (!layout.has_holes() && layout.size() <= kMostSymmetricCells) {
    structure.symmetries = flips_and_turns(layout.rows(), layout.cols());
  }
  return structure;
}

}  // namespace

Minimizer::Minimizer(const Puzzle& puzzle, const SearchOptions& options, Method method,
                     const Context& context)
    : puzzle_(puzzle), buttons_(Layout::of_buttons(puzzle)), keep_(options.keep) {
  if (options.search == Search::automatic && fits(Method::formula, puzzle) && buttons_.size() > 25)
    return;
  BitMatrix basis = quiet_patterns(puzzle, method, context);
  const Structure structure = structure_of(buttons_, basis.rows(), options.search);
  search_.emplace(std::move(basis), options, structure, context);
}

double Minimizer::seconds() const {
  return search_ ? search_->seconds() : detail::row_col_seconds(buttons_.shape());
}

Shortest Minimizer::shorten(const Board& solution, const Context& context) const {
  const Minimum found = search_ ? search_->find(buttons_.to_vector(solution), context)
                                : detail::row_col_minimum(buttons_, solution, keep_, context);
  Shortest shortest{{}, found.weight, found.lower_bound, found.proven, found.proven};
  for (const BitVector& vector : found.vectors)
    shortest.solutions.push_back(buttons_.to_board(vector));
  if (!found.proven) {
    shortest.lower_bound = std::max(
        found.lower_bound, presses_at_least(puzzle_, effect_of(puzzle_, solution).count()));
    shortest.proven = shortest.lower_bound == shortest.presses;
  }
  return shortest;
}

std::uint64_t presses_at_least(const Puzzle& puzzle, std::uint64_t changed_lights) {
  std::size_t most = 1;
  if (const Grid* grid = puzzle.grid(); grid != nullptr && grid->rule.has_offsets()) {
    std::vector<Offset> offsets = grid->rule.offsets();
    std::erase_if(offsets, [&](const Offset& offset) {
      return offset.layer != 0 && grid->shape.layers == 1;
    });
    most = std::max(most, offsets.size());
  } else if (grid != nullptr && grid->rule.kind() == Rule::Kind::row_col) {
    most = grid->shape.rows + grid->shape.cols - 1;
  } else {
    puzzle.for_each_button(
        [&](std::size_t /*button*/, auto lights) { most = std::max(most, lights.size()); });
  }
  return detail::divide_up(changed_lights, most);
}

}  // namespace lightsout

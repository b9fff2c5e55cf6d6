#include "tests/support/oracle.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace lightsout::test::oracle {
namespace {

using Rows = std::vector<std::vector<unsigned char>>;

Rows unpack(const BitMatrix& a) {
  Rows rows(a.rows(), std::vector<unsigned char>(a.cols()));
  for (std::size_t r = 0; r < a.rows(); ++r) {
    for (std::size_t c = 0; c < a.cols(); ++c) rows[r][c] = a.get(r, c) ? 1 : 0;
  }
  return rows;
}

BitMatrix pack(const Rows& rows, std::size_t cols) {
  BitMatrix a(rows.size(), cols);
  for (std::size_t r = 0; r < rows.size(); ++r) {
    for (std::size_t c = 0; c < cols; ++c) a.set(r, c, rows[r][c] != 0);
  }
  return a;
}

void add_row(std::vector<unsigned char>& to, const std::vector<unsigned char>& from) {
  unsigned char* target = to.data();
  const unsigned char* source = from.data();
  for (std::size_t c = 0, cols = to.size(); c < cols; ++c) target[c] ^= source[c];
}

struct Cell {
  long layer, row, col;
};

bool reaches(const GridSpec& spec, const Cell& from, const Cell& step) {
  const long down = std::abs(step.row);
  const long across = std::abs(step.col);
  const long distance = down + across + std::abs(step.layer);
  if (spec.rule == "plus") return distance <= 1;
  if (spec.rule == "neighbours") return distance == 1;
  if (step.layer != 0) return false;
  if (spec.rule == "diagonal") return down == across && down <= 1;
  if (spec.rule == "king") return down <= 1 && across <= 1;
  if (spec.rule == "knight") return distance == 0 || down * across == 2;
  if (spec.rule == "hex") return distance <= 1 || step.row * step.col == -1;
  if (spec.rule == "row-col") return down == 0 || across == 0;
  if (spec.rule == "merlin") {
    if (from.row == 1 && from.col == 1) return distance <= 1;
    if (from.row == 1) return across == 0;
    return from.col == 1 ? down == 0 : down <= 1 && across <= 1;
  }
  if (spec.rule != "stencil") throw std::logic_error("the oracle lacks the rule " + spec.rule);
  const auto half_rows = static_cast<long>(spec.stencil.rows() / 2);
  const auto half_cols = static_cast<long>(spec.stencil.cols() / 2);
  return down <= half_rows && across <= half_cols &&
         spec.stencil.get(half_rows + step.row, half_cols + step.col);
}

// No stencil of the tests reaches further.
constexpr long kFarthest = 4;

// Every step that leads from one coordinate to the other.
std::vector<long> steps(long from, long to, std::uint64_t size, bool ring) {
  if (!ring) return {to - from};
  std::vector<long> found;
  for (long step = -kFarthest; step <= kFarthest; ++step) {
    if ((from + step - to) % static_cast<long>(size) == 0) found.push_back(step);
  }
  return found;
}

// The plane is tiled with copies of the board, and every other column of them is upside down.
int twisted_hits(const GridSpec& spec, const Cell& from, const Cell& to) {
  const auto rows = static_cast<long>(spec.shape.rows);
  int count = 0;
  for (long copy = -kFarthest; copy <= kFarthest; ++copy) {
    const long col = to.col + copy * static_cast<long>(spec.shape.cols) - from.col;
    if (std::abs(col) > kFarthest) continue;
    for (const long row : steps(from.row, copy % 2 == 0 ? to.row : rows - 1 - to.row, rows,
                                spec.topology == Topology::klein))
      count += reaches(spec, from, {to.layer - from.layer, row, col}) ? 1 : 0;
  }
  return count;
}

int hits(const GridSpec& spec, const Cell& from, const Cell& to) {
  if (spec.topology > Topology::klein) throw std::logic_error("the oracle lacks this topology");
  // Only to save time: most pairs on a long board are far apart, also round its edge.
  const auto is_far = [](long a, long b, std::uint64_t size) {
    return std::min(std::abs(a - b), static_cast<long>(size) - std::abs(a - b)) > kFarthest;
  };
  if (spec.rule != "row-col" &&
      (is_far(from.col, to.col, spec.shape.cols) ||
       (spec.topology <= Topology::torus && is_far(from.row, to.row, spec.shape.rows))))
    return 0;
  if (spec.topology > Topology::torus) return twisted_hits(spec, from, to);
  const bool wraps = spec.rule != "row-col" && spec.topology != Topology::grid;
  const bool torus = wraps && spec.topology == Topology::torus;
  int count = 0;
  for (const long col : steps(from.col, to.col, spec.shape.cols, wraps)) {
    for (const long row : steps(from.row, to.row, spec.shape.rows, torus)) {
      for (const long layer :
           steps(from.layer, to.layer, spec.shape.layers, torus && spec.shape.layers > 1)) {
        count += reaches(spec, from, {layer, row, col}) ? 1 : 0;
      }
    }
  }
  return count;
}

}  // namespace

BitMatrix multiply(const BitMatrix& a, const BitMatrix& b) {
  const Rows right = unpack(b);
  Rows product(a.rows(), std::vector<unsigned char>(b.cols()));
  for (std::size_t r = 0; r < a.rows(); ++r) {
    for (std::size_t k = 0; k < a.cols(); ++k) {
      if (a.get(r, k)) add_row(product[r], right[k]);
    }
  }
  return pack(product, b.cols());
}

BitMatrix transpose(const BitMatrix& a) {
  BitMatrix result(a.cols(), a.rows());
  for (std::size_t r = 0; r < a.rows(); ++r) {
    for (std::size_t c = 0; c < a.cols(); ++c) result.set(c, r, a.get(r, c));
  }
  return result;
}

Reduced reduce(const BitMatrix& a) {
  Rows rows = unpack(a);
  std::vector<std::size_t> pivots;
  for (std::size_t col = 0; col < a.cols(); ++col) {
    const std::size_t top = pivots.size();
    std::size_t found = top;
    while (found < rows.size() && rows[found][col] == 0) ++found;
    if (found == rows.size()) continue;
    std::swap(rows[top], rows[found]);
    for (std::size_t r = 0; r < rows.size(); ++r) {
      if (r != top && rows[r][col] != 0) add_row(rows[r], rows[top]);
    }
    pivots.push_back(col);
  }
  return {pack(rows, a.cols()), pivots};
}

std::size_t nullity(const BitMatrix& a) { return a.cols() - reduce(a).pivots.size(); }

std::vector<std::vector<std::size_t>> hits_by_button(const GridSpec& spec) {
  std::vector<Cell> cells;
  for (std::size_t line = 0; line < spec.shape.layers * spec.shape.rows; ++line) {
    for (std::size_t col = 0; col < spec.shape.cols; ++col) {
      if (spec.mask.rows() > 0 && !spec.mask.get(line, col)) continue;
      cells.push_back({static_cast<long>(line / spec.shape.rows),
                       static_cast<long>(line % spec.shape.rows), static_cast<long>(col)});
    }
  }
  std::vector<std::vector<std::size_t>> lists(cells.size());
  for (std::size_t button = 0; button < cells.size(); ++button) {
    for (std::size_t light = 0; light < cells.size(); ++light) {
      lists[button].insert(lists[button].end(), hits(spec, cells[button], cells[light]), light);
    }
  }
  return lists;
}

BitMatrix matrix_of(const GridSpec& spec) {
  const auto lists = hits_by_button(spec);
  BitMatrix a(lists.size(), lists.size());
  for (std::size_t button = 0; button < lists.size(); ++button) {
    for (const std::size_t light : lists[button]) a.flip(light, button);
  }
  return a;
}

}  // namespace lightsout::test::oracle

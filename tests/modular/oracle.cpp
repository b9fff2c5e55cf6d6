#include "tests/modular/oracle.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include <fmt/core.h>

#include "tests/support/puzzles.hpp"

namespace lightsout::test {
namespace {

std::int64_t random_integer(Random& random) {
  return random.chance(30) ? 0 : static_cast<std::int64_t>(random.between(0, 24)) - 12;
}

void add_hits(Matrix& matrix, const oracle::GridSpec& spec, std::int64_t amount) {
  const auto hits = oracle::hits_by_button(spec);
  matrix.resize(hits.size(), Numbers(hits.size()));
  for (std::size_t button = 0; button < hits.size(); ++button) {
    for (const std::size_t light : hits[button]) matrix[light][button] += amount;
  }
}

// A stencil of integers is a sum of stencils of one cell.
ModularSpecimen grid_specimen(oracle::GridSpec spec, Random& random) {
  const Specimen plain = specimen_of(spec);
  Matrix matrix;
  if (spec.rule != "stencil") {
    add_hits(matrix, spec, 1);
    return {plain.puzzle, matrix, plain.description};
  }
  IntegerMatrix stencil{3, 3};
  for (std::size_t cell = 0; cell < 9; ++cell) {
    stencil.entries.push_back({cell / 3, cell % 3, random_integer(random)});
    spec.stencil = BitMatrix(3, 3);
    spec.stencil.set(cell / 3, cell % 3);
    add_hits(matrix, spec, stencil.entries.back().value);
  }
  Grid grid = *plain.puzzle.grid();
  grid.rule = Rule::from_stencil(stencil);
  return {Puzzle(grid), matrix, plain.description + ", in integers"};
}

// Cells are points with three coordinates of one sum, and neighbours differ by 1 in two of them.
ModularSpecimen polygon_specimen(Figure figure, long side) {
  std::vector<std::array<long, 3>> cells;
  const long least = figure == Figure::triangle ? 0 : 1 - side;
  for (long row = least; row < side; ++row) {
    for (long along = -2 * side; along <= 2 * side; ++along) {
      const bool is_inside = figure == Figure::triangle
                                 ? along <= 0 && row + along >= 0
                                 : std::abs(along) < side && std::abs(row + along) < side;
      if (is_inside) cells.push_back({row, along, -row - along});
    }
  }
  Matrix matrix(cells.size(), Numbers(cells.size()));
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (std::size_t j = 0; j < cells.size(); ++j) {
      long distance = 0;
      for (std::size_t axis = 0; axis < 3; ++axis)
        distance += std::abs(cells[i][axis] - cells[j][axis]);
      matrix[i][j] = distance <= 2 ? 1 : 0;
    }
  }
  return {Puzzle::polygon(figure, side), matrix, fmt::format("{} {}", name_of(figure), side)};
}

ModularSpecimen graph_specimen(Random& random, std::uint32_t vertices) {
  const bool closed = random.chance(50);
  Matrix matrix(vertices, Numbers(vertices));
  std::vector<Graph::Edge> edges;
  for (std::uint32_t a = 0; a < vertices; ++a) {
    matrix[a][a] = closed ? 1 : 0;
    for (std::uint32_t b = 0; b < a; ++b) {
      if (random.between(0, vertices) > 2) continue;
      edges.emplace_back(a, b);
      matrix[a][b] = matrix[b][a] = 1;
    }
  }
  return {Puzzle(Graph(vertices, edges), Rule::named(closed ? "plus" : "neighbours")), matrix,
          "a graph"};
}

ModularSpecimen matrix_specimen(Random& random, std::size_t lights, std::size_t buttons) {
  IntegerMatrix entries{lights, buttons};
  Matrix matrix(lights, Numbers(buttons));
  for (std::size_t count = random.between(0, 4 * buttons); count > 0; --count) {
    entries.entries.push_back(
        {random.between(0, lights - 1), random.between(0, buttons - 1), random_integer(random)});
    matrix[entries.entries.back().row][entries.entries.back().col] += entries.entries.back().value;
  }
  return {Puzzle(entries), matrix, "a matrix"};
}

std::int64_t residue(__int128_t value, std::int64_t modulus) {
  return static_cast<std::int64_t>((value % modulus + modulus) % modulus);
}

// Clears the column below the corner. Returns whether anything was there.
bool clear_below(Matrix& a, std::size_t corner, std::int64_t modulus) {
  bool found = false;
  for (std::size_t row = corner + 1; row < a.size(); ++row) {
    while (a[row][corner] != 0) {
      found = true;
      if (a[corner][corner] == 0 || a[row][corner] < a[corner][corner])
        std::swap(a[row], a[corner]);
      const __int128_t quotient = a[row][corner] / a[corner][corner];
      for (std::size_t col = corner; col < a.size(); ++col)
        a[row][col] = residue(a[row][col] - quotient * a[corner][col], modulus);
    }
  }
  return found;
}

}  // namespace

std::vector<ModularSpecimen> every_geometry(Random& random, std::size_t most) {
  std::vector<ModularSpecimen> all;
  for (oracle::GridSpec spec : every_rule_and_topology({})) {
    spec.shape.rows = random.between(1, std::min<std::size_t>(most, 7));
    spec.shape.cols = random.between((most / spec.shape.rows + 1) / 2, most / spec.shape.rows);
    if (random.chance(20)) {
      spec.mask = random.matrix(spec.shape.rows, spec.shape.cols, 75);
      spec.mask.set(0, 0);
    }
    all.push_back(grid_specimen(spec, random));
  }
  all.push_back(grid_specimen({{random.between(1, 2), most / 4, 2},
                               "plus",
                               random.chance(50) ? Topology::torus : Topology::grid},
                              random));
  if (most >= 9) all.push_back(grid_specimen({{3, 3}, "merlin"}, random));
  long side = 1;
  while (static_cast<std::size_t>((side + 1) * (side + 2) / 2) <= most) ++side;
  all.push_back(polygon_specimen(Figure::triangle, side));
  all.push_back(polygon_specimen(Figure::hexagon, most >= 37 ? 4 : most >= 7 ? 2 : 1));
  for (int i = 0; i < 3; ++i) {
    all.push_back(graph_specimen(random, static_cast<std::uint32_t>(random.between(1, most))));
    all.push_back(matrix_specimen(random, random.between(1, most), random.between(1, most)));
  }
  return all;
}

namespace oracle {

Numbers times(const Matrix& a, const Numbers& x, std::int64_t modulus) {
  Numbers product;
  for (const Numbers& row : a) {
    __int128_t sum = 0;
    for (std::size_t i = 0; i < x.size(); ++i) sum += __int128_t{row[i]} * x[i];
    product.push_back(residue(sum, modulus));
  }
  return product;
}

Matrix transpose(const Matrix& a) {
  Matrix result(a[0].size(), Numbers(a.size()));
  for (std::size_t row = 0; row < a.size(); ++row) {
    for (std::size_t col = 0; col < a[0].size(); ++col) result[col][row] = a[row][col];
  }
  return result;
}

Numbers quiet_orders(Matrix a, std::int64_t modulus) {
  // Buttons that do nothing make it square, and are taken off again below.
  const std::size_t buttons = a[0].size();
  const std::size_t side = std::max(a.size(), buttons);
  a.resize(side);
  for (Numbers& row : a) {
    row.resize(side);
    for (std::int64_t& entry : row) entry = residue(entry, modulus);
  }
  Numbers orders;
  for (std::size_t corner = 0; corner < side; ++corner) {
    clear_below(a, corner, modulus);
    do {
      a = transpose(a);
    } while (clear_below(a, corner, modulus));
    orders.push_back(std::gcd(a[corner][corner], modulus));
  }
  // With each order dividing the next, the added buttons' come last.
  for (std::size_t i = 0; i < side; ++i) {
    for (std::size_t j = i + 1; j < side; ++j)
      orders[j] = std::lcm(std::exchange(orders[i], std::gcd(orders[i], orders[j])), orders[j]);
  }
  orders.resize(buttons);
  return orders;
}

std::map<Numbers, std::vector<Numbers>> shortest_solutions(const Matrix& a, std::int64_t modulus) {
  const auto sum = [](const Numbers& x) { return std::accumulate(x.begin(), x.end(), 0L); };
  std::map<Numbers, std::vector<Numbers>> shortest;
  for (Numbers x(a[0].size());;) {
    std::vector<Numbers>& known = shortest[times(a, x, modulus)];
    if (!known.empty() && sum(x) < sum(known[0])) known.clear();
    if (known.empty() || sum(x) == sum(known[0])) known.push_back(x);
    std::size_t place = x.size();
    for (; place > 0 && ++x[place - 1] == modulus; --place) x[place - 1] = 0;
    if (place == 0) return shortest;
  }
}

std::int64_t determinant(const Matrix& a) {
  Numbers minors(std::size_t{1} << a.size());
  minors[0] = 1;
  for (std::size_t cols = 1; cols < minors.size(); ++cols) {
    for (std::size_t col = 0; col < a.size(); ++col) {
      if ((cols >> col & 1) == 0) continue;
      const std::int64_t sign = std::popcount(cols >> col) % 2 == 1 ? 1 : -1;
      minors[cols] += sign * a[std::popcount(cols) - 1][col] * minors[cols ^ std::size_t{1} << col];
    }
  }
  return minors.back();
}

}  // namespace oracle
}  // namespace lightsout::test

// Solving beside a copy of the board, and beside M4RI on the system that chasing leaves.
#include <cstring>
#include <map>

#include <fmt/core.h>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/methods/detail/gcd_parts.hpp>
#include <lightsout/minimal/minimizer.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/solve/solver.hpp>

#include "bench/harness.hpp"
#include "bench/m4ri.hpp"

namespace lightsout::bench {
namespace {

// One copy is kept for work, so that no trial pays for fresh pages.
struct Boards {
  BitMatrix given;
  BitMatrix work;

  void restore() {
    std::memcpy(work.data(), given.data(), given.rows() * given.stride() * sizeof(Word));
  }
};

Boards& boards(std::uint64_t n) {
  static std::map<std::uint64_t, Boards> all;
  if (!all.contains(n)) {
    Boards& made = all[n];
    made.given = random_solvable(Puzzle(Grid{{n, n}}), 1);
    made.work = made.given;
  }
  return all[n];
}

void add_polynomial(std::uint64_t n) {
  add(fmt::format("solve/{}/polynomial", n), [n] {
    Boards& b = boards(n);
    b.restore();
    return seconds_of([&] {
      Answer answer = Solver(Puzzle(Grid{{n, n}}), Method::gcd, {1}).solve(std::move(b.work), {1});
      require(answer.solvable, "the board is solvable");
      b.work = std::move(answer.board);
    });
  });
}

// The peer gets our chasing kernel, and the cheapest way to its matrix: that commutes with the
// row's adjacency, so each row follows from the two before it.
void solve_with_m4ri(BitMatrix& board) {
  const std::size_t n = board.cols();
  const BitVector leftover = detail::chase_leftover(board, BitVector(n));
  BitVector corner(n);
  corner.flip(0);
  detail::RowChaser from_corner(corner);
  for (std::size_t row = 0; row < n; ++row) from_corner.advance();
  BitMatrix system(n, n + 1);
  detail::RowChaser rows(from_corner.presses_vector());
  for (std::size_t row = 0; row < n; ++row) {
    std::ranges::copy(rows.presses(), system.row(row).begin());
    system.set(row, n, leftover.get(row));
    rows.advance(rows.presses());
  }
  const M4riMatrix reduced = to_m4ri(system);
  const rci_t rank = mzd_echelonize_m4ri(reduced.get(), 0, 0);
  BitVector top_row(n);
  for (rci_t row = rank; row-- > 0;) {
    const BitVector equation({mzd_row(reduced.get(), row), system.row_words()}, n);
    const bool wanted = mzd_read_bit(reduced.get(), row, static_cast<rci_t>(n)) != 0;
    top_row.set(detail::first_one(equation.words()), wanted != dot(equation, top_row));
  }
  require(!detail::chase_in_place(board, top_row).any(), "M4RI's top row clears the board");
}

struct StencilJob {
  const char* rule;
  Topology topology;
  Shape shape;

  Puzzle puzzle() const { return Puzzle(Grid{shape, Rule::named(rule), topology}); }
  std::string name(const char* question, Method method) const {
    return fmt::format("stencil/{}/{}-{}-{}/{}", question, rule, to_string(shape),
                       name_of(topology), name_of(method));
  }
};

void add_nullity(const StencilJob& job, Method method) {
  add(job.name("nullity", method),
      [=] { return seconds_of([&] { nullity(job.puzzle(), {method}, {1}); }); });
}

void add_solving(const StencilJob& job, Method method) {
  add(job.name("solve", method), [=] {
    const BitMatrix change = effect_of(job.puzzle(), random_matrix(job.shape.rows, job.shape.cols));
    return seconds_of([&] {
      require(Solver(job.puzzle(), method, {1}).solve(change, {1}).solvable, "it is solvable");
    });
  });
}

// The other rules: beside the plus rule's gcd, and beside chasing.
void add_stencils() {
  using enum Topology;
  add_nullity({"plus", grid, {100'000, 100'000}}, Method::gcd);
  for (const char* rule : {"neighbours", "diagonal", "king"}) {
    for (const Topology topology : {grid, cylinder, torus})
      add_nullity({rule, topology, {100'000, 100'000}}, Method::roots);
  }
  // A ring is hardest where it is odd.
  add_nullity({"diagonal", torus, {100'001, 100'001}}, Method::roots);
  add_nullity({"knight", grid, {64, 1'000'000'000'000'000'000}}, Method::strip);
  for (const Method method : {Method::polynomial, Method::chase}) {
    add_nullity({"knight", torus, {2'000, 2'000}}, method);
    add_solving({"diagonal", grid, {2'000, 2'000}}, method);
  }
  add_nullity({"knight", torus, {10'000, 10'000}}, Method::polynomial);
  add_solving({"diagonal", grid, {10'000, 10'000}}, Method::polynomial);
  add_solving({"knight", torus, {10'000, 10'000}}, Method::polynomial);
  add_solving({"knight", grid, {64, 10'000}}, Method::chase);
  for (const std::uint64_t length : {10'000, 100'000, 1'000'000})
    add_solving({"knight", grid, {64, length}}, Method::strip);
}

}  // namespace

void add_solve_benchmarks() {
  add_stencils();
  add_polynomial(100'000);
  add("solve/100000/memcpy", [] {
    Boards& b = boards(100'000);
    return seconds_of([&] { b.restore(); });
  });
  add_polynomial(16'384);
  add("solve/16384/m4ri", [] {
    Boards& b = boards(16'384);
    b.restore();
    return seconds_of([&] { solve_with_m4ri(b.work); });
  });
  add("solve/million/process", [] {
    const std::string path = scratch_path("boards.csv");
    [[maybe_unused]] static const double made =
        run_command({"generate", "5", "--count", "1e6", "-o", path});
    return run_command(
        {"solve", path, "--minimal", "-o", scratch_path("million.csv"), "--threads", "1"});
  });
}

}  // namespace lightsout::bench

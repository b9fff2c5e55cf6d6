// The distances of codes, on one thread. If LIGHTSOUT_DISTFIND names Qubitserf's program
// `distfind`, each runs beside it, with the better of its two methods. LIGHTSOUT_DIST_M4RI does the
// same for the program `dist_m4ri`, whose clusters need sparse checks.
#include <cstdlib>
#include <fstream>

#include <lightsout/gf2/linear.hpp>

#include "bench/harness.hpp"

namespace lightsout::bench {
namespace {

std::string written(const std::string& name, const BitMatrix& matrix) {
  std::string path = scratch_path(name);
  std::ofstream file(path);
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    for (std::size_t col = 0; col < matrix.cols(); ++col)
      file << (matrix.get(row, col) ? "1 " : "0 ");
    file << '\n';
  }
  return path;
}

std::string written_as_mtx(const std::string& name, const BitMatrix& matrix) {
  std::string path = scratch_path(name);
  std::ofstream file(path);
  file << "%%MatrixMarket matrix coordinate integer general\n"
       << matrix.rows() << ' ' << matrix.cols() << ' ' << matrix.count() << '\n';
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    for (std::size_t col = 0; col < matrix.cols(); ++col) {
      if (matrix.get(row, col)) file << row + 1 << ' ' << col + 1 << " 1\n";
    }
  }
  return path;
}

// Each block of 17 positions of a word turns into the next word's.
BitMatrix quasi_cyclic_checks() {
  constexpr std::size_t kTurns = 17;
  const BitMatrix words = random_matrix(2, 16 * kTurns);
  BitMatrix code(2 * kTurns, words.cols());
  for (std::size_t row = 0; row < code.rows(); ++row) {
    for (std::size_t col = 0; col < code.cols(); ++col)
      code.set(row, col, words.get(row / kTurns, col - col % kTurns + (col + row) % kTurns));
  }
  return kernel(code);
}

void add_code(const std::string& name, const BitMatrix& checks, const BitMatrix& stabilizers,
              const char* peer_method) {
  const std::string h = written(name + "-checks.txt", checks);
  const std::string g = written(name + "-stabilizers.txt", stabilizers);
  const auto ours =
      command({"minimal", "--matrix", h, "--quiet-patterns", "--stabilizers", g, "--threads", "1"});
  if (const char* peer = std::getenv("LIGHTSOUT_DIST_M4RI");
      peer != nullptr && stabilizers.count() > 0) {
    const std::vector<std::string> words = {
        peer,
        "method=2",
        "finH=" + written_as_mtx(name + "-checks.mtx", checks),
        "finG=" + written_as_mtx(name + "-stabilizers.mtx", stabilizers),
        "wmax=20",
        "smax=0",
        "threads=1",
        "debug=0"};
    add_pair("distance/" + name + "/dist-m4ri", ours, [words] { return run_program(words); });
  }
  const char* peer = std::getenv("LIGHTSOUT_DISTFIND");
  if (peer == nullptr) return add("distance/" + name, ours);
  add_pair("distance/" + name, ours, [=] {
    return run_program({peer, "--hx", h, "--hz", g, "--z", peer_method, "--cpu", "--threads", "1"});
  });
}

}  // namespace

void add_distance_benchmarks() {
  for (const std::size_t length : {100, 128})
    add_code("random-" + std::to_string(length), random_matrix(length / 2, length),
             BitMatrix(1, length), "--bz");
  add_code("quasi-cyclic-272", quasi_cyclic_checks(), BitMatrix(1, 272), "--bz");
  // The bicycle code of x^3 + y + y^2 and y^3 + x + x^2 on the 12x6 torus.
  constexpr std::size_t kCells = 72;
  BitMatrix checks(kCells, 2 * kCells);
  BitMatrix stabilizers(kCells, 2 * kCells);
  for (std::size_t cell = 0; cell < kCells; ++cell) {
    for (const auto& [half, x, y] :
         {std::tuple(0, 3, 0), {0, 0, 1}, {0, 0, 2}, {1, 0, 3}, {1, 1, 0}, {1, 2, 0}}) {
      const std::size_t other = (cell / 6 + x) % 12 * 6 + (cell + y) % 6;
      checks.set(cell, half * kCells + other);
      stabilizers.set(other, (1 - half) * kCells + cell);
    }
  }
  add_code("bicycle-144", checks, stabilizers, "--cc");
}

}  // namespace lightsout::bench

#include <array>

#include <lightsout/base/error.hpp>
#include <lightsout/gf2/linear.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random.hpp"
#include "tests/support/sets.hpp"

namespace lightsout::test {
namespace {

// Dense, of low rank, sparse, banded, or with whole stretches of columns repeated or empty.
BitMatrix awkward_matrix(Random& random, std::size_t rows, std::size_t cols) {
  const std::size_t kind = random.between(0, 4);
  if (kind == 0) return random.matrix(rows, cols);
  if (kind == 1) {
    const std::size_t rank = random.between(0, std::min(rows, cols));
    const BitMatrix left = random.matrix(rows, rank);
    return oracle::multiply(left, random.matrix(rank, cols));
  }
  BitMatrix a = random.matrix(rows, cols, kind == 2 ? 1 : 50);
  const std::size_t stretch = random.between(1, 600);
  for (std::size_t r = 0; r < rows; ++r) {
    for (std::size_t c = 0; c < cols; ++c) {
      if (kind == 3 && (r > c + stretch / 8 || c > r + stretch / 8)) a.set(r, c, false);
      if (kind == 4 && c / stretch % 2 == 1) a.set(r, c, stretch % 2 == 0 && a.get(r, c - stretch));
    }
  }
  return a;
}

bool leads_at(const BitMatrix& a, const std::vector<std::size_t>& pivots) {
  for (std::size_t r = 0; r < a.rows(); ++r) {
    const std::size_t lead = a.row_vector(r).to_string().find('1');
    if (lead != (r < pivots.size() ? pivots[r] : std::string::npos)) return false;
  }
  return true;
}

void check_elimination(const BitMatrix& a, int threads, bool native_only) {
  const oracle::Reduced expected = oracle::reduce(a);
  BitMatrix plain = a;
  REQUIRE(echelonize_plain(plain) == expected.pivots);
  REQUIRE(leads_at(plain, expected.pivots));
  echelonize_plain(plain, Echelon::reduced);
  REQUIRE(plain == expected.matrix);
  const auto check = [&] {
    BitMatrix reduced = a;
    REQUIRE(echelonize(reduced, Echelon::reduced, {threads}) == expected.pivots);
    REQUIRE(reduced == expected.matrix);
    BitMatrix stepped = a;
    REQUIRE(echelonize(stepped, Echelon::row, {threads}) == expected.pivots);
    REQUIRE(leads_at(stepped, expected.pivots));
    echelonize_plain(stepped, Echelon::reduced);
    REQUIRE(stepped == expected.matrix);
  };
  on_every_set(check, native_only);
}

}  // namespace

TEST_CASE("elimination matches the oracle around every word and line boundary") {
  constexpr std::array<std::size_t, 16> kSides = {0,   1,   2,   63,  64,  65,  127, 128,
                                                  129, 255, 256, 257, 511, 512, 513, 1025};
  Random random(6);
  for (int round = 0; round < rounds(6); ++round) {
    for (const std::size_t cols : kSides) {
      const std::size_t rows = round == 0 ? cols : kSides[random.between(0, kSides.size() - 1)];
      CAPTURE(round, rows, cols);
      check_elimination(awkward_matrix(random, rows, cols), 1 + round % 3, round > 1);
    }
  }
}

TEST_CASE("elimination matches the oracle on matrices of several panels and tiles") {
  Random random(7);
  for (int round = 0; round < rounds(3); ++round) {
    for (const auto& [rows, cols] : {std::pair(1600, 1700), {4300, 600}, {90, 17500}}) {
      CAPTURE(round, rows, cols);
      check_elimination(awkward_matrix(random, rows, cols), 1 + round % 3, true);
    }
  }
}

TEST_CASE("a panel that is eliminated during the last one's product gives the same form") {
  Random random(8);
  for (int round = 0; round < rounds(12); ++round) {
    CAPTURE(round);
    const std::size_t rows = random.between(600, 1300);
    BitMatrix expected = awkward_matrix(random, rows, random.between(2700, 4400));
    // A whole panel may then have no pivot.
    for (std::size_t row = 0; round % 3 == 0 && row < rows; ++row)
      std::ranges::fill(expected.row(row).subspan(8, 8), 0);
    BitMatrix a = expected;
    REQUIRE(echelonize(a, Echelon::reduced, {2}) == echelonize_plain(expected, Echelon::reduced));
    REQUIRE(a == expected);
  }
}

TEST_CASE("elimination reaches entries past the first 2^32") {
  constexpr std::size_t kCols = (std::size_t{1} << 31) + 70;
  BitMatrix a(3, kCols);
  for (const std::size_t r : {0, 1, 2}) a.flip(r, 5);
  a.flip(1, kCols - 2);
  a.flip(2, kCols - 2);
  a.flip(2, kCols - 1);
  CHECK(echelonize(a, Echelon::reduced) == std::vector<std::size_t>{5, kCols - 2, kCols - 1});
  CHECK(a.get(2, kCols - 1));
  CHECK(a.count() == 3);
}

TEST_CASE("elimination reports its progress and can be cancelled") {
  Random random(8);
  const BitMatrix a = random.matrix(1100, 1100);
  std::vector<double> shares;
  rank(a, {.progress = [&](double share) { return shares.push_back(share), true; }});
  CHECK(shares.size() > 1);
  CHECK(std::is_sorted(shares.begin(), shares.end()));
  CHECK_THROWS_AS(rank(a, {.progress = [](double) { return false; }}), Cancelled);
}

TEST_CASE("kernels are complete and reduced, and systems are solved exactly when they can be") {
  Random random(9);
  for (int round = 0; round < rounds(80); ++round) {
    const std::size_t most = round % 10 == 0 ? 700 : 140;
    const std::size_t rows = round == 1 ? 0 : random.between(0, most);
    const std::size_t cols = round == 2 ? 0 : random.between(0, most);
    CAPTURE(round, rows, cols);
    const BitMatrix a = awkward_matrix(random, rows, cols);
    const BitMatrix basis = kernel(a);
    REQUIRE(basis.rows() == oracle::nullity(a));
    REQUIRE(oracle::multiply(a, oracle::transpose(basis)).count() == 0);
    REQUIRE(oracle::reduce(basis).matrix == basis);
    REQUIRE(oracle::reduce(basis).pivots.size() == basis.rows());
    const BitMatrix left = left_kernel(a);
    REQUIRE(left.rows() == rows - (cols - basis.rows()));
    REQUIRE(oracle::multiply(left, a).count() == 0);

    const BitMatrix b =
        random.chance(50) ? oracle::multiply(a, random.matrix(cols, 3)) : random.matrix(rows, 3);
    const std::optional<BitMatrix> x = solve(a, b);
    REQUIRE(x.has_value() == (oracle::multiply(left, b).count() == 0));
    if (x) REQUIRE(oracle::multiply(a, *x) == b);
  }
}

TEST_CASE("a square matrix has an inverse unless it is singular") {
  const BitMatrix a = BitMatrix::from_strings({"110", "011", "001"});
  CHECK(inverse(a).value().to_string() == "111/011/001");
  CHECK(solve(a, BitVector::from_string("001")).value().to_string() == "111");
  CHECK(!inverse(BitMatrix::from_strings({"11", "11"})));
  CHECK_THROWS_AS(inverse(BitMatrix(2, 3)), InputError);
  CHECK_THROWS_AS(solve(a, BitVector(2)), InputError);
}

}  // namespace lightsout::test

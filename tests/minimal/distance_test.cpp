// The lightest vector other than zero, and the tables of the search by information sets.
#include <algorithm>

#include <lightsout/count/weights.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/minimal/detail/cluster_search.hpp>
#include <lightsout/minimal/detail/level_sums.hpp>
#include <lightsout/minimal/detail/set_search.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/codes.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {
namespace {

TEST_CASE("every search finds the lightest vectors other than zero") {
  Random random(1);
  for (int round = 0; round < rounds(60); ++round) {
    const std::size_t cols = random.between(2, round % 2 == 0 ? 26 : 90);
    BitMatrix basis =
        kernel(random.matrix(cols - random.between(1, std::min<std::size_t>(cols, 13)), cols,
                             random.chance(50) ? 50 : 15));
    if (basis.rows() > 16) continue;
    const std::vector<std::uint64_t> counts =
        weight_distribution(basis, BitVector(cols), Search::gray);
    const auto first = std::find_if(counts.begin() + 1, counts.end(), std::identity());
    for (const Search search :
         {Search::automatic, Search::gray, Search::walsh, Search::split, Search::sets}) {
      for (const std::size_t keep : {1, 100'000}) {
        CAPTURE(round, name_of(search), keep);
        const Minimum found = LeastWeight(basis, {search, keep}).find_nonzero();
        REQUIRE((found.proven && found.vectors[0].count() == found.weight));
        REQUIRE(found.weight == static_cast<std::uint64_t>(first - counts.begin()));
        REQUIRE(found.vectors.size() == std::min<std::uint64_t>(keep, *first));
      }
    }
  }
}

TEST_CASE("clusters and sets find the distance that trying every word does") {
  Random random(3);
  for (int round = 0; round < rounds(200); ++round) {
    std::vector<std::array<std::size_t, 3>> terms(random.between(3, 7));
    for (std::size_t i = 0; i < terms.size(); ++i)
      terms[i] = {i % 2, random.between(0, 3), random.between(0, 6)};
    const std::size_t rows = random.between(1, 3);
    auto [checks, stabilizers] = bicycle(rows, random.between(2, 12 / rows), terms);
    if (round % 4 == 0) checks = random.matrix(checks.rows(), checks.cols(), 20);
    if (round % 2 == 0) stabilizers = BitMatrix(0, checks.cols());
    const BitMatrix basis = kernel(checks);
    if (basis.rows() > 15) continue;
    const BitMatrix dual = kernel(stabilizers);
    BitVector word(checks.cols());
    std::optional<BitVector> heaviest;
    std::size_t least = SIZE_MAX;
    for (Word step = 1; step >> basis.rows() == 0; ++step) {
      word ^= basis.row_vector(std::countr_zero(step));
      if ((word.count() >= least && word.count() <= heaviest->count()) ||
          !multiply(dual, word).any())
        continue;
      least = std::min<std::size_t>(least, word.count());
      if (!heaviest || word.count() > heaviest->count()) heaviest = word;
    }
    CAPTURE(round);
    const Distance whole = distance_of(checks, stabilizers);
    REQUIRE(whole.dimension == basis.rows() - rank(stabilizers));
    REQUIRE((whole.lightest ? whole.lightest->weight : SIZE_MAX) == least);
    if (!heaviest) continue;
    const BitMatrix skipped = kernel(dual);
    for (const detail::Orbits& orbits :
         {detail::orbits_under(detail::rotations_of(basis, skipped), checks.cols()),
          detail::orbits_under({}, checks.cols())}) {
      for (const bool by_sets : {false, true}) {
        detail::Record record(*heaviest, 1, &basis, &skipped);
        const BitVector zero(checks.cols());
        detail::SetSearch sets(basis, zero, false, record, orbits);
        REQUIRE((by_sets
                     ? sets.run(1e9, 1e9, {})
                     : detail::ClusterSearch(checks, orbits, sets.is_even(), record).run(1e9, {})));
        const BitVector found = std::move(record).take()[0];
        REQUIRE((found.count() == least && !multiply(checks, found).any() &&
                 multiply(dual, found).any()));
      }
    }
  }
}

TEST_CASE("a transform that is folded by a rotation finds the distance of the whole one") {
  Random random(4);
  Thinning thinning(2);
  for (const std::size_t order : {2, 7, 9, 13, 14}) {
    if (thinning.skips()) continue;
    const std::size_t blocks = (25 + order) / order;
    const detail::Rotation rotation{order, 1};
    BitMatrix basis(blocks * order, 4 * blocks * order);
    for (std::size_t row = 0; row < basis.rows(); ++row)
      basis.set_row(row, row % order == 0 ? random.vector(basis.cols())
                                          : rotation(basis.row_vector(row - 1)));
    CAPTURE(order);
    const Minimum folded = LeastWeight(basis, {Search::walsh}).find_nonzero();
    CHECK(folded.vectors == LeastWeight(basis, {Search::walsh, 1, false}).find_nonzero().vectors);
    CHECK((folded.proven && !multiply(kernel(basis), folded.vectors[0]).any()));
  }
}

TEST_CASE("the bicycle codes of Bravyi and others have their published distances") {
  for (const std::size_t rows : {6, 12}) {
    const auto [checks, stabilizers] = published_bicycle(rows);
    for (const bool use_symmetry : {true, false}) {
      const auto [dimension, lightest] =
          distance_of(checks, stabilizers, {.use_symmetry = use_symmetry});
      CHECK((dimension == 12 && lightest->proven && lightest->weight == rows));
    }
    CHECK_THROWS_WITH(distance_of(checks, checks), mentions("no CSS code"));
  }
}

TEST_CASE("the tables of a level give the light sums that trying them all does") {
  Random random(2);
  for (int round = 0; round < rounds(80); ++round) {
    const std::size_t rows = random.between(6, 12);
    const std::size_t others = random.between(8, 100);
    const std::size_t level = random.between(2, 6);
    BitMatrix matrix = random.matrix(rows + 1, rows + others, random.chance(50) ? 50 : 4);
    BitVector outside(rows + others, true);
    for (std::size_t col = 0; col < rows; ++col) {
      outside.flip(col);
      for (std::size_t row = 0; row <= rows; ++row) matrix.set(row, col, row == col);
    }
    const BitVector base = matrix.row_vector(rows);
    detail::Record expected(BitVector(rows + others, true), 1000);
    for (Word picks = 0; picks >> rows == 0; ++picks) {
      if (std::cmp_equal(std::popcount(picks), level))
        expected.offer(detail::vector_at(picks, matrix, base));
    }
    const std::size_t radius = expected.weight() - level;
    if (radius > 28) continue;
    const std::size_t bits = random.between(0, 6);
    const detail::LevelPlan plan{0, random.between(1, std::min<std::size_t>(level - 1, 4)),
                                 bits > 0 ? radius + 1 : 1, bits};
    const detail::LevelSums sums(matrix, base, outside,
                                 {rows, level, matrix.row_words(), others, radius}, plan, {});
    detail::Record found(BitVector(rows + others, true), 1000);
    for (std::size_t row = 0; row + level <= rows; ++row) sums.offer(row, found, {});
    const bool agree = std::move(found).take() == std::move(expected).take();
    REQUIRE(agree);
  }
}

}  // namespace
}  // namespace lightsout::test

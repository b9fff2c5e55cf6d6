// A small puzzle's worst case comes from a search of its states, so the methods for large ones are
// tested here by themselves.
#include <algorithm>

#include <lightsout/gf2/linear.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/worst/detail/board_search.hpp>
#include <lightsout/worst/detail/bound_search.hpp>
#include <lightsout/worst/detail/depths.hpp>
#include <lightsout/worst/detail/interval_search.hpp>
#include <lightsout/worst/detail/types.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/distances.hpp"
#include "tests/support/puzzles.hpp"

namespace lightsout::test {
namespace {

using detail::Balances;
using detail::Component;
using Kind = detail::SearchOutcome::Kind;

// The quiet patterns of a small puzzle, or random rows with some columns repeated.
BitMatrix random_basis(Random& random) {
  BitMatrix rows = random.matrix(random.between(1, 8), random.between(8, 16),
                                 20 * static_cast<unsigned>(random.between(1, 3)));
  for (std::size_t repeats = random.between(0, 6); repeats > 0; --repeats) {
    const std::size_t to = random.between(0, rows.cols() - 1);
    for (std::size_t row = 0; row < rows.rows(); ++row) rows.set(row, to, rows.get(row, to / 2));
  }
  if (const Specimen specimen = random_specimen(random, 4);
      specimen.puzzle.buttons() <= 16 && oracle::nullity(specimen.matrix) > 0 && random.chance(50))
    return quiet_patterns(specimen.puzzle);
  BitMatrix basis(echelonize(rows, Echelon::reduced).size(), rows.cols());
  for (std::size_t i = 0; i < basis.rows(); ++i) basis.set_row(i, rows.row_vector(i));
  return basis;
}

std::vector<Component> components_of(const BitMatrix& basis) {
  return detail::components_of(detail::ColumnTypes::of(basis, {}), {});
}

std::vector<int> scores_by_definition(const detail::TypeCounts& set, const Balances& balances) {
  std::vector<int> scores(std::size_t{1} << set.dimension);
  for (Word picks = 0; picks < scores.size(); ++picks) {
    for (std::size_t i = 0; i < set.size(); ++i)
      scores[picks] += std::popcount(set.types[i] & picks) % 2 == 0 ? balances[i] : -balances[i];
  }
  return scores;
}

int peak_by_definition(const detail::TypeCounts& set, const Balances& balances) {
  for (std::size_t i = 0; i < set.size(); ++i) {
    REQUIRE(static_cast<std::uint64_t>(std::abs(balances[i])) <= set.counts[i]);
    REQUIRE((set.counts[i] + balances[i]) % 2 == 0);
  }
  return std::ranges::max(scores_by_definition(set, balances));
}

// The types of the 9x9 grid, whose lowest peak is 8.
detail::CappedTypes nine_by_nine(int cap) {
  detail::TypeCounts set = components_of(quiet_patterns(Puzzle(Grid{{9, 9}})))[0].in_words();
  detail::Random random(0, 0);
  detail::gather_densely(set, 0, 8, 8, 2, random);
  return {detail::between_levels(set, 0, 8), std::vector(9, cap)};
}

}  // namespace

TEST_CASE("the searches by types meet at the covering radius") {
  Random random(1611);
  for (int round = 0; round < rounds(300); ++round) {
    const BitMatrix basis = random_basis(random);
    CAPTURE(basis.to_string());
    std::uint64_t radius = detail::ColumnTypes::of(basis, {}).zeros;
    for (const Component& component : components_of(basis)) {
      detail::BoundSearch bounds(component.in_words());
      const std::optional<Balances> found = bounds.improve(100, 1 << 22, {1});
      REQUIRE(found);
      REQUIRE(peak_by_definition(component.in_words(), *found) == bounds.bound());
      radius += (component.positions() - bounds.bound()) / 2;

      detail::PeakProof proof = bounds.proof();
      REQUIRE(detail::confirms_proof(component, proof, {}));
      ++proof.bounds[0];
      REQUIRE(!detail::confirms_proof(component, proof, {}));

      detail::BoardSearch boards(component);
      boards.improve(bounds.bound(), 1 << 20, {}, {1});
      REQUIRE(peak_by_definition(component.in_words(), boards.best()) == boards.peak());
      REQUIRE(boards.peak() <= bounds.bound() + 2);
    }
    REQUIRE(radius == static_cast<std::uint64_t>(std::ranges::max(oracle::least_weights(basis))));
  }
}

TEST_CASE("a search with a cap for each score agrees with trying all balances") {
  Random random(1613);
  int possible = 0;
  for (int round = 0; round < rounds(400); ++round) {
    detail::TypeCounts set{static_cast<unsigned>(random.between(1, 4))};
    const std::size_t size = std::size_t{1} << set.dimension;
    for (Word type = 1; type < size && set.size() < 7; ++type) {
      if (set.size() == 0 || random.chance(60)) set.add(type, random.between(1, 3));
    }
    // The caps ignore some bits, so that they have symmetries.
    const Word seen = random.word();
    std::vector<int> caps(size);
    for (Word picks = 0; picks < size; ++picks)
      caps[picks] =
          (picks & seen) == picks ? static_cast<int>(random.between(0, 8)) - 1 : caps[picks & seen];
    const auto fits = [&](const Balances& balances) {
      return std::ranges::equal(scores_by_definition(set, balances), caps, std::less_equal());
    };
    bool exists = false;
    Balances balances(set.counts.begin(), set.counts.end());
    for (std::size_t i = 0; i < set.size() && !exists;) {
      exists = fits(balances);
      for (i = 0; i < set.size() && (balances[i] -= 2) < -static_cast<int>(set.counts[i]); ++i)
        balances[i] = static_cast<int>(set.counts[i]);
    }
    const detail::SearchOutcome outcome =
        detail::IntervalSearch(set, caps, {}).run({}, [] { return UINT64_MAX; });
    REQUIRE(outcome.kind == (exists ? Kind::found : Kind::none_exist));
    REQUIRE((!exists || fits(outcome.balances)));
    possible += exists ? 1 : 0;
  }
  CHECK(possible > rounds(80));
  CHECK(possible < rounds(320));
}

TEST_CASE("a proof about other types is not confirmed") {
  const Component component = components_of(quiet_patterns(Puzzle(Grid{{4, 4}})))[0];
  detail::PeakProof proof{component.in_words(), std::vector(5, 0)};
  CHECK(detail::confirms_proof(component, proof, {}));
  std::swap(proof.set.types[0], proof.set.types[1]);
  CHECK(!detail::confirms_proof(component, proof, {}));
}

TEST_CASE("a search in pieces ends as the whole search does") {
  for (const int cap : {6, 8}) {
    const detail::CappedTypes problem = nine_by_nine(cap);
    const detail::SearchOutcome whole =
        detail::IntervalSearch(problem, {}).run({}, [] { return UINT64_MAX; });
    CHECK(whole.kind == (cap == 8 ? Kind::found : Kind::none_exist));
    for (const int threads : {1, 3}) {
      const detail::SearchOutcome pieces =
          detail::search_in_pieces(problem, Word{1} << 32, {threads});
      CHECK(pieces.kind == whole.kind);
      CHECK(pieces.balances == whole.balances);
    }
    CHECK(detail::search_in_pieces(problem, whole.work / 2, {}).kind == Kind::gave_up);
  }
}

TEST_CASE("counting by types gives the depths of a search of all vectors") {
  Random random(1612);
  for (int round = 0; round < rounds(200); ++round) {
    const BitMatrix basis = random_basis(random);
    CAPTURE(basis.to_string());
    const std::vector<int> weights = oracle::least_weights(basis);
    std::vector<std::string> expected;
    for (int weight = 0; weight <= std::ranges::max(weights); ++weight)
      expected.push_back(std::to_string(std::ranges::count(weights, weight) >> basis.rows()));
    REQUIRE(detail::DepthsByTypes(basis, {}).count(random.chance(50), {1}) == expected);
  }
}

TEST_CASE("counting by types goes past 64 bits") {
  // The cosets of the vector of 70 ones: C(70, k) of each weight, and half as many at 35.
  BitMatrix basis(1, 70);
  basis.set_row(0, BitVector(70, true));
  const std::vector<std::string> counts = detail::DepthsByTypes(basis, {}).count(false, {});
  REQUIRE(counts.size() == 36);
  CHECK(counts[34] == "109069992321755544170");
  CHECK(counts[35] == "56093138908331422716");
}

}  // namespace lightsout::test

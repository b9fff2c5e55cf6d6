#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/minimal/detail/orbits.hpp>
#include <lightsout/minimal/detail/zero_sums.hpp>
#include <lightsout/minimal/least_weight.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"
#include "tests/support/sets.hpp"

namespace lightsout::test {
namespace {

// Four interleaved classes, each of which sees a subspace of its own, of about half the dimensions.
BitMatrix splitting_basis(Random& random, std::size_t dimension, std::size_t class_size) {
  BitMatrix basis(dimension, 4 * class_size);
  for (std::size_t c = 0; c < 4; ++c) {
    const std::size_t seen = dimension / 2 - 2 + random.between(0, 3);
    const BitMatrix part =
        multiply(random.matrix(dimension, seen), random.matrix(seen, class_size));
    for (std::size_t row = 0; row < dimension; ++row) {
      for (std::size_t at = 0; at < class_size; ++at) basis.set(row, 4 * at + c, part.get(row, at));
    }
  }
  return basis;
}

// Holds nothing, but says that the jobs whose names have `begun` in them are.
class JobLog : public Checkpoint {
 public:
  explicit JobLog(std::string begun = "?") : begun_(std::move(begun)) {}

  bool has_begun(const std::string& job, std::uint64_t pieces) override {
    asked.emplace(job, pieces);
    return job.find(begun_) != std::string::npos;
  }

  void complete(const detail::PieceJob& job, const Context& context) override {
    done.emplace(job.name, job.count);
    detail::run_pieces(job, context);
  }

  std::set<std::pair<std::string, std::uint64_t>> asked;
  std::set<std::pair<std::string, std::uint64_t>> done;

 private:
  std::string begun_;
};

// Where pieces may run together, it runs them all so, or else `only` some, one at a time.
class PieceByPiece : public Checkpoint {
 public:
  bool has_begun(const std::string& /*job*/, std::uint64_t /*pieces*/) override { return false; }

  void complete(const detail::PieceJob& job, const Context& context) override {
    if (job.work.together(0) == 1) return detail::run_pieces(job, context);
    for (std::uint64_t first = 0; !only && first < job.count; first += job.work.together(first)) {
      for (const auto& [piece, findings] :
           job.work.run(first, first + job.work.together(first), context))
        with_findings.push_back(piece);
    }
    for (const std::uint64_t piece : only.value_or(std::vector<std::uint64_t>()))
      job.work.run(piece, piece + 1, context);
  }

  std::optional<std::vector<std::uint64_t>> only;
  std::vector<std::uint64_t> with_findings;
};

}  // namespace

TEST_CASE("the zero sums of three lists are those that trying every pair finds") {
  using Triple = std::array<std::size_t, 3>;
  Random random(40);
  std::size_t total = 0;
  for (int round = 0; round < rounds(16); ++round) {
    // Small dimensions repeat keys, and long lists have several buckets.
    const bool is_long = round % 4 == 0;
    const std::size_t dimension = is_long ? random.between(24, 40) : random.between(4, 30);
    const detail::LinearMap<Word> key_of(
        dimension, [&](std::size_t /*bit*/) { return random.word() >> (64 - detail::kKeyBits); });
    const auto draw = [&](std::size_t count) {
      std::vector<detail::Scored> entries(count);
      for (detail::Scored& entry : entries) entry.point = random.word() >> (64 - dimension);
      return entries;
    };
    const auto leaders = draw(random.between(1, is_long ? 150 : 40));
    const auto seconds = draw(is_long ? 9'000 : random.between(1, 200));
    auto thirds = draw(is_long ? 20'000 : random.between(1, 200));
    for (std::size_t i = 0; i < thirds.size(); i += 7)
      thirds[i].point =
          leaders[i % leaders.size()].point ^ seconds[random.word() % seconds.size()].point;
    const std::size_t begin = random.between(0, seconds.size() / 20);
    const std::size_t end = thirds.size() - random.between(0, thirds.size() / 3);

    std::multimap<Word, std::size_t> by_key;
    for (std::size_t k = 0; k < end; ++k) by_key.emplace(key_of(thirds[k].point), k);
    std::vector<Word> firsts(leaders.size());
    std::vector<Triple> expected;
    for (std::size_t i = 0; i < leaders.size(); ++i) firsts[i] = key_of(leaders[i].point);
    for (std::size_t j = begin; j < seconds.size(); ++j) {
      const Word second = key_of(seconds[j].point);
      for (std::size_t i = 0; i < firsts.size(); ++i) {
        const Word sum = firsts[i] ^ second;
        for (auto at = by_key.lower_bound(sum); at != by_key.end() && at->first == sum; ++at)
          expected.push_back({i, j, at->second});
      }
    }
    std::ranges::sort(expected);
    total += expected.size();
    const detail::KeyList second_keys(seconds, key_of);
    const detail::KeyList third_keys(thirds, key_of);
    CAPTURE(round, dimension);
    on_every_set([&] {
      std::vector<Triple> found;
      detail::find_zero_sums(firsts, {second_keys, begin, seconds.size()}, {third_keys, 0, end},
                             dimension,
                             [&](std::size_t i, std::size_t j, std::size_t k) {
                               found.push_back({i, j, k});
                             },
                             {});
      std::ranges::sort(found);
      REQUIRE((found == expected));
    });
  }
  CHECK(total > 1'000);
}

// Long classes make a pair dear to score, so most pairs go by their zero sums.
TEST_CASE("the split finds what the transform does, whatever its classes see") {
  Random random(41);
  for (int round = 0; round < rounds(12); ++round) {
    const BitMatrix basis =
        splitting_basis(random, random.between(18, 22), round % 3 == 0 ? 30 : 2'000);
    const LeastWeight whole(basis, {Search::walsh, 20});
    for (const std::size_t length : {0, 64, 256}) {
      const LeastWeight split(basis, {Search::split, 20, true, length});
      for (int board = 0; board < 4; ++board) {
        CAPTURE(round, length, board);
        const BitVector member = random.vector(basis.cols());
        REQUIRE((split.find(member, {1}).vectors == whole.find(member, {1}).vectors));
      }
    }
  }
}

TEST_CASE("pieces that run together leave their findings with the piece that has them alone") {
  Random random(43);
  for (int round = 0; round < rounds(4); ++round) {
    const BitMatrix basis = splitting_basis(random, 48, 300);
    const LeastWeight split(basis, {Search::split, 1, true, 20'000});
    const BitVector member = random.vector(basis.cols());
    PieceByPiece pieces;
    const Context context{.threads = 1, .checkpoint = &pieces};
    const Minimum expected = split.find(member, context);
    REQUIRE(!pieces.with_findings.empty());
    pieces.only = pieces.with_findings;
    CHECK((split.find(member, context).vectors == expected.vectors));
  }
}

TEST_CASE("a search goes on with the jobs that a checkpoint has begun") {
  Random random(42);
  const auto run_both = [](const std::string& begun, const auto& find) {
    JobLog fresh;
    JobLog resumed(begun);
    const Minimum expected = find(fresh);
    CHECK((expected.proven && find(resumed).vectors == expected.vectors));
    REQUIRE(fresh.asked.size() == 1);
    CHECK(!fresh.done.contains(*fresh.asked.begin()));
    CHECK(resumed.done.contains(*fresh.asked.begin()));
  };
  SECTION("the whole transform, for the distance of a quasi-cyclic code") {
    const detail::Rotation rotation{14, 1};
    BitMatrix basis(28, 112);
    for (std::size_t row = 0; row < basis.rows(); ++row)
      basis.set_row(row, row % 14 == 0 ? random.vector(112) : rotation(basis.row_vector(row - 1)));
    run_both("walsh", [&](JobLog& log) {
      return LeastWeight(basis, {Search::walsh}).find_nonzero({.checkpoint = &log});
    });
  }
  SECTION("the leaders that a split with short lists leaves") {
    const BitMatrix basis = splitting_basis(random, 48, 300);
    const LeastWeight split(basis, {Search::split, 1, true, 3'000});
    const BitVector member = random.vector(basis.cols());
    run_both("rest", [&](JobLog& log) {
      return split.find(member, {.threads = 1, .memory = 2'000'000, .checkpoint = &log});
    });
  }
}

}  // namespace lightsout::test

#include <lightsout/base/error.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/questions/states.hpp>

#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"
#include "tests/support/sets.hpp"

namespace lightsout::test {
namespace {

std::uint64_t nullity_by(Method method, const Shape& shape, Topology topology = Topology::grid) {
  return nullity(Puzzle(Grid{shape, {}, topology}), {method}, {1});
}

void check_table(const SizeRange& sizes, Topology topology, Method other) {
  const NullityTable table(sizes, topology);
  std::vector<std::uint64_t> values(sizes.count());
  const std::size_t cut = values.size() / 3;
  table.fill(0, std::span(values).first(cut));
  table.fill(cut, std::span(values).subspan(cut));
  for (std::uint64_t i = 0; i < sizes.count(); ++i) {
    INFO(to_string(sizes.at(i)) << " " << name_of(topology));
    REQUIRE(values[i] == nullity_by(other, sizes.at(i), topology));
  }
}

SizeRange squares(std::uint64_t first, std::uint64_t last) {
  return {{first, last}, {first, last}, {}, 1};
}

}  // namespace

TEST_CASE("a sieved table of squares matches the gcd") {
  check_table(squares(1, is_brief() ? 4'000 : 20'000), Topology::grid, Method::gcd);
  check_table(squares(1, 5'000), Topology::torus, Method::gcd);
  check_table(squares(131'000, 131'100), Topology::grid, Method::gcd);
  on_every_set([] { check_table(squares(2'900, 3'300), Topology::grid, Method::gcd); });
}

TEST_CASE("a sieved table of rectangles matches chasing and the gcd") {
  for (const Topology topology : {Topology::grid, Topology::cylinder, Topology::torus}) {
    check_table({{is_brief() ? 64U : 1U, 66}, {1, 66}, {}, 2}, topology, Method::chase);
    check_table({{is_brief() ? 255U : 250U, is_brief() ? 256U : 260U}, {1, 1'100}, {}, 2}, topology,
                Method::gcd);
    check_table({{300, is_brief() ? 320U : 700U}, {kMaxSide - 5, kMaxSide}, {}, 2}, topology,
                Method::gcd);
  }
}

TEST_CASE("the sieve on one size matches its table and the gcd") {
  const NullityTable table(squares(1, 300'000), Topology::grid);
  Random random(17);
  for (int round = 0; round < rounds(3'000); ++round) {
    const std::uint64_t n = random.between(1, 300'000);
    CAPTURE(n);
    REQUIRE(nullity_by(Method::sieve, {n, n}) == table.at(n - 1));
    if (round % 30 == 0) REQUIRE(nullity_by(Method::gcd, {n, n}) == table.at(n - 1));
  }
}

TEST_CASE("the sieve matches the gcd far out, where a period's odd part is small") {
  for (const std::uint64_t odd : {3, 5, 31, 99, 171, 5'461, 28'197, 65'535, 85'489}) {
    const std::uint64_t period = odd << 45;
    CAPTURE(odd);
    CHECK(nullity_by(Method::sieve, {period - 1, period - 1}) ==
          nullity_by(Method::gcd, {period - 1, period - 1}));
    CHECK(nullity_by(Method::sieve, {period, period}, Topology::torus) ==
          nullity_by(Method::gcd, {period, period}, Topology::torus));
    CHECK(nullity_by(Method::sieve, {2 * odd - 1, period - 1}) ==
          nullity_by(Method::gcd, {2 * odd - 1, period - 1}));
  }
}

TEST_CASE("the closed form reaches the largest sizes") {
  // Weil's bound puts the nullity at period 2^r +- 1 within 2^(r/2) + 4 of 2^(r-1).
  for (const std::uint64_t n : {kMaxSide - 2, kMaxSide}) {
    const std::uint64_t value = nullity_by(Method::sieve, {n, n});
    CHECK(value >= kMaxSide / 2 - (1U << 31) - 4);
    CHECK(value <= kMaxSide / 2 + (1U << 31) + 4);
  }
}

TEST_CASE("primitive squares are the singular ones that no smaller period explains") {
  constexpr std::uint64_t kMost = 9'000;
  for (const Topology topology : {Topology::grid, Topology::torus}) {
    const std::uint64_t extra = topology == Topology::grid ? 1 : 0;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> expected;
    for (std::uint64_t n = 1; n <= kMost; ++n) {
      const std::uint64_t value = nullity_by(Method::gcd, {n, n}, topology);
      bool explained = false;
      for (const auto& earlier : expected) explained |= (n + extra) % (earlier.first + extra) == 0;
      if (value > 0 && !explained) expected.emplace_back(n, value);
    }
    std::vector<std::pair<std::uint64_t, std::uint64_t>> found;
    for (const auto& [side, value] : primitive_squares(kMost, topology))
      found.emplace_back(side, value);
    CHECK(found == expected);
  }
}

TEST_CASE("the sieve refuses what is out of its reach") {
  const std::uint64_t n = (kMaxSide / 2 + 1) / 3 - 1;
  CHECK_THROWS_WITH(nullity_by(Method::sieve, {n, n}),
                    mentions("divisor 768614336404564651 needs"));
  CHECK_THROWS_AS(NullityTable(squares(1, kMaxSide), Topology::grid), LimitError);
  CHECK_THROWS_AS(NullityTable(squares(1, 100), Topology::cylinder), InputError);
  SizeRange family = squares(1, 100);
  family.family = std::make_shared<SizeFamily>();
  CHECK_THROWS_WITH(NullityTable(family, Topology::grid), mentions("whole ranges"));
  CHECK_THROWS_AS(NullityTable(squares(1, 100), Topology::grid).at(100), InputError);
  CHECK_THROWS_AS(NullityTable(squares(1, 1'000'000), Topology::grid,
                               {.progress = [](double share) { return share < 0.1; }}),
                  Cancelled);
}

}  // namespace lightsout::test

#include <lightsout/modular/determinant.hpp>
#include <lightsout/modular/flint/spectrum.hpp>
#include <lightsout/modular/nullity.hpp>
#include <lightsout/questions/detail/nullity_finder.hpp>
#include <lightsout/questions/states.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {
namespace {

Puzzle square_puzzle(std::uint64_t side) { return Puzzle(Grid{{side, side}}); }

}  // namespace

TEST_CASE("mod K, the polynomials agree with elimination on paths and rings") {
  detail::NullityFinder finder(210);
  for (const Topology topology : {Topology::grid, Topology::cylinder, Topology::torus}) {
    for (const std::string rule : {"plus", "neighbours"}) {
      for (std::uint64_t rows = 1; rows <= 15; ++rows) {
        for (std::uint64_t cols = 1; cols <= 15; ++cols) {
          INFO(rows << "x" << cols << " " << name_of(topology) << " " << rule);
          const Puzzle puzzle(Grid{{rows, cols}, Rule::named(rule), topology});
          REQUIRE(finder.find(Puzzle(puzzle), {Method::gcd}, {}) ==
                  finder.find(Puzzle(puzzle), {Method::chase}, {}));
          if (rows * cols > 50) continue;
          REQUIRE(modular::determinant(puzzle, {}, {Method::gcd}) ==
                  modular::determinant(puzzle, {}, {Method::dense}));
        }
      }
    }
  }
}

TEST_CASE("mod p, the sieve agrees with a gcd for each size") {
  for (const Residue prime : {3U, 5U, 7U, 11U, 13U, 101U, 4'294'967'291U}) {
    detail::NullityFinder finder(prime);
    for (std::uint64_t side = 1; side <= static_cast<std::uint64_t>(rounds(prime < 10 ? 420 : 150));
         ++side) {
      INFO(side << " mod " << prime);
      REQUIRE(finder.find(square_puzzle(side), {Method::sieve}, {}) ==
              finder.find(square_puzzle(side), {Method::gcd}, {}));
    }
  }
}

TEST_CASE("mod p, fingerprints rule out no order that has a point, and most that have none") {
  for (const Residue prime : {3U, 5U, 7U}) {
    const modular::Ring field(prime);
    std::map<std::uint64_t, std::uint64_t> counts;
    int with_points = 0;
    int without = 0;
    int let_through = 0;
    for (std::uint64_t order = 3; order <= static_cast<std::uint64_t>(rounds(2500)); ++order) {
      const auto orders = order % prime != 0 ? modular::surviving_orders(order, prime)
                                             : std::vector<std::uint64_t>();
      if (orders.empty() || orders.back() != order) continue;
      std::uint64_t count = modular::points_by_gcd(order, field, {});
      for (const std::uint64_t divisor : orders) count -= counts[divisor];
      counts[order] = count;
      if (order < 20) continue;
      INFO(order << " mod " << prime);
      const bool matches = modular::fingerprints_match(order, field, {});
      REQUIRE((matches || count == 0));
      ++(count > 0 ? with_points : without);
      let_through += matches && count == 0 ? 1 : 0;
    }
    CHECK(with_points > 5);
    CHECK(10 * let_through < without);
  }
}

TEST_CASE("mod p, a long strip has the nullity of a short one with the same period") {
  // Mod 3, a path of 4 cells splits over GF(9), where every root of unity's order divides 720.
  const auto strip = [](std::uint64_t cols, Method method) {
    return nullity(Game(Puzzle(Grid{{4, cols}}), 3), {method});
  };
  for (const std::uint64_t cols : {4, 9, 10, 19, 39})
    CHECK(strip(cols + 720 * 1'000'000'000'000'000ULL, Method::gcd) == strip(cols, Method::chase));
}

}  // namespace lightsout::test

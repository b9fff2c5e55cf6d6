#include <lightsout/modular/determinant.hpp>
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

TEST_CASE("mod p, a table and its primitive sides are those of a gcd for each size") {
  for (const Residue prime : {3U, 5U, 7U, 11U, 19U}) {
    const auto most = static_cast<std::uint64_t>(rounds(prime < 10 ? 800 : 400));
    detail::NullityFinder finder(prime);
    const NullityTable table({{1, most}, {1, most}, {}, 1}, Topology::grid, {},
                             finder.sieve_prime());
    const std::vector<SingularSquare> found =
        primitive_squares(most, Topology::grid, {}, finder.sieve_prime());
    std::size_t primitives = 0;
    for (std::uint64_t side = 1; side <= most; ++side) {
      INFO(side << " mod " << prime);
      const std::uint64_t expected = finder.find(square_puzzle(side), {Method::gcd}, {}).generators;
      REQUIRE(table.at(side - 1) == expected);
      const auto divides = [&](const SingularSquare& known) {
        return (side + 1) % (known.side + 1) == 0;
      };
      if (expected == 0 || std::ranges::any_of(std::span(found).first(primitives), divides))
        continue;
      REQUIRE((found.at(primitives).side == side && found[primitives].nullity == expected));
      ++primitives;
    }
    CHECK(primitives == found.size());
  }
}

TEST_CASE("mod p, a ratio counts the points that the whole gcd does") {
  for (const Residue prime : {3U, 5U, 7U}) {
    int with_points = 0;
    for (const detail::Order& k : detail::surviving_orders(rounds(4000), prime, {})) {
      const detail::Ratio ratio = detail::small_ratio(k, prime);
      if (k.value % 2 == 1 || ratio.a == k.value - 2) continue;
      INFO(k.value << " mod " << prime);
      const std::uint64_t expected = modular::points_by_gcd(k.value, prime, {});
      REQUIRE(modular::points_by_ratio(k.value, ratio, prime, {}).value_or(expected) == expected);
      with_points += expected > 0 && modular::points_by_ratio(k.value, ratio, prime, {}) ? 1 : 0;
    }
    CHECK(with_points > 5);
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

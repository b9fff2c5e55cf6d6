// The parts of the sieve, each against its definition.
#include <numeric>

#include <lightsout/gf2/detail/irreducible.hpp>
#include <lightsout/nullity/detail/counts.hpp>
#include <lightsout/nullity/detail/fingerprints.hpp>
#include <lightsout/nullity/detail/integers.hpp>
#include <lightsout/nullity/detail/orbits.hpp>
#include <lightsout/nullity/detail/roots.hpp>
#include <lightsout/nullity/nullity.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {
namespace {

using detail::Order;

Order order(std::uint64_t k) { return detail::divisors_of(k).back(); }

// c(k) for the odd k up to `most`, from the gcd alone.
std::vector<std::uint64_t> counts_by_gcd(std::uint64_t most) {
  std::vector<std::uint64_t> counts(most + 1);
  for (std::uint64_t k = 3; k <= most; k += 2) {
    counts[k] += nullity(Puzzle(Grid{{k - 1, k - 1}}), Method::gcd) / 2;
    for (std::uint64_t multiple = 3 * k; multiple <= most; multiple += 2 * k) {
      counts[multiple] -= counts[k];
    }
  }
  return counts;
}

std::vector<std::uint64_t> leaders_by_marking(std::uint64_t k) {
  std::vector<bool> seen(k);
  std::vector<std::uint64_t> leaders;
  for (std::uint64_t i = 1; i < k; ++i) {
    if (seen[i] || std::gcd(i, k) != 1) continue;
    leaders.push_back(i);
    for (std::uint64_t j = i; !seen[j]; j = 2 * j % k) seen[j] = seen[k - j] = true;
  }
  return leaders;
}

}  // namespace

TEST_CASE("each filter keeps every order whose count is not zero") {
  const std::vector<std::uint64_t> counts = counts_by_gcd(50'000);
  std::size_t nonzero = 0;
  std::vector<std::uint64_t> passing_both;
  for (std::uint64_t k = 5; k < counts.size(); k += 2) {
    CAPTURE(k);
    const std::vector<Order> divisors = detail::divisors_of(k);
    const bool passes_size = detail::passes_size_test(divisors.back());
    const bool passes_translation = detail::passes_translation_test(divisors);
    if (passes_size && passes_translation) passing_both.push_back(k);
    if (counts[k] == 0) continue;
    ++nonzero;
    REQUIRE(passes_size);
    REQUIRE(passes_translation);
  }
  CHECK(nonzero > 30);
  CHECK(passing_both.size() < 600);

  const std::vector<Order> survivors = detail::surviving_orders(50'000, {});
  const std::vector<std::uint64_t> found = detail::count_points(survivors, {});
  REQUIRE(survivors.size() == passing_both.size());
  for (std::size_t i = 0; i < survivors.size(); ++i) {
    REQUIRE(survivors[i].value == passing_both[i]);
    REQUIRE(found[i] == counts[passing_both[i]]);
  }
}

TEST_CASE("the closed form is the sum of the counts") {
  for (int r = 3; r <= 22; ++r) {
    for (const std::uint64_t k : {(1U << r) - 1, (1U << r) + 1}) {
      const auto counts = detail::count_points(detail::surviving_divisors(k), {});
      CHECK(detail::closed_form_total(k) == std::accumulate(counts.begin(), counts.end(), Word{0}));
    }
  }
  CHECK(!detail::closed_form_total(11));
}

TEST_CASE("above the degree where fingerprints are unique, the field settles each match") {
  // Of degree 36, 36 and 34, and with roots to find.
  for (const std::uint64_t k : {1'609'167, 1'965'379, 3'605'429}) {
    const auto counts = detail::count_points(detail::surviving_divisors(k), {});
    CAPTURE(k, order(k).degree(), counts.back());
    CHECK(order(k).degree() > detail::kExactFingerprintDegree);
    CHECK(counts.back() > 0);
    CHECK(2 * std::accumulate(counts.begin(), counts.end(), Word{0}) ==
          nullity(Puzzle(Grid{{k - 1, k - 1}}), Method::gcd));
  }
}

TEST_CASE("orders and orbits match those found by doubling") {
  for (std::uint64_t k = 3; k < 1'500; k += 2) {
    CAPTURE(k);
    std::uint64_t period = 1;
    bool has_minus_one = false;
    for (std::uint64_t power = 2; power != 1; power = 2 * power % k, ++period) {
      has_minus_one |= power == k - 1;
    }
    REQUIRE(order(k).period == period);
    REQUIRE(order(k).has_minus_one == has_minus_one);
    REQUIRE(detail::orbit_leaders(order(k)) == leaders_by_marking(k));
  }
  // 1093^2 is where the period does not grow with the exponent.
  CHECK(order(1093 * 1093).period == 364);
  for (const std::uint64_t k : {1'048'575, 999'999, 1'194'649, 2'000'003}) {
    CHECK(detail::orbit_leaders(order(k)) == leaders_by_marking(k));
  }
}

TEST_CASE("fingerprints are traces, also beyond the tabulated ones") {
  Random random(18);
  for (const std::uint64_t k : {45, 5'461, 28'197, 2'003, 9'001, 4'097 * 101}) {
    CAPTURE(k, order(k).degree());
    const std::size_t degree = order(k).degree();
    const Polynomial minimal =
        detail::Roots(order(k), detail::find_irreducible(degree), {}).minimal_polynomial();
    REQUIRE(minimal.degree() == static_cast<std::int64_t>(degree));
    // The trace of p is the top coefficient of p m', modulo the minimal polynomial m.
    Polynomial derivative;
    for (std::size_t e = 1; e <= degree; e += 2) {
      if (minimal.coefficient(e)) derivative += Polynomial::from_exponents({e - 1});
    }
    const auto dicksons = [&](const Polynomial& a, std::size_t last) {
      std::vector<Polynomial> values = {{}, a};
      while (values.size() <= last)
        values.push_back((values.back() * a + values.end()[-2]) % minimal);
      return values;
    };
    const auto by_definition = [&](const Polynomial& a) {
      const std::vector<Polynomial> values = dicksons(a, 63);
      detail::Fingerprint bits = 0;
      for (unsigned place = 0; place < 32; ++place) {
        const bool trace = (values[2 * place + 1] * derivative % minimal).coefficient(degree - 1);
        bits |= (trace ? 1U : 0U) << place;
      }
      return bits;
    };
    detail::Fingerprints fingerprints(order(k), minimal);
    const std::vector<Polynomial> roots =
        dicksons(Polynomial({2}), std::min<std::size_t>(k / 2, 5'000));
    for (const std::size_t i : {std::size_t{1}, random.between(1, roots.size() - 1),
                                roots.size() - 1, std::min(k / 3, roots.size() - 2)}) {
      CAPTURE(i);
      CHECK(fingerprints.of_root(i) == by_definition(roots[i]));
      CHECK(fingerprints.of_root(i, 12) == by_definition(roots[i]) % 4096);
      CHECK(fingerprints.plus_one(fingerprints.of_root(i, 12)) % 4096 ==
            fingerprints.plus_one(fingerprints.of_root(i)) % 4096);
      CHECK(fingerprints.plus_one(fingerprints.of_root(i)) ==
            by_definition(roots[i] + Polynomial({1})));
    }
  }
}

TEST_CASE("integers are factored exactly") {
  using Primes = std::vector<std::uint64_t>;
  CHECK(detail::prime_factors(1).empty());
  CHECK(detail::prime_factors(1'000'000'000'000'000'001) == Primes{101, 9901, 999'999'000'001});
  CHECK(detail::prime_factors((Word{1} << 61) - 1).size() == 1);
  CHECK(detail::prime_factors(Word{2'147'483'647} * 2'147'483'647).size() == 2);
  CHECK(detail::prime_factors(Word{1031} * 1031 * 1031) == Primes{1031, 1031, 1031});
  // A strong pseudoprime to the first nine prime bases.
  CHECK(detail::prime_factors(3'825'123'056'546'413'051) == Primes{149'491, 747'451, 34'233'211});
  for (std::uint64_t n = 1'100'001; n < 1'400'000; n += 2) {
    const Primes primes = detail::prime_factors(n);
    bool right = std::accumulate(primes.begin(), primes.end(), Word{1}, std::multiplies()) == n;
    for (std::uint64_t d = 1025; d * d <= primes.back(); d += 2) right &= primes.back() % d != 0;
    if (!right) FAIL(n);
  }
}

}  // namespace lightsout::test

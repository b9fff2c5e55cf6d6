// The parts of the sieve, each against its definition.
#include <map>
#include <numeric>
#include <set>

#include <lightsout/base/detail/integers.hpp>
#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/nullity/detail/counts.hpp>
#include <lightsout/nullity/detail/fingerprints.hpp>
#include <lightsout/nullity/detail/orbits.hpp>
#include <lightsout/nullity/detail/ratios.hpp>
#include <lightsout/nullity/detail/roots.hpp>
#include <lightsout/questions/states.hpp>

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
    counts[k] += nullity(Puzzle(Grid{{k - 1, k - 1}}), {Method::gcd}) / 2;
    for (std::uint64_t multiple = 3 * k; multiple <= most; multiple += 2 * k) {
      counts[multiple] -= counts[k];
    }
  }
  return counts;
}

// For each residue, the least member of its orbit.
std::vector<std::uint64_t> leaders_by_marking(std::uint64_t k) {
  std::vector<std::uint64_t> leaders(k);
  for (std::uint64_t i = 1; i < k; ++i) {
    for (std::uint64_t j = i; leaders[j] == 0; j = 2 * j % k) leaders[j] = leaders[k - j] = i;
  }
  return leaders;
}

std::vector<std::uint64_t> members_of(const detail::OrbitRows& rows) {
  std::vector<std::uint64_t> members(rows.size());
  // In two calls, so that one starts inside a row.
  rows.members(0, std::span(members).first(members.size() / 3));
  rows.members(members.size() / 3, std::span(members).subspan(members.size() / 3));
  return members;
}

// Whether the rows hold each orbit once, and multiply as they say.
bool rows_match_marking(std::uint64_t k) {
  const std::vector<std::uint64_t> leaders = leaders_by_marking(k);
  const std::vector<detail::PrimeComponent> components = detail::components_of(k);
  std::map<std::uint64_t, std::pair<detail::OrbitRows, std::vector<std::uint64_t>>> by_divisor;
  std::vector<std::uint64_t> found;
  bool right = true;
  for (const Order& divisor : detail::divisors_of(k)) {
    const detail::OrbitRows rows(k, components, divisor.value);
    for (const std::uint64_t member :
         by_divisor.try_emplace(divisor.value, rows, members_of(rows)).first->second.second) {
      right &= k / std::gcd(member, k) == divisor.value;
      found.push_back(leaders.at(member));
    }
  }
  for (const auto& [divisor, own] : by_divisor) {
    const auto& [rows, members] = own;
    for (const std::uint64_t multiplier : {1, 3, 35, 61, 63}) {
      const auto& [images, image_members] = by_divisor.at(divisor / std::gcd(divisor, multiplier));
      for (std::uint64_t first = 0; first < rows.size(); first += rows.length()) {
        const auto [start, offset, count] =
            images.image_of(rows, rows.exponents_of(first), multiplier);
        const std::uint64_t last = count - 1;
        right &= leaders[members.at(first + last * rows.length()) * multiplier % k] ==
                 leaders[image_members.at(start + last * images.length() + offset)];
        for (std::uint64_t i = 0; i < rows.length(); ++i) {
          right &= leaders[members[first + i] * multiplier % k] ==
                   leaders[image_members.at(start + (offset + i) % images.length())];
        }
      }
    }
  }
  std::ranges::sort(found);
  const std::set<std::uint64_t> expected(leaders.begin(), leaders.end());
  return right && std::ranges::equal(found, expected);
}

// D_0(a), D_1(a), ... D_last(a), modulo the modulus unless it is zero.
std::vector<Polynomial> dicksons(const Polynomial& a, std::size_t last,
                                 const Polynomial& modulus = {}) {
  std::vector<Polynomial> values = {{}, a};
  while (values.size() <= last) {
    const Polynomial next = values.back() * a + values.end()[-2];
    values.push_back(modulus.is_zero() ? next : next % modulus);
  }
  return values;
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

  const std::vector<Order> survivors = detail::surviving_orders(50'000, 2, {});
  const std::vector<std::uint64_t> found = detail::count_points(survivors, {});
  REQUIRE(survivors.size() == passing_both.size());
  for (std::size_t i = 0; i < survivors.size(); ++i) {
    REQUIRE(survivors[i].value == passing_both[i]);
    REQUIRE(found[i] == counts[passing_both[i]]);
  }
}

TEST_CASE("the ratio test keeps the orders that the orbits count, and drops nearly all others") {
  std::size_t counted = 0;
  std::size_t kept_in_vain = 0;
  std::vector<Order> survivors = detail::surviving_orders(100'000, 2, {});
  // These have roots of degree 36 and 34.
  for (const std::uint64_t k : {1'609'167, 3'605'429}) survivors.push_back(order(k));
  for (const Order& k : survivors) {
    CAPTURE(k.value);
    const std::vector<Order> divisors = detail::divisors_of(k.value);
    const detail::Ratio ratio = detail::small_ratio(k);
    bool is_power = false;
    for (std::uint64_t r = 0, b = ratio.b; r < k.period; ++r, b = 2 * b % k.value)
      is_power |= b == ratio.a || k.value - b == ratio.a;
    REQUIRE((is_power && ratio.a != ratio.b && ratio.a * ratio.b % 2 == 1));
    REQUIRE(std::gcd(ratio.b, k.value) == 1);

    const std::uint64_t count =
        detail::count_orbits(divisors, detail::find_irreducible(k.degree()), {});
    const bool passes = detail::passes_ratio_test(divisors, ratio, {});
    REQUIRE((count == 0 || passes));
    REQUIRE(count <= ratio.degree());
    counted += count > 0 ? 1 : 0;
    kept_in_vain += count == 0 && passes ? 1 : 0;
  }
  CHECK(counted > 30);
  CHECK(kept_in_vain < survivors.size() / 10);
}

TEST_CASE("a ratio's polynomial is that of its definition, and has the stated degree") {
  const Polynomial one({1});
  const std::vector<Polynomial> plain = dicksons(Polynomial({2}), 99);
  for (const detail::Ratio ratio : {detail::Ratio{3, 1}, {1, 99}, {5, 7}, {33, 17}}) {
    const Polynomial g = detail::polynomial_of(ratio);
    CHECK(g == dicksons(plain[ratio.b] + one, ratio.a)[ratio.a] +
                   dicksons(plain[ratio.a] + one, ratio.b)[ratio.b]);
    CHECK(g.degree() == static_cast<std::int64_t>(ratio.degree()));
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

TEST_CASE("the field finds the partners that the fingerprints do") {
  // Of degree 36, 36 and 34.
  for (const std::uint64_t k : {1'609'167, 1'965'379, 3'605'429}) {
    const auto counts = detail::count_points(detail::surviving_divisors(k), {});
    CAPTURE(k, order(k).degree(), counts.back());
    detail::Roots roots(order(k), detail::find_irreducible(order(k).degree()), {});
    const std::vector<detail::PrimeComponent> components = detail::components_of(k);
    std::uint64_t by_field = 0;
    for (const Order& z : is_brief() ? std::vector<Order>() : detail::divisors_of(k)) {
      for (const std::uint64_t i : members_of(detail::OrbitRows(k, components, z.value)))
        by_field += z.value > 3 && roots.partner_order(i) > 0 ? z.degree() : 0;
    }
    CHECK((is_brief() || by_field == std::accumulate(counts.begin(), counts.end(), Word{0})));
    CHECK(counts.back() > 0);
    const auto count_with = [&](std::uint64_t exact_degree) {
      return detail::count_orbits(detail::divisors_of(k),
                                  detail::find_irreducible(order(k).degree()), {}, exact_degree);
    };
    CHECK((count_with(0) > 0 && count_with(0) == count_with(detail::kExactFingerprintDegree)));
    CHECK(2 * std::accumulate(counts.begin(), counts.end(), Word{0}) ==
          nullity(Puzzle(Grid{{k - 1, k - 1}}), {Method::gcd}));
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
    if (k < 500) REQUIRE(rows_match_marking(k));
  }
  // 1093^2 is where the period does not grow with the exponent.
  CHECK(order(1093 * 1093).period == 364);
  for (const std::uint64_t k : {65'535, 99'999, 59'049, 200'003, 255'255}) {
    CAPTURE(k);
    CHECK(rows_match_marking(k));
  }
}

TEST_CASE("orbits are numbered and multiplied exactly up to 2^62") {
  Random random(19);
  for (const std::uint64_t k : {(Word{1} << 61) - 1, (Word{1} << 62) - 1, (Word{1} << 45) + 1}) {
    const std::vector<detail::PrimeComponent> components = detail::components_of(k);
    const detail::OrbitRows rows(k, components, k);
    for (const std::uint64_t multiplier : {3, 37, 63}) {
      CAPTURE(k, multiplier);
      const detail::OrbitRows images(k, components, k / std::gcd(k, multiplier));
      const std::uint64_t orbit = random.between(8, rows.size() - 1);
      const auto place = images.image_of(rows, rows.exponents_of(orbit), multiplier);
      std::array<std::uint64_t, 9> members{};
      std::uint64_t image = 0;
      rows.members(orbit - 8, members);
      images.members(place.row_start + place.offset, {&image, 1});
      auto product = static_cast<std::uint64_t>(__uint128_t{members[8]} * multiplier % k);
      bool is_conjugate = false;
      for (int r = 0; r < 62; ++r, product = 2 * product % k)
        is_conjugate |= product == image || k - product == image;
      CHECK(is_conjugate);
    }
  }
}

TEST_CASE("fingerprints are traces, also beyond the tabulated ones") {
  Random random(18);
  for (const std::uint64_t k : {45, 5'461, 28'197, 2'003, 9'001, 4'097 * 101, 1'048'575}) {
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
    const auto by_definition = [&](const Polynomial& a) {
      const std::vector<Polynomial> values = dicksons(a, 127, minimal);
      detail::Fingerprint bits = 0;
      for (unsigned place = 0; place < 64; ++place) {
        const bool trace = (values[2 * place + 1] * derivative % minimal).coefficient(degree - 1);
        bits |= (trace ? Word{1} : 0) << place;
      }
      return bits;
    };
    const auto root = [&](std::uint64_t i) {
      // D_2i = D_i^2 and D_(2i+1) = D_i D_(i+1) + D_1.
      std::array<Polynomial, 2> pair = {Polynomial(), Polynomial({2})};
      for (int bit = 63; bit >= 0; --bit) {
        const std::size_t one = i >> bit & 1;
        pair[1 - one] = (pair[0] * pair[1] + Polynomial({2})) % minimal;
        pair[one] = pair[one] * pair[one] % minimal;
      }
      return pair[0];
    };
    detail::Fingerprints fingerprints(order(k), minimal);
    for (const Order& divisor : detail::divisors_of(k)) {
      std::vector<detail::Fingerprint> found;
      fingerprints.visit(divisor.value,
                         [&](auto some) { found.insert(found.end(), some.begin(), some.end()); },
                         {});
      const std::vector<std::uint64_t> members = members_of(fingerprints.orbits(divisor.value, {}));
      REQUIRE(found.size() == members.size());
      for (const std::size_t i : {found.size() - 1, random.between(0, found.size() - 1),
                                  random.between(0, found.size() - 1), found.size() / 2}) {
        CAPTURE(divisor.value, members[i]);
        CHECK(found[i] == by_definition(root(members[i])));
        CHECK(detail::Translation::of(degree)(found[i]) ==
              by_definition(root(members[i]) + Polynomial({1})));
      }
    }
  }
}

TEST_CASE("the search for survivors finds those of each order, for every prime") {
  for (const std::uint64_t p : {2, 3, 7, 31}) {
    // Mod 2, this crosses the end of the first segment of primes.
    const std::uint64_t least = p == 2 ? 4'190'000 : 4;
    const std::uint64_t most = least + rounds(p == 2 ? 12'000 : 6'000);
    std::vector<std::uint64_t> expected;
    for (std::uint64_t k = least; k <= most; ++k) {
      if (k % p == 0) continue;
      const std::vector<Order> divisors = detail::divisors_of(k, p);
      if (detail::passes_size_test(divisors.back()) && detail::passes_translation_test(divisors))
        expected.push_back(k);
      if (k > 600) continue;
      std::set<std::uint64_t> group;
      for (std::uint64_t power = 1; group.insert(power).second;) power = power * p % k;
      REQUIRE(divisors.back().period == group.size());
      REQUIRE(divisors.back().has_minus_one == group.contains(k - 1));
    }
    std::vector<std::uint64_t> found;
    for (const Order& k : detail::surviving_orders(most, p, {})) {
      if (k.value >= least) found.push_back(k.value);
    }
    CHECK((found == expected && !found.empty()));
  }
}

TEST_CASE("Montgomery's powers are the plain ones, past 2^32 too") {
  for (const auto& [base, exponent, modulus] : {std::array<Word, 3>{2, 61, (Word{1} << 61) - 1},
                                                {2, 64, 67'280'421'310'721},
                                                {3, 13, 797'161},
                                                {4'294'967'291, 1'000'001, 2'000'003}}) {
    CHECK(detail::power_is_unit_sign(base, exponent, std::array{modulus})[0]);
    for (Word other = modulus + 2; other < modulus + 40; other += 2) {
      const Word power = detail::power_mod(base % other, exponent, other);
      CHECK(detail::power_is_unit_sign(base, exponent, std::array{other})[0] ==
            (power == 1 || power == other - 1));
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

#include <utility>

#include <lightsout/base/error.hpp>
#include <lightsout/gf2/polynomial.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"
#include "tests/support/sets.hpp"

namespace lightsout::test {
namespace {

// A byte for each coefficient, and no zero at the end.
using Plain = std::vector<unsigned char>;

void add_shifted(Plain& sum, const Plain& term, std::size_t shift) {
  sum.resize(std::max(sum.size(), term.size() + shift));
  for (std::size_t i = 0; i < term.size(); ++i) sum[i + shift] ^= term[i];
  while (!sum.empty() && sum.back() == 0) sum.pop_back();
}

Plain plain_product(const Plain& a, const Plain& b) {
  Plain product;
  for (std::size_t i = b.size(); i-- > 0;) {
    if (b[i] != 0) add_shifted(product, a, i);
  }
  return product;
}

Plain plain_remainder(Plain a, const Plain& b) {
  while (a.size() >= b.size()) add_shifted(a, b, a.size() - b.size());
  return a;
}

Plain plain_gcd(Plain a, Plain b) {
  while (!b.empty()) a = std::exchange(b, plain_remainder(a, b));
  return a;
}

Plain random_plain(Random& random, std::size_t length) {
  const unsigned percent = random.chance(70) ? 50 : 2;
  Plain p(length);
  for (std::size_t i = 0; i < length; ++i) p[i] = i + 1 == length || random.chance(percent) ? 1 : 0;
  return p;
}

Polynomial packed(const Plain& p) {
  std::vector<Word> words(p.size() / 64 + 1);
  for (std::size_t i = 0; i < p.size(); ++i) words[i / 64] |= Word{p[i]} << (i % 64);
  return Polynomial(words);
}

}  // namespace

TEST_CASE("polynomial arithmetic matches coefficient-by-coefficient arithmetic") {
  Random random(10);
  for (int round = 0; round < rounds(300); ++round) {
    const std::size_t most = round % 3 == 0 ? 70 : 700;
    const Plain common = random_plain(random, random.between(1, most));
    const Plain a = plain_product(common, random_plain(random, random.between(0, most)));
    const Plain b = plain_product(common, random_plain(random, random.between(1, most)));
    const Plain divisor = random_plain(random, random.between(1, most));
    const Polynomial p = packed(a);
    const Polynomial q = packed(b);
    CAPTURE(round);
    const Polynomial product = packed(plain_product(a, b));
    const Polynomial remainder = packed(plain_remainder(a, divisor));
    const Polynomial common_divisor = packed(plain_gcd(a, b));
    on_every_set([&] {
      REQUIRE(p * q == product);
      REQUIRE(square(p) == p * p);
      REQUIRE(p << round == p * Polynomial::from_exponents({static_cast<std::size_t>(round)}));
      REQUIRE(p % packed(divisor) == remainder);
      REQUIRE(p / packed(divisor) * packed(divisor) + remainder == p);
      REQUIRE(gcd(p, q) == common_divisor);
      REQUIRE(gcd(q, p) == common_divisor);
    });
  }
}

TEST_CASE("long products match the plain ones") {
  Random random(11);
  for (const auto& [m, n] : {std::pair(6200, 6200), {13001, 12500}, {30000, 6300}, {12900, 6600}}) {
    const Plain a = random_plain(random, m);
    const Plain b = random_plain(random, n);
    CHECK(packed(a) * packed(b) == packed(plain_product(a, b)));
  }
}

TEST_CASE("zero and small polynomials behave") {
  const Polynomial p = Polynomial::from_exponents({2, 1, 0});
  CHECK(p.to_string() == "x^2 + x + 1");
  CHECK((p + p).to_string() == "0");
  CHECK((p + p).degree() == -1);
  CHECK(gcd(Polynomial(), Polynomial()).is_zero());
  CHECK_THROWS_AS(p % Polynomial(), InputError);
}

}  // namespace lightsout::test

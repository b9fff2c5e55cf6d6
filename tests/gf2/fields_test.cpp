#include <bit>

#include <lightsout/gf2/detail/polynomials.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"
#include "tests/support/sets.hpp"

namespace lightsout::test {
namespace {

using detail::Residues;

Residues::Element random_element(Random& random, const Residues& ring) {
  Residues::Element a = ring.element(0);
  const BitVector bits = random.vector(ring.modulus().degree);
  std::copy(bits.words().begin(), bits.words().end(), a.begin());
  return a;
}

}  // namespace

TEST_CASE("arithmetic modulo a sparse polynomial matches long division") {
  on_every_set([] {
    Random random(19);
    for (std::size_t degree = 2; degree < 1'100; degree += degree < 140 ? 1 : 31) {
      CAPTURE(degree);
      const Word small = random.word() >> (64 - std::min<std::size_t>(degree, 64));
      const detail::SparseModulus modulus{degree, small & 0xffffffff};
      Residues ring(modulus);
      Residues::Element a = random_element(random, ring);
      const Residues::Element b = random_element(random, ring);
      Polynomial expected = ring.polynomial(a) * ring.polynomial(b);
      expected = square(expected) * Polynomial({small}) % modulus.polynomial();
      ring.multiply(a, b);
      ring.square(a);
      ring.scale(a, small);
      REQUIRE(ring.polynomial(a) == expected);
    }
  });
}

TEST_CASE("irreducibility matches trial division, and the least tail is found") {
  for (std::size_t degree = 2; degree <= 12; ++degree) {
    Word least = 0;
    for (Word tail = Word{1} << degree; tail-- > 0;) {
      const detail::SparseModulus modulus{degree, tail};
      bool has_factor = false;
      for (Word p = 2; p < Word{2} << degree / 2 && !has_factor; ++p) {
        has_factor = (modulus.polynomial() % Polynomial({p})).is_zero();
      }
      REQUIRE(detail::is_irreducible(modulus) == !has_factor);
      if (!has_factor) least = tail;
    }
    CHECK(detail::find_irreducible(degree).tail == least);
  }
  // The modulus of GCM.
  CHECK(detail::find_irreducible(128).tail == 0x87);
}

TEST_CASE("the search for larger factors passes over no irreducible modulus") {
  for (const std::size_t degree : {1'279, 1'320, 1'536, 2'051}) {
    Word least = 1;
    // An even number of terms has the factor x + 1.
    while (std::popcount(least) % 2 != 0 || !detail::is_irreducible({degree, least})) least += 2;
    CHECK(detail::find_irreducible(degree).tail == least);
  }
}

TEST_CASE("an element is a root of its minimal polynomial") {
  Random random(20);
  for (const std::size_t degree : {2, 3, 7, 31, 61, 67, 127, 131, 257, 701}) {
    CAPTURE(degree);
    Residues field(detail::find_irreducible(degree));
    Residues::Element a = random_element(random, field);
    a[0] |= 2;
    const Polynomial minimal = detail::minimal_polynomial(field, a);
    REQUIRE(minimal.degree() == static_cast<std::int64_t>(degree));
    Residues::Element value = field.element(0);
    for (std::size_t e = degree + 1; e-- > 0;) {
      field.multiply(value, a);
      value[0] ^= minimal.coefficient(e) ? 1 : 0;
    }
    CHECK(field.is_zero(value));
  }
}

}  // namespace lightsout::test

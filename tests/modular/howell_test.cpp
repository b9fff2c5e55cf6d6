#include <numeric>

#include <lightsout/modular/howell.hpp>

#include "tests/modular/oracle.hpp"
#include "tests/support/catch.hpp"

namespace lightsout::test {
namespace {

// Primes, their powers, and composites.
constexpr std::array<Residue, 15> kRingSizes = {
    2,   3,      257,           4'294'967'291, 4, 8, 27, 2'147'483'648, 3'486'784'401, 6, 12,
    360, 65'536, 4'294'967'294, 4'294'967'295};

// Rich in zeros, zero divisors and the largest residue.
modular::Vector awkward_residues(Random& random, std::size_t count, const modular::Ring& ring) {
  modular::Vector residues(count);
  for (Residue& residue : residues) {
    residue = random.chance(25)   ? 0
              : random.chance(15) ? ring.modulus() - 1
                                  : static_cast<Residue>(random.word() % ring.modulus());
    while (random.chance(40))
      residue = ring.multiply(residue, ring.parts()[random.word() % ring.parts().size()].prime);
  }
  return residues;
}

// For each prime of the modulus, its exponent in the product of these divisors.
std::vector<int> exponents_in(const Numbers& divisors, const modular::Ring& ring) {
  std::vector<int> exponents;
  for (const modular::PrimePower& part : ring.parts()) {
    exponents.push_back(0);
    for (std::int64_t rest : divisors) {
      for (; rest % part.prime == 0; rest /= part.prime) ++exponents.back();
    }
  }
  return exponents;
}

bool spans_all(const modular::Howell& form, const modular::Rows& rows, const modular::Ring& ring) {
  for (modular::Vector row : rows) {
    form.reduce(row, ring);
    if (row != modular::Vector(row.size())) return false;
  }
  return true;
}

// A form that reduces each given row to zero spans them. It spans no more if the sizes agree.
void check_howell_form(const modular::Howell& form, const modular::Rows& given,
                       const modular::Ring& ring) {
  REQUIRE(spans_all(form, given, ring));
  Numbers multiples;
  for (std::size_t i = 0; i < form.rows.size(); ++i) {
    REQUIRE((i == 0 || form.columns[i - 1] < form.columns[i]));
    for (std::size_t col = 0; col < form.columns[i]; ++col) REQUIRE(form.rows[i][col] == 0);
    REQUIRE((form.pivot(i) != 0 && ring.modulus() % form.pivot(i) == 0));
    multiples.push_back(ring.modulus() / form.pivot(i));
    // Howell's property: the multiple that loses its pivot is a sum of later rows.
    modular::Vector multiple = form.rows[i];
    for (Residue& entry : multiple) entry = ring.multiply(entry, ring.of(multiples.back()));
    REQUIRE(spans_all(form, {multiple}, ring));
  }
  Matrix matrix;
  for (const modular::Vector& row : given) matrix.emplace_back(row.begin(), row.end());
  Numbers expected = oracle::quiet_orders(oracle::transpose(matrix), ring.modulus());
  for (std::int64_t& order : expected) order = ring.modulus() / order;
  REQUIRE(exponents_in(multiples, ring) == exponents_in(expected, ring));
}

}  // namespace

TEST_CASE("the plain Howell form agrees with FLINT's and with a plain diagonal form") {
  Random random(2601);
  for (const Residue modulus : kRingSizes) {
    const modular::Ring plain(modulus, modular::Elimination::plain);
    const modular::Ring fastest(modulus);
    for (int round = 0; round < rounds(40); ++round) {
      const std::size_t side = round % 20 == 1 ? 30 : 7;
      const std::size_t cols = random.between(1, side);
      modular::Rows given(random.between(1, side));
      for (modular::Vector& row : given) row = awkward_residues(random, cols, plain);
      if (random.chance(30)) given.push_back(given.front());
      CAPTURE(modulus, round, given);
      const modular::Howell ours = modular::Howell::of(given, cols, plain);
      const modular::Howell flints = modular::Howell::of(given, cols, fastest);
      check_howell_form(ours, given, plain);
      check_howell_form(flints, given, fastest);
      REQUIRE(ours.columns == flints.columns);
      // Each class has one remainder, whichever form reduces it.
      modular::Vector by_ours = awkward_residues(random, cols, plain);
      modular::Vector by_flints = by_ours;
      ours.reduce(by_ours, plain);
      flints.reduce(by_flints, fastest);
      REQUIRE(by_ours == by_flints);
      if (!plain.is_prime()) continue;
      REQUIRE(ours.rows == flints.rows);
      REQUIRE(modular::rank_of(given, cols, plain) == ours.rows.size());
      REQUIRE(modular::rank_of(given, cols, fastest) == ours.rows.size());
    }
  }
}

TEST_CASE("a ring's inverses and multiples are exact up to the largest modulus") {
  Random random(2602);
  for (const Residue modulus : kRingSizes) {
    for (const auto elimination : {modular::Elimination::plain, modular::Elimination::fastest}) {
      const modular::Ring ring(modulus, elimination);
      modular::Vector factors = awkward_residues(random, 30, ring);
      factors.insert(factors.end(), {0, 1, modulus / 2, modulus - 1});
      for (const Residue factor : factors) {
        CAPTURE(modulus, factor);
        const std::uint64_t inverse = ring.inverse(factor);
        REQUIRE((std::gcd(factor, modulus) == 1
                     ? inverse < modulus && inverse * factor % modulus == 1
                     : inverse == 0));

        const modular::Vector from = awkward_residues(random, random.between(0, 70), ring);
        modular::Vector to = awkward_residues(random, from.size(), ring);
        modular::Vector expected = to;
        for (std::size_t i = 0; i < to.size(); ++i)
          expected[i] = static_cast<Residue>((std::uint64_t{factor} * from[i] + to[i]) % modulus);
        ring.add_multiple(to, from, factor);
        REQUIRE(to == expected);
      }
    }
  }
}

}  // namespace lightsout::test

// The trace of z^i + 1/z^i is the i-th power sum of the roots of F(t) = t^D m(t + 1/t), where m is
// the minimal polynomial. So the traces are the series t F'/F, and no field arithmetic is needed.
// A trace stays the same when i is doubled or negated, so only small odd i are tabulated.
#include <array>
#include <bit>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/recurrence.hpp>
#include <lightsout/nullity/detail/fingerprints.hpp>

namespace lightsout::detail {
namespace {

// An orbit's least member is near k / degree, and a fingerprint looks 63 times as far.
std::uint64_t first_reach(const Order& k) {
  return k.value / std::max<std::uint64_t>(2, k.degree() / 256);
}

// F(t), by Horner's rule in t + 1/t = (1 + t^2) / t.
Polynomial unfold(const Polynomial& minimal) {
  const auto degree = static_cast<std::size_t>(minimal.degree());
  std::vector<Word> f(words_for(2 * degree + 1) + 1);
  std::vector<Word> next = f;
  for (std::size_t done = 0; done <= degree; ++done) {
    next[0] = f[0] ^ f[0] << 2;
    for (std::size_t w = 1, end = done / 32 + 1; w < end; ++w) {
      next[w] = f[w] ^ f[w] << 2 ^ f[w - 1] >> 62;
    }
    next[done / kWordBits] ^= (minimal.coefficient(degree - done) ? Word{1} : 0)
                              << (done % kWordBits);
    std::swap(f, next);
  }
  return Polynomial(std::move(f));
}

// The coefficients first, first + 2, ...
Polynomial every_other(const Polynomial& p, std::size_t first) {
  std::vector<Word> words(p.words().size() / 2 + 1);
  for_each_one(p.words(), [&](std::size_t e) {
    if (e % 2 == first) words[e / 2 / kWordBits] |= Word{1} << (e / 2 % kWordBits);
  });
  return Polynomial(std::move(words));
}

// D_m(a + 1) is a sum of 1 and of D_l(a) for l <= m, so adding 1 is an affine map on fingerprints.
struct Translation {
  std::array<std::array<Fingerprint, 256>, 4> by_byte{};
  Fingerprint of_trace_of_one = 0;

  constexpr Translation() {
    // Bit 64 + l is the coefficient of z^l in D_m(z + 1/z + 1).
    __uint128_t before = 0;
    __uint128_t current = __uint128_t{7} << 63;
    for (unsigned m = 1; m < 64; ++m) {
      const auto upper = static_cast<Word>(current >> 64);
      const Fingerprint place = m % 2 == 1 ? Fingerprint{1} << (m / 2) : 0;
      if ((upper & 1) != 0) of_trace_of_one ^= place;
      for (unsigned l = 1; l <= m; ++l) {
        if ((upper >> l & 1) != 0) add_column((l >> std::countr_zero(l)) / 2, place);
      }
      const __uint128_t after = current << 1 ^ current ^ current >> 1 ^ before;
      before = current;
      current = after;
    }
  }

  constexpr void add_column(unsigned bit, Fingerprint image) {
    for (unsigned byte = 0; byte < 256; ++byte) {
      if ((byte >> (bit % 8) & 1) != 0) by_byte[bit / 8][byte] ^= image;
    }
  }
};

}  // namespace

Fingerprints::Fingerprints(const Order& k, const Polynomial& minimal)
    : k_(k), denominator_(unfold(minimal)) {
  // With F = E(t^2) + t O(t^2), the odd part of t F'/F is t (E O / F)(t^2).
  numerator_ = every_other(denominator_, 0) * every_other(denominator_, 1);
  tabulate(first_reach(k));
}

double Fingerprints::bytes(const Order& k) { return static_cast<double>(first_reach(k)) / 16; }

void Fingerprints::tabulate(std::uint64_t reach) {
  reach_ = std::min(reach, k_.value / 2);
  odd_traces_ = series_quotient(numerator_, denominator_, words_for(reach_ / 2 + 1));
}

std::uint64_t Fingerprints::bring_within_reach(std::uint64_t i) {
  for (std::uint64_t steps = 1; i > reach_; ++steps) {
    i = k_.value - i;
    i >>= std::countr_zero(i);
    if (steps % k_.degree() == 0) tabulate(2 * reach_);
  }
  return i;
}

Fingerprint Fingerprints::of_root(std::uint64_t i, unsigned places) {
  Fingerprint fingerprint = 0;
  const auto add_trace = [&](unsigned place, std::uint64_t odd) {
    const Word word = odd_traces_[odd / 2 / kWordBits];
    fingerprint |= static_cast<Fingerprint>(word >> (odd / 2 % kWordBits) & 1) << place;
  };
  if (i % 2 == 1 && __uint128_t{i} * (2 * places - 1) <= reach_) {
    // From the top, so that no shift depends on the place.
    std::uint64_t bit = (2 * places - 1) * i / 2;
    for (unsigned group = 0; group < places / 4; ++group) {
      for (int step = 0; step < 4; ++step, bit -= i)
        fingerprint = 2 * fingerprint + (odd_traces_[bit / kWordBits] >> bit % kWordBits & 1);
    }
    return fingerprint;
  }
  const std::uint64_t k = k_.value;
  const std::uint64_t step = 2 * i % k;
  for (unsigned place = 0; place < places; ++place, i = std::min(i + step, i + step - k)) {
    if (i == 0) continue;
    const std::uint64_t folded = std::min(i, k - i);
    add_trace(place, bring_within_reach(folded >> std::countr_zero(folded)));
  }
  return fingerprint;
}

Fingerprint Fingerprints::plus_one(Fingerprint fingerprint) const {
  static const Translation translation;
  Fingerprint image = k_.degree() % 2 == 1 ? translation.of_trace_of_one : 0;
  for (const auto& table : translation.by_byte) {
    image ^= table[fingerprint & 0xff];
    fingerprint >>= 8;
  }
  return image;
}

}  // namespace lightsout::detail

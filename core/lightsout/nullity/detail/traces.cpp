// The trace of z^i + 1/z^i is the i-th power sum of the roots of F(t) = t^D m(t + 1/t), where m is
// the minimal polynomial. So the traces are the series t F'/F, and no field arithmetic is needed.
//
// A trace stays the same when i is doubled or negated, so only small odd i are tabulated. An
// orbit's small members are where the binary expansion of i / k has many equal digits in a row.
#include <algorithm>
#include <bit>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/recurrence.hpp>
#include <lightsout/nullity/detail/traces.hpp>

namespace lightsout::detail {
namespace {

constexpr int kMostRun = 16;

// Nearly every orbit has a run this long. At large degrees, it balances the time to make the table
// against the time to find a member in it.
int run_for(const Order& k) {
  const int bits = static_cast<int>(std::bit_width(k.degree()));
  return std::clamp(bits - (bits > 9 ? 6 : 5), 2, kMostRun);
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

}  // namespace

Traces::Traces(const Order& k, const Polynomial& minimal)
    : k_(k), run_(run_for(k)), minus_inverse_(-k.value) {
  // That is right to three bits, and each round of Newton's method doubles them.
  for (int i = 0; i < 5; ++i) minus_inverse_ *= 2 + k.value * minus_inverse_;
  int covered = 1;
  for (int& spread : spreads_) covered += spread = std::clamp(run_ - 1 - covered, 0, covered);
  const Polynomial f = unfold(minimal);
  denominator_ = halves_of(f);
  // With F = E(t^2) + t O(t^2), the odd part of t F'/F is t (E O / F)(t^2).
  odd_traces_ = series_quotient(denominator_.even * denominator_.odd, f,
                                words_for((k.value >> run_) / 2 + 1));
}

double Traces::bytes(const Order& k) { return static_cast<double>(k.value >> run_for(k)) / 16; }

// Halving i, modulo k, puts new digits in front of its expansion: the lowest of `digits` first.
inline std::uint64_t Traces::tabulated_member(std::uint64_t i) const {
  const std::uint64_t k = k_.value;
  constexpr std::size_t kStep = kWordBits - kMostRun;
  for (std::uint64_t passed = 0; passed < k_.degree(); passed += kStep) {
    const Word digits = i * minus_inverse_;
    const auto halved = [&](std::size_t times) {
      const auto high =
          static_cast<Word>(__uint128_t{digits << (kWordBits - times)} * k >> kWordBits);
      return high + (i >> times) + ((i & low_bits(times)) != 0 ? 1 : 0);
    };
    const Word changes = digits ^ digits << 1;
    Word inside_short_run = changes << 1;
    for (const int spread : spreads_) inside_short_run |= inside_short_run << spread;
    const Word run_ends = changes & ~inside_short_run & ~Word{0} << run_;
    if (run_ends != 0) {
      const std::uint64_t member = halved(std::countr_zero(run_ends));
      return std::min(member, k - member);
    }
    i = halved(kStep);
  }
  return 0;
}

// A numerator times F is over F(t^2), so half of its coefficients serve for half the index.
bool Traces::untabulated_trace(std::uint64_t i) const {
  if (i == 0) return false;
  const auto& [even, odd] = denominator_;
  Polynomial numerator = even * odd;
  for (std::uint64_t index = odd_part(i) / 2; index > 0; index /= 2) {
    const Halves halves = halves_of(numerator);
    numerator = index % 2 == 1 ? halves.even * odd + halves.odd * even
                               : halves.even * even + (halves.odd * odd << 1);
  }
  return numerator.coefficient(0);
}

// In two passes, so that the reads of the table wait for no branch.
Word Traces::of(std::span<const std::uint64_t> exponents) const {
  std::array<std::uint64_t, kWordBits> places;
  Word untabulated = 0;
  for (std::size_t at = 0; at < exponents.size(); ++at) {
    const std::uint64_t member = tabulated_member(exponents[at]);
    if (member == 0) untabulated |= Word{1} << at;
    places[at] = member / 2;
    __builtin_prefetch(&odd_traces_[places[at] / kWordBits]);
  }
  Word traces = 0;
  for (std::size_t at = exponents.size(); at-- > 0;)
    traces = 2 * traces + (odd_traces_[places[at] / kWordBits] >> places[at] % kWordBits & 1);
  traces &= ~untabulated;
  for_each_one(untabulated, [&](std::size_t at) {
    traces |= (untabulated_trace(exponents[at]) ? Word{1} : 0) << at;
  });
  return traces;
}

}  // namespace lightsout::detail

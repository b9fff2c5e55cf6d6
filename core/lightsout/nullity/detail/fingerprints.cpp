// Each orbit's trace is found once. The traces of D_c along a row of orbits are then those of
// another row, rotated, so one bit of many fingerprints is copied a word at a time.
#include <algorithm>
#include <bit>
#include <bitset>
#include <numeric>
#include <utility>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/nullity/detail/fingerprints.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {

// The trace of z^i + 1/z^i is the i-th power sum of the roots of F(t) = t^D m(t + 1/t), where m is
// the minimal polynomial. So the traces are the series t F'/F, and no field arithmetic is needed.
//
// A trace stays the same when i is doubled or negated, so only small odd i are tabulated. An
// orbit's small members are where the binary expansion of i / k has many equal digits in a row.

namespace {

constexpr int kMostRun = 9;

// Nearly every orbit has a run this long. At large degrees, it balances the time to make and read
// the table against the time to find a member in it.
int run_for(const Order& k) {
  const int bits = static_cast<int>(std::bit_width(k.degree()));
  return std::clamp(std::min(bits - 4, bits / 2 + 1), 2, kMostRun);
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

// Halving i, modulo k, puts new digits in front of its expansion: the lowest of `digits` first.
// Each round halves the exponents that are not in the table yet, to the end of a run if it meets
// one. No branch depends on an exponent.
void Traces::append(std::span<std::uint64_t> exponents, std::vector<Word>& traces) const {
  constexpr std::size_t kStep = kWordBits - kMostRun;
  const std::uint64_t k = k_.value;
  const Word minus_inverse = minus_inverse_;
  const Word late_ends = ~Word{0} << run_;
  const auto [a, b, c] = spreads_;
  const Word* const table = odd_traces_.data();
  std::array<std::uint16_t, kBatch> open;
  std::size_t left = exponents.size();
  std::iota(open.data(), open.data() + left, 0);
  for (std::uint64_t passed = 0; passed < k_.degree() && left > 0; passed += kStep) {
    for (const std::uint16_t at : std::span(open).first(std::exchange(left, 0))) {
      const std::uint64_t i = exponents[at];
      const Word digits = i * minus_inverse;
      const Word changes = digits ^ digits << 1;
      Word inside_short_run = changes << 1;
      inside_short_run |= inside_short_run << a;
      inside_short_run |= inside_short_run << b;
      inside_short_run |= inside_short_run << c;
      const Word run_ends = changes & ~inside_short_run & late_ends;
      const auto times = std::countr_zero(run_ends | Word{run_ends == 0} << kStep);
      const auto high =
          static_cast<Word>(__uint128_t{digits << (kWordBits - times)} * k >> kWordBits);
      const std::uint64_t halved = high + (i >> times) + (i << (kWordBits - times) != 0 ? 1 : 0);
      exponents[at] = std::min(halved, k - halved);
      open[left] = at;
      left += run_ends == 0 ? 1 : 0;
    }
  }
  std::array<Word, kBatch / kWordBits> untabulated{};
  for (const std::uint16_t at : std::span(open).first(left)) {
    untabulated[at / kWordBits] |= Word{untabulated_trace(exponents[at])} << at % kWordBits;
    exponents[at] = 0;
  }
  for (const std::uint64_t i : exponents) __builtin_prefetch(table + i / 2 / kWordBits, 0, 2);
  for (std::size_t first = 0; first < exponents.size(); first += kWordBits) {
    Word bits = 0;
    for (std::size_t at = std::min(first + kWordBits, exponents.size()); at-- > first;) {
      // A member in the table is odd.
      const std::uint64_t i = exponents[at];
      bits = 2 * bits + (table[i / 2 / kWordBits] >> i / 2 % kWordBits & i & 1);
    }
    traces.push_back(bits | untabulated[first / kWordBits]);
  }
}

namespace {

constexpr std::size_t kPlaces = 64;
// Orbits to a pass, which stay in the first-level cache.
constexpr std::size_t kBatch = Traces::kBatch;

// Keeps the target's bits before `to`, and spoils some after the new ones. The source has a word
// to spare. That is much faster than `add_bits` on the short runs here.
void append_bits(Word* target, std::size_t to, const Word* source, std::size_t from,
                 std::size_t count) {
  const auto word_at = [source](std::size_t first) {
    const Word* words = source + first / kWordBits;
    return static_cast<Word>((__uint128_t{words[1]} << kWordBits | words[0]) >> first % kWordBits);
  };
  const std::size_t kept = to % kWordBits;
  target += to / kWordBits;
  *target = (*target & low_bits(kept)) | word_at(from) << kept;
  for (std::size_t done = kWordBits - kept; done < count; done += kWordBits)
    *++target = word_at(from + done);
}

}  // namespace

Fingerprints::Fingerprints(const Order& k, const Polynomial& minimal)
    : k_(k.value), components_(components_of(k.value)), traces_(k, minimal) {}

const Fingerprints::Traced& Fingerprints::traced(std::uint64_t order, const Context& context) {
  if (const auto known = by_order_.find(order); known != by_order_.end()) return known->second;
  Traced traced{OrbitRows(k_, components_, order), {}};
  const std::uint64_t size = traced.orbits.size();
  traced.traces.reserve(words_for(size) + 1);
  std::array<std::uint64_t, kBatch> members;
  for (std::uint64_t first = 0; first < size; first += kBatch) {
    const auto batch = std::span(members).first(std::min<std::uint64_t>(kBatch, size - first));
    traced.orbits.members(first, batch);
    traces_.append(batch, traced.traces);
    if (first % (kBatch << 8) == 0) report_progress(context, 0);
  }
  traced.traces.push_back(0);
  return by_order_.emplace(order, std::move(traced)).first->second;
}

void Fingerprints::visit(std::uint64_t order,
                         const std::function<void(std::span<const Fingerprint>)>& take,
                         const Context& context) {
  const OrbitRows& own = orbits(order, context);
  std::array<const Traced*, kPlaces> images{};
  for (std::size_t place = 0; place < kPlaces; ++place)
    images[place] = &traced(order / std::gcd(order, 2 * place + 1), context);

  std::array<std::array<Word, kBatch / kWordBits>, kPlaces> bits{};
  std::array<OrbitRows::Place, kPlaces> last_places{};
  for (std::uint64_t first = 0; first < own.size(); first += kBatch) {
    const std::size_t count = std::min<std::uint64_t>(kBatch, own.size() - first);
    for (std::size_t at = 0; at < count;) {
      const std::size_t end =
          std::min<std::uint64_t>(count, at + own.length() - (first + at) % own.length());
      const Exponents exponents = own.exponents_of(first + at);
      const bool is_whole_row = end - at == own.length();
      for (std::size_t place = 0; place < kPlaces; ++place) {
        const auto& [rows, traces] = *images[place];
        auto& [row_start, offset, rows_left] = last_places[place];
        if (is_whole_row && rows_left > 1) {
          row_start += rows.length();
          --rows_left;
        } else {
          last_places[place] = rows.image_of(own, exponents, 2 * place + 1);
          if (!is_whole_row) rows_left = 0;
        }
        for (std::uint64_t to = at, from = offset; to < end; from = 0) {
          const std::size_t run = std::min(end - to, rows.length() - from);
          append_bits(bits[place].data(), to, traces.data(), row_start + from, run);
          to += run;
        }
      }
      at = end;
    }
    std::array<Word, kernels::kLineBits> columns;
    for (std::size_t at = 0; at < count; at += columns.size()) {
      const std::size_t width = std::min(columns.size(), count - at);
      kernels::active().transpose_strip(columns.data(), 1, &bits[0][at / kWordBits], bits[0].size(),
                                        kPlaces, width);
      take({columns.data(), width});
    }
    if (first % (kBatch << 8) == 0) report_progress(context, 0);
  }
}

const Translation& Translation::of(std::uint64_t degree) {
  static const std::array translations = {Translation(false), Translation(true)};
  return translations[degree % 2];
}

// D_m(a + 1) is a sum of 1 and of D_l(a) for l <= m.
Translation::Translation(bool trace_of_one) {
  // Bit 128 + l is the coefficient of z^l in D_m(z + 1/z + 1).
  constexpr std::size_t kMiddle = 2 * kPlaces;
  std::bitset<2 * kMiddle> before;
  std::bitset<2 * kMiddle> current = std::bitset<2 * kMiddle>(7) << (kMiddle - 1);
  std::array<Fingerprint, kPlaces> columns{};
  Fingerprint constant = 0;
  for (unsigned m = 1; m < kMiddle; ++m) {
    const Fingerprint place = m % 2 == 1 ? Fingerprint{1} << (m / 2) : 0;
    constant ^= current[kMiddle] && trace_of_one ? place : 0;
    for (std::size_t l = 1; l <= m; ++l)
      columns[odd_part(l) / 2] ^= current[kMiddle + l] ? place : 0;
    before = std::exchange(current, current << 1 ^ current ^ current >> 1 ^ before);
  }
  by_byte_[0][0] = constant;
  for (std::size_t bit = 0; bit < kPlaces; ++bit) {
    const std::size_t filled = std::size_t{1} << bit % 8;
    for (std::size_t i = 0; i < filled; ++i)
      by_byte_[bit / 8][filled + i] = by_byte_[bit / 8][i] ^ columns[bit];
  }
}

}  // namespace lightsout::detail

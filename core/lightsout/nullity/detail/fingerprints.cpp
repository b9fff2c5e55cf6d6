// Each orbit's trace is found once. The traces of D_c along a row of orbits are then those of
// another row, rotated, so one bit of many fingerprints is copied a word at a time.
#include <algorithm>
#include <bit>
#include <numeric>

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

namespace {

constexpr std::size_t kPlaces = 32;
// Orbits to a pass, which stay in the first-level cache.
constexpr std::size_t kBatch = 4096;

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
    for (std::size_t at = 0; at < batch.size(); at += kWordBits)
      traced.traces.push_back(
          traces_.of(batch.subspan(at, std::min(kWordBits, batch.size() - at))));
    if (first % (kBatch << 8) == 0) report_progress(context, 0);
  }
  traced.traces.push_back(0);
  return by_order_.emplace(order, std::move(traced)).first->second;
}

void Fingerprints::append(std::uint64_t order, std::vector<Fingerprint>& fingerprints,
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
      fingerprints.insert(fingerprints.end(), columns.data(), columns.data() + width);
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
  // Bit 64 + l is the coefficient of z^l in D_m(z + 1/z + 1).
  __uint128_t before = 0;
  __uint128_t current = __uint128_t{7} << 63;
  for (unsigned m = 1; m < 2 * kPlaces; ++m) {
    const Fingerprint place = m % 2 == 1 ? Fingerprint{1} << (m / 2) : 0;
    for_each_one(static_cast<Word>(current >> 64), [&](std::size_t l) {
      const std::size_t bit = l == 0 ? 0 : odd_part(l) / 2;
      for (unsigned byte = 0; byte < 256; ++byte) {
        if (l == 0 ? trace_of_one : (byte >> (bit % 8) & 1) != 0) by_byte_[bit / 8][byte] ^= place;
      }
    });
    const __uint128_t after = current << 1 ^ current ^ current >> 1 ^ before;
    before = current;
    current = after;
  }
}

}  // namespace lightsout::detail

// Each orbit's trace is found once. The traces of D_c along a row of orbits are then those of
// another row, rotated, so one bit of many fingerprints is copied a word at a time.
#include <bit>
#include <numeric>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/nullity/detail/fingerprints.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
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

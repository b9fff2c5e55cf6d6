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

}  // namespace

Fingerprints::Fingerprints(const Order& k, const Polynomial& minimal)
    : k_(k.value), components_(components_of(k.value)), traces_(k, minimal) {}

const Fingerprints::Traced& Fingerprints::traced(std::uint64_t order, const Context& context) {
  if (const auto known = by_order_.find(order); known != by_order_.end()) return known->second;
  Traced traced{OrbitRows(k_, components_, order), {}};
  const std::uint64_t size = traced.orbits.size();
  traced.traces.reserve(words_for(size));
  std::array<std::uint64_t, kBatch> members;
  for (std::uint64_t first = 0; first < size; first += kBatch) {
    const auto batch = std::span(members).first(std::min<std::uint64_t>(kBatch, size - first));
    traced.orbits.members(first, batch);
    for (std::size_t at = 0; at < batch.size(); at += kWordBits)
      traced.traces.push_back(
          traces_.of(batch.subspan(at, std::min(kWordBits, batch.size() - at))));
    if (first % (kBatch << 8) == 0) report_progress(context, 0);
  }
  return by_order_.emplace(order, std::move(traced)).first->second;
}

void Fingerprints::append(std::uint64_t order, std::vector<Fingerprint>& fingerprints,
                          const Context& context) {
  const OrbitRows& own = orbits(order, context);
  std::array<const Traced*, kPlaces> images{};
  for (std::size_t place = 0; place < kPlaces; ++place)
    images[place] = &traced(order / std::gcd(order, 2 * place + 1), context);

  for (std::uint64_t first = 0; first < own.size(); first += kBatch) {
    const std::size_t count = std::min<std::uint64_t>(kBatch, own.size() - first);
    std::array<std::array<Word, kBatch / kWordBits>, kPlaces> bits{};
    for (std::size_t at = 0; at < count;) {
      const std::size_t end =
          std::min<std::uint64_t>(count, at + own.length() - (first + at) % own.length());
      const Exponents exponents = own.exponents_of(first + at);
      for (std::size_t place = 0; place < kPlaces; ++place) {
        const auto& [rows, traces] = *images[place];
        const auto [row_start, offset] = rows.image_of(exponents, 2 * place + 1);
        for (std::uint64_t to = at, from = offset; to < end; from = 0) {
          const std::size_t run = std::min(end - to, rows.length() - from);
          add_bits(bits[place], to, traces, row_start + from, run);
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

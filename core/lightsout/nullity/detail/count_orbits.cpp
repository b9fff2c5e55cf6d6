// Each orbit of roots gets a fingerprint. An orbit whose translated fingerprint belongs to no orbit
// is ruled out for certain. Any other is settled in the field, unless fingerprints are unique at
// that degree.
#include <algorithm>
#include <bit>
#include <numeric>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/nullity/detail/counts.hpp>
#include <lightsout/nullity/detail/fingerprints.hpp>
#include <lightsout/nullity/detail/roots.hpp>

namespace lightsout::detail {
namespace {

struct Orbit {
  std::uint64_t number;
  Fingerprint fingerprint;
};

// Finds the keys that are added more than once. They are evenly spread, and are parted by their
// top bits into buckets that each fit in cache.
class Repeats {
 public:
  explicit Repeats(std::size_t count)
      : bits_(std::clamp(static_cast<int>(std::bit_width(count)) - 15, 0, 10)),
        room_((count >> bits_) + (count >> bits_) / 16 + 8),
        buckets_(std::size_t{1} << bits_, room_ * kWordBits),
        filled_(buckets_.rows()) {}

  void add(std::span<const Word> keys) {
    Word* const buckets = buckets_.data();
    const std::size_t stride = buckets_.stride();
    for (const Word key : keys) {
      const std::size_t bucket = bucket_of(key);
      if (filled_[bucket] < room_)
        buckets[bucket * stride + filled_[bucket]++] = key;
      else
        overflow_.push_back(key);
    }
  }

  // With them come those that met a full bucket, if chance ever fills one.
  std::vector<Word> find(const Context& context) && {
    std::vector<Word> found = std::move(overflow_);
    for (std::size_t bucket = 0; bucket < buckets_.rows(); ++bucket) {
      report_progress(context, 0);
      std::span<Word> keys = buckets_.row(bucket).first(filled_[bucket]);
      for (const int used : {bits_, bits_ + 24}) keys = thinned(keys, used);
      std::ranges::sort(keys);
      for (std::size_t i = 1; i < keys.size(); ++i) {
        if (keys[i] == keys[i - 1] && (found.empty() || found.back() != keys[i]))
          found.push_back(keys[i]);
      }
    }
    return found;
  }

 private:
  std::size_t bucket_of(Word key) const { return key >> 1 >> (63 - bits_); }

  // Keeps the keys that share their next bits with another. There is no branch to stall the reads.
  std::span<Word> thinned(std::span<Word> keys, int used) {
    const int bits = std::max(6, static_cast<int>(std::bit_width(keys.size())) + 4);
    // A word has 32 slots, with a bit for one key and a bit for more.
    slots_.assign(std::size_t{1} << (bits - 5), 0);
    Word* const slots = slots_.data();
    const auto slot_of = [=](Word key) { return key << used >> (64 - bits); };
    for (const Word key : keys) {
      Word& word = slots[slot_of(key) / 32];
      const Word first = Word{1} << (2 * slot_of(key) % 64);
      word |= first | (word & first) << 1;
    }
    std::size_t kept = 0;
    for (const Word key : keys) {
      keys[kept] = key;
      kept += slots[slot_of(key) / 32] >> (2 * slot_of(key) % 64) >> 1 & 1;
    }
    return keys.first(kept);
  }

  int bits_;
  std::size_t room_;
  BitMatrix buckets_;
  std::vector<std::size_t> filled_;
  std::vector<Word> overflow_;
  std::vector<Word> slots_;
};

// The same for a fingerprint and its translation, and for no other.
Word key_of(Fingerprint f, Fingerprint translated) {
  return std::min(f, translated) * 0x9e3779b97f4a7c15;
}

// Those whose translated fingerprint is an orbit's, by rising fingerprint; and perhaps a few more.
// The orbits of the orders are numbered in turn. Most often there is none, so the first pass does
// without the numbers.
std::vector<Orbit> candidates(Fingerprints& fingerprints, std::span<const std::uint64_t> orders,
                              std::size_t count, const Translation& plus_one,
                              const Context& context) {
  Repeats repeats(count);
  bool has_own_partner = false;
  std::vector<Word> keys;
  const auto add = [&](std::span<const Fingerprint> some) {
    keys.resize(some.size());
    for (std::size_t i = 0; i < some.size(); ++i) {
      const Fingerprint translated = plus_one(some[i]);
      has_own_partner |= translated == some[i];
      keys[i] = key_of(some[i], translated);
    }
    repeats.add(keys);
  };
  for (const std::uint64_t order : orders) fingerprints.visit(order, add, context);
  keys = std::move(repeats).find(context);
  if (keys.empty() && !has_own_partner) return {};

  const int bits = std::max(16, static_cast<int>(std::bit_width(keys.size())) + 6);
  BitVector marked(std::size_t{1} << bits);
  for (const Word key : keys) marked.set(key >> (64 - bits));
  std::vector<Orbit> orbits;
  std::uint64_t number = 0;
  const auto keep = [&](std::span<const Fingerprint> some) {
    for (const Fingerprint f : some) {
      const Fingerprint translated = plus_one(f);
      if (translated == f || marked.get(key_of(f, translated) >> (64 - bits)))
        orbits.push_back({number, f});
      ++number;
    }
  };
  for (const std::uint64_t order : orders) fingerprints.visit(order, keep, context);
  std::ranges::sort(orbits, {}, &Orbit::fingerprint);
  return orbits;
}

}  // namespace

double counting_bytes(const Order& k) {
  // Enough even where half the orbits have a partner.
  constexpr double kBytesPerOrbit = 32;
  return kBytesPerOrbit * static_cast<double>(k.value) / static_cast<double>(k.group_size()) +
         Traces::bytes(k);
}

std::uint64_t count_orbits(std::span<const Order> divisors, const SparseModulus& modulus,
                           const Context& context, std::uint64_t exact_degree) {
  const Order& k = divisors.back();
  Roots roots(k, modulus, context);
  Fingerprints fingerprints(k, roots.minimal_polynomial());
  std::vector<std::uint64_t> orders;
  std::uint64_t total = 0;
  // By the number of their first orbit.
  std::map<std::uint64_t, const OrbitRows*> by_start;
  for (const Order& divisor : divisors) {
    if (divisor.degree() != k.degree()) continue;
    const OrbitRows* rows = by_start[total] = &fingerprints.orbits(divisor.value, context);
    orders.push_back(divisor.value);
    total += rows->size();
  }
  const auto rows_of = [&](const Orbit& o) { return *std::prev(by_start.upper_bound(o.number)); };

  const Translation& plus_one = Translation::of(k.degree());
  const std::vector<Orbit> orbits = candidates(fingerprints, orders, total, plus_one, context);
  std::uint64_t count = 0;
  for (const Orbit& orbit : orbits) {
    const Fingerprint wanted = plus_one(orbit.fingerprint);
    const auto partner = std::ranges::lower_bound(orbits, wanted, {}, &Orbit::fingerprint);
    if (partner == orbits.end() || partner->fingerprint != wanted) continue;
    const auto [start, rows] = rows_of(orbit);
    std::uint64_t w_order = rows_of(*partner).second->divisor();
    if (k.degree() > exact_degree) {
      report_progress(context, 0);
      std::uint64_t member = 0;
      rows->members(orbit.number - start, {&member, 1});
      w_order = roots.partner_order(member);
    }
    if (std::lcm(rows->divisor(), w_order) == k.value) count += k.degree();
  }
  return count;
}

}  // namespace lightsout::detail

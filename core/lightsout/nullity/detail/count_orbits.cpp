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

// Drops most of the orbits whose translated fingerprint is no orbit's. Translation is its own
// inverse, so an orbit's partners stay with it. `mixer` is odd.
template <class OrbitAt>
std::vector<Orbit> thinned(std::size_t count, OrbitAt orbit_at, const Translation& plus_one,
                           Fingerprint mixer) {
  const int bits = std::min(32, static_cast<int>(std::bit_width(count)) + 3);
  const auto slot = [=](Fingerprint f) { return f * mixer >> (32 - bits); };
  BitVector present(std::size_t{1} << bits);
  const std::span<Word> words = present.words();
  for (std::size_t i = 0; i < count; ++i) {
    const Fingerprint at = slot(orbit_at(i).fingerprint);
    words[at / kWordBits] |= Word{1} << at % kWordBits;
  }
  // Survivors are listed without a branch, which would stall the reads that follow.
  std::vector<Orbit> kept;
  std::array<std::size_t, 1024> survivors;
  for (std::size_t first = 0; first < count; first += survivors.size()) {
    std::size_t found = 0;
    for (std::size_t i = first; i < std::min(count, first + survivors.size()); ++i) {
      survivors[found] = i;
      found += present.get(slot(plus_one(orbit_at(i).fingerprint))) ? 1 : 0;
    }
    for (const std::size_t i : std::span(survivors).first(found)) kept.push_back(orbit_at(i));
  }
  return kept;
}

// Those that may have a partner, by rising fingerprint.
std::vector<Orbit> candidates(const std::vector<Fingerprint>& all, const Translation& plus_one) {
  constexpr Fingerprint kMixer = 0x9e3779b1;
  std::vector<Orbit> orbits = thinned(
      all.size(),
      [&](std::size_t i) {
        return Orbit{i, all[i]};
      },
      plus_one, kMixer);
  for (const Fingerprint mixer : {kMixer * kMixer, kMixer * kMixer * kMixer}) {
    orbits = thinned(
        orbits.size(), [&](std::size_t i) { return orbits[i]; }, plus_one, mixer);
  }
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
                           const Context& context) {
  const Order& k = divisors.back();
  Roots roots(k, modulus, context);
  Fingerprints fingerprints(k, roots.minimal_polynomial());
  std::vector<Fingerprint> all;
  all.reserve(k.value / k.group_size());
  // By the number of their first orbit.
  std::map<std::uint64_t, const OrbitRows*> by_start;
  for (const Order& divisor : divisors) {
    if (divisor.degree() != k.degree()) continue;
    by_start[all.size()] = &fingerprints.orbits(divisor.value, context);
    fingerprints.append(divisor.value, all, context);
  }
  const auto rows_of = [&](const Orbit& o) { return *std::prev(by_start.upper_bound(o.number)); };

  const Translation& plus_one = Translation::of(k.degree());
  const std::vector<Orbit> orbits = candidates(all, plus_one);
  std::uint64_t count = 0;
  for (const Orbit& orbit : orbits) {
    const Fingerprint wanted = plus_one(orbit.fingerprint);
    const auto partner = std::ranges::lower_bound(orbits, wanted, {}, &Orbit::fingerprint);
    if (partner == orbits.end() || partner->fingerprint != wanted) continue;
    const auto [start, rows] = rows_of(orbit);
    std::uint64_t w_order = rows_of(*partner).second->divisor();
    if (k.degree() > kExactFingerprintDegree) {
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

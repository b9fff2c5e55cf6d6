// A root's fingerprint is the traces of D_1, D_3, ... D_63 at it. Conjugate roots share it, and up
// to degree 32 no others do.
#pragma once

#include <lightsout/gf2/polynomial.hpp>
#include <lightsout/nullity/detail/orders.hpp>

namespace lightsout::detail {

using Fingerprint = std::uint32_t;
inline constexpr std::uint64_t kExactFingerprintDegree = 32;

/// The fingerprints of the roots z^i + 1/z^i, from the minimal polynomial of z + 1/z.
class Fingerprints {
 public:
  Fingerprints(const Order& k, const Polynomial& minimal);

  /// What it holds at first; a rare orbit makes it take more.
  static double bytes(const Order& k);

  /// Its lowest `places` bits, a multiple of four. Fastest for small i.
  Fingerprint of_root(std::uint64_t i, unsigned places = 32);

  /// The fingerprint of a + 1, from that of a. No bit depends on a higher one.
  Fingerprint plus_one(Fingerprint fingerprint) const;

 private:
  void tabulate(std::uint64_t reach);
  std::uint64_t bring_within_reach(std::uint64_t i);

  Order k_;
  Polynomial numerator_;
  Polynomial denominator_;
  std::uint64_t reach_ = 0;
  std::vector<Word> odd_traces_;  // Bit j is the trace of root 2 j + 1, up to root `reach_`.
};

}  // namespace lightsout::detail

// A root's fingerprint is the traces of D_1, D_3, ... D_63 at it. Conjugate roots share it, and up
// to degree 32 no others do.
#pragma once

#include <array>
#include <map>

#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/nullity/detail/orbits.hpp>
#include <lightsout/nullity/detail/orders.hpp>

namespace lightsout::detail {

/// The traces of the roots z^i + 1/z^i, from the minimal polynomial of z + 1/z, for z of order k.
class Traces {
 public:
  Traces(const Order& k, const Polynomial& minimal);

  static double bytes(const Order& k);

  /// A bit for each of up to 64 exponents i, which are below k.
  Word of(std::span<const std::uint64_t> exponents) const;

 private:
  /// The least few of an orbit's odd members are in the table. This is one, or else 0.
  std::uint64_t tabulated_member(std::uint64_t i) const;
  bool untabulated_trace(std::uint64_t i) const;

  Order k_;
  int run_;                       // The table ends at k / 2^run.
  std::array<int, 4> spreads_{};  // Shifts that widen one bit to run - 1.
  Word minus_inverse_;            // Of k, modulo 2^64.
  Halves denominator_;
  std::vector<Word> odd_traces_;  // Bit j is the trace of root 2 j + 1.
};

using Fingerprint = std::uint32_t;
inline constexpr std::uint64_t kExactFingerprintDegree = 32;

/// The fingerprints of the roots z^i + 1/z^i, from the minimal polynomial of z + 1/z.
class Fingerprints {
 public:
  Fingerprints(const Order& k, const Polynomial& minimal);
  Fingerprints(const Fingerprints&) = delete;
  Fingerprints& operator=(const Fingerprints&) = delete;

  /// The orbits of the i for which z^i has this order.
  const OrbitRows& orbits(std::uint64_t order, const Context& context) {
    return traced(order, context).orbits;
  }

  /// Appends a fingerprint for each of those.
  void append(std::uint64_t order, std::vector<Fingerprint>& fingerprints, const Context& context);

 private:
  struct Traced {
    OrbitRows orbits;
    std::vector<Word> traces;  // A bit for each orbit, and a word to spare.
  };

  const Traced& traced(std::uint64_t order, const Context& context);

  std::uint64_t k_;
  std::vector<PrimeComponent> components_;
  Traces traces_;
  std::map<std::uint64_t, Traced> by_order_;
};

/// Takes the fingerprint of a to that of a + 1, which is an affine map.
class Translation {
 public:
  /// For roots of this degree.
  static const Translation& of(std::uint64_t degree);

  Fingerprint operator()(Fingerprint f) const {
    return by_byte_[0][f & 0xff] ^ by_byte_[1][f >> 8 & 0xff] ^ by_byte_[2][f >> 16 & 0xff] ^
           by_byte_[3][f >> 24];
  }

 private:
  explicit Translation(bool trace_of_one);

  std::array<std::array<Fingerprint, 256>, 4> by_byte_{};
};

}  // namespace lightsout::detail

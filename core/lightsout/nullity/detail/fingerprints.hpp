// A root's fingerprint is the traces of D_1, D_3, ... D_127 at it. Conjugate roots share it, and up
// to degree 64 no others do.
#pragma once

#include <array>
#include <functional>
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

  static constexpr std::size_t kBatch = 2048;

  /// Appends a bit for each of up to kBatch exponents i, which are below k, in whole words. It
  /// overwrites the exponents.
  void append(std::span<std::uint64_t> exponents, std::vector<Word>& traces) const;

 private:
  bool untabulated_trace(std::uint64_t i) const;

  Order k_;
  int run_;                       // The table ends at k / 2^run.
  std::array<int, 3> spreads_{};  // Shifts that widen one bit to run - 1.
  Word minus_inverse_;            // Of k, modulo 2^64.
  Halves denominator_;
  std::vector<Word> odd_traces_;  // Bit j is the trace of root 2 j + 1.
};

using Fingerprint = Word;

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

  /// Hands over a fingerprint for each of those, some at a time. A second call is quicker.
  void visit(std::uint64_t order, const std::function<void(std::span<const Fingerprint>)>& take,
             const Context& context);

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
    Fingerprint image = 0;
    for (const auto& images : by_byte_) image ^= images[f & 0xff], f >>= 8;
    return image;
  }

 private:
  explicit Translation(bool trace_of_one);

  std::array<std::array<Fingerprint, 256>, 8> by_byte_{};
};

}  // namespace lightsout::detail

#pragma once

#include <array>

#include <lightsout/gf2/detail/halves.hpp>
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

}  // namespace lightsout::detail

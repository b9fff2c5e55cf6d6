// Numbers the orbits of the residues modulo k under doubling and negation, in such a way that
// multiplying by a small number takes whole runs of orbits to runs.
#pragma once

#include <array>

#include <lightsout/nullity/detail/orders.hpp>

namespace lightsout::detail {

/// The largest number that a row of orbits can be multiplied by.
inline constexpr std::uint64_t kMostMultiplier = 127;

/// An exponent for each prime of k, and one more. An odd number below 2^63 has at most 14 primes.
using Exponents = std::array<std::uint64_t, 15>;

/// One prime power of k.
struct PrimeComponent {
  std::uint64_t prime;
  std::uint64_t power;
  std::uint64_t root;  ///< primitive
  /// Of each multiplier, less its factors of the prime.
  std::array<std::uint64_t, kMostMultiplier + 1> logarithms;
};

std::vector<PrimeComponent> components_of(std::uint64_t k);

/// The orbits of the residues i for which k / gcd(i, k) is one divisor of k, in rows of one length.
///
/// Such a residue is the sum of (k / q) root^e over the prime powers q of the divisor. So it has a
/// vector of exponents, and an orbit is a class of those modulo a lattice. One more exponent counts
/// the steps along a row. A step raises all the others by 1, which makes the rows long.
class OrbitRows {
 public:
  /// It refers to the components, which are those of k.
  OrbitRows(std::uint64_t k, std::span<const PrimeComponent> components, std::uint64_t divisor);

  std::uint64_t divisor() const { return divisor_; }
  std::uint64_t length() const { return basis_.back()[basis_.size() - 1]; }
  /// Of all the rows together. Orbits are numbered row by row.
  std::uint64_t size() const { return size_; }

  /// A member of each orbit from `first` on.
  void members(std::uint64_t first, std::span<std::uint64_t> members) const;

  Exponents exponents_of(std::uint64_t orbit) const;

  struct Place {
    std::uint64_t row_start;  ///< the number of the row's first orbit
    std::uint64_t offset;
    /// So many rows, from the orbit's own, go to consecutive rows with the same offset.
    std::uint64_t rows;
  };

  /// Where an orbit of `from` goes when it is multiplied by an odd number. The divisor here must be
  /// the orbit's, less what it shares with the multiplier. The next orbit of its row goes to the
  /// next one of the row here, which closes to a cycle.
  Place image_of(const OrbitRows& from, const Exponents& orbit, std::uint64_t multiplier) const;

 private:
  /// The same orbit's least exponents.
  Exponents reduced(Exponents exponents) const;
  /// Subtracts as many times the vector as clears most of this coordinate, its first that is not 0.
  void reduce(Exponents& exponents, const Exponents& vector, std::size_t coordinate) const;

  std::uint64_t k_;
  std::span<const PrimeComponent> components_;
  std::uint64_t divisor_;
  std::uint64_t step_ = 0;  // The number that is each component's root.
  Exponents powers_{};      // The divisor's.
  Exponents periods_{};
  std::vector<Exponents> basis_;  // Of the lattice, triangular.
  std::uint64_t size_ = 1;
  // What each exponent adds to the later ones when it wraps around; and each multiplier to all.
  std::vector<Exponents> carries_;
  std::vector<Exponents> multipliers_;
};

}  // namespace lightsout::detail

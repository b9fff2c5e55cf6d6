// The orders of roots of unity mod a prime p, and the two tests that prove an order's count to be
// zero. The orders are coprime to p. docs/sieve.md has the notation and the proofs.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <lightsout/base/context.hpp>

namespace lightsout::detail {

struct Order {
  std::uint64_t value = 1;    ///< k
  std::uint64_t period = 1;   ///< o(k), the order of p modulo k
  bool has_minus_one = true;  ///< whether -1 is a power of p modulo k

  /// h(k), the size of the group that p and -1 generate.
  std::uint64_t group_size() const { return has_minus_one ? period : 2 * period; }
  /// Of z + 1/z over GF(p), for z of order k > 2.
  std::uint64_t degree() const { return group_size() / 2; }
};

/// Of coprime orders.
Order operator*(const Order& a, const Order& b);

/// q, q^2, ... for a prime q, as far as they divide some number.
using PrimePowers = std::vector<Order>;

/// `multiple` is a multiple of the order of p modulo q.
PrimePowers prime_powers(std::uint64_t p, std::uint64_t q, std::uint64_t multiple,
                         std::uint64_t most);

/// Every divisor of the product, from 1 to the product itself, placed so that those at equal
/// distances from the two ends are complements.
std::vector<Order> divisors_of(std::span<const std::span<const Order>> factors);
std::vector<Order> divisors_of(std::uint64_t order, std::uint64_t p = 2);

bool passes_size_test(const Order& k);
/// Takes the divisors of k, as `divisors_of` places them.
bool passes_translation_test(std::span<const Order> divisors);

/// The divisors above 3 that pass both tests, rising.
std::vector<Order> surviving_divisors(std::uint64_t order, std::uint64_t p = 2);

/// All the orders from 4 to `most` that pass both tests, rising. `most` times p is below 2^64.
std::vector<Order> surviving_orders(std::uint64_t most, std::uint64_t p, const Context& context);

}  // namespace lightsout::detail

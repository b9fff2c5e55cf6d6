#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/fibonacci.hpp>

namespace lightsout::detail {

FibonacciPair fibonacci(std::uint64_t k, bool shifted, const Polynomial& modulus,
                        const Context& context) {
  return fibonacci(std::span<const Word>(&k, 1), shifted, modulus, context);
}

FibonacciPair fibonacci(std::span<const Word> k, bool shifted, const Polynomial& modulus,
                        const Context& context) {
  auto [current, next] = by_doubling(
      k, Polynomial::from_exponents({0}),
      [&](const Polynomial& p) { return shifted ? (p << 1) + p : p << 1; },
      [&](Polynomial p) {
        if (modulus.is_zero() || p.degree() < modulus.degree()) return p;
        report_progress(context, 0);
        return p % modulus;
      });
  return {std::move(current), std::move(next)};
}

Polynomial roots_of_order(std::uint64_t k, bool shifted, const Polynomial& modulus,
                          const Context& context) {
  const FibonacciPair f = fibonacci(k / 2, shifted, modulus, context);
  return f.current + f.next;
}

}  // namespace lightsout::detail

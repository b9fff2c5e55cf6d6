#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/fibonacci.hpp>
#include <lightsout/nullity/detail/counts.hpp>
#include <lightsout/nullity/detail/integers.hpp>

namespace lightsout::detail {

std::uint64_t count_pair(std::uint64_t z_order, std::uint64_t w_order, const Context& context) {
  if (z_order > w_order) std::swap(z_order, w_order);
  Polynomial common = roots_of_order(z_order, false, {}, context);
  common = gcd(common, roots_of_order(w_order, true, common, context), context);
  for (const bool shifted : {false, true}) {
    if (common.degree() == 0) break;
    const std::uint64_t order = shifted ? w_order : z_order;
    for (const std::uint64_t prime : distinct_primes(order)) {
      common = common / gcd(common, roots_of_order(order / prime, shifted, common, context));
    }
  }
  return common.degree();
}

void require_countable_pair(std::uint64_t z_order, std::uint64_t w_order, const Context& context) {
  constexpr std::uint64_t kMostOrder = std::uint64_t{1} << 28;
  const std::uint64_t smaller = std::min(z_order, w_order);
  const auto bytes = static_cast<double>(smaller);
  if (smaller <= kMostOrder && fits_in_memory(context, bytes)) return;
  const std::string job = fmt::format("the pair of surviving divisors {} and {}", z_order, w_order);
  require_memory(context, bytes, job);
  throw LimitError(fmt::format("{} needs a gcd of degree {}, and the limit is {}", job, smaller / 2,
                               kMostOrder / 2));
}

}  // namespace lightsout::detail

#include <bit>

#include <lightsout/base/detail/integers.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/nullity/detail/roots.hpp>

namespace lightsout::detail {

namespace {

// The first elements to try: the odd powers of x whose z lies in the same group as k's. The trace
// of 1/x^j tells which, and it is a coefficient of the series f'/f.
std::vector<Word> promising_elements(const Order& k, const SparseModulus& modulus) {
  if (modulus.degree <= kWordBits) return {};
  const Polynomial derivative({modulus.tail >> 1 & 0x5555555555555555});
  const Word traces = series_quotient(derivative, Polynomial({modulus.tail}), 1)[0];
  std::vector<Word> elements;
  for (std::size_t j = 1; j < kWordBits; j += 2) {
    if ((traces >> (j - 1) & 1) == (k.has_minus_one ? 1 : 0)) elements.push_back(Word{1} << j);
  }
  return elements;
}

}  // namespace

// Every element of the field is z + 1/z for a z whose order divides 2^D - 1 or 2^D + 1, and k
// divides one of those. So a fair share of the elements lead to a z of order k.
Roots::Roots(const Order& k, const SparseModulus& modulus, const Context& context)
    : k_(k), primes_(distinct_primes(k.value)), field_(modulus) {
  const std::vector<Word> first = promising_elements(k, modulus);
  for (std::size_t i = 0; i == 0 || order_of(root_) != k.value; ++i) {
    report_progress(context, 0);
    root_ = dickson_of_cofactor(i < first.size() ? first[i] : i - first.size() + 1);
  }
}

// D_e(small) for e = (2^D -+ 1) / k. That is small * f_e(small), and the Fibonacci polynomials
// double by squarings and products with `small` alone, each in linear time.
Roots::Element Roots::dickson_of_cofactor(Word small) {
  Element current = field_.element(0);
  Element next = field_.element(1);
  // Long division of 2^D by k gives the bits of its floor: e, or e - 1 where k divides 2^D + 1.
  for (std::uint64_t bit = 0, remainder = 1; bit < k_.degree(); ++bit) {
    const bool one = 2 * remainder >= k_.value;
    remainder = 2 * remainder - (one ? k_.value : 0);
    Element& to_odd = one ? current : next;
    Element& to_even = one ? next : current;
    field_.add(to_odd, to_even);
    field_.square(to_odd);
    field_.square(to_even);
    field_.scale(to_even, small);
  }
  Element& result = k_.has_minus_one ? next : current;
  field_.scale(result, small);
  return std::move(result);
}

// By D_2i = D_i^2 and D_(2i+1) = D_i D_(i+1) + a.
Roots::Element Roots::dickson(std::uint64_t i, const Element& a) {
  Element current = field_.element(0);
  Element next = a;
  for (int bit = static_cast<int>(std::bit_width(i)) - 1; bit >= 0; --bit) {
    const bool one = (i >> bit & 1) != 0;
    Element& to_odd = one ? current : next;
    Element& to_even = one ? next : current;
    field_.multiply(to_odd, to_even);
    field_.add(to_odd, a);
    field_.square(to_even);
  }
  return current;
}

std::uint64_t Roots::order_of(const Element& a) {
  if (!field_.is_zero(dickson(k_.value, a))) return 0;
  std::uint64_t order = k_.value;
  for (const std::uint64_t prime : primes_) {
    while (order % prime == 0 && field_.is_zero(dickson(order / prime, a))) order /= prime;
  }
  return order;
}

Polynomial Roots::minimal_polynomial() { return detail::minimal_polynomial(field_, root_); }

std::uint64_t Roots::partner_order(std::uint64_t i) {
  Element partner = dickson(i, root_);
  partner[0] ^= 1;
  return order_of(partner);
}

}  // namespace lightsout::detail

// Mod an odd prime that does not divide k = n + 1, a path's eigenvalues are a_i = z^i + 1/z^i for i
// from 1 to n, where z has order 2 k. The n x n grid's nullity is the number of pairs with
// a_i + a_j + 1 = 0. Such a pair belongs to a smaller period if i, j and k have a common factor.
#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>

#include "tests/recount/recount.hpp"

namespace recount {
namespace {

using Wide = __uint128_t;
// A polynomial's coefficients, from the constant term. Sums of their products fit.
using Digits = std::array<std::uint16_t, 48>;

class OddField {
 public:
  // Ben-Or's test: a modulus with a factor of degree i shares it with x^(p^i) - x.
  OddField(int prime, std::size_t degree) : prime_(prime), degree_(degree) {
    const auto is_irreducible = [&] {
      Digits power = times_x(digits_of(1));
      for (std::size_t i = 1; 2 * i <= degree; ++i) {
        const Digits base = power;
        for (int times = 1; times < prime; ++times) power = multiply(power, base);
        if (!is_coprime(less(power, digits_of(prime)))) return false;
      }
      return true;
    };
    for (Number tail = 1; tail_ = digits_of(tail), !is_irreducible();) ++tail;
  }

  Digits digits_of(Number number) const {
    Digits digits{};
    for (std::size_t i = 0; i < degree_; ++i, number /= prime_)
      digits[i] = static_cast<std::uint16_t>(number % prime_);
    return digits;
  }

  Wide number_of(const Digits& digits) const {
    Wide number = 0;
    for (std::size_t i = degree_; i-- > 0;) number = number * prime_ + digits[i];
    return number;
  }

  // a - times b.
  Digits less(Digits a, const Digits& b, int times = 1) const {
    for (std::size_t i = 0; i <= degree_; ++i)
      a[i] = static_cast<std::uint16_t>((a[i] + (prime_ - times) * b[i]) % prime_);
    return a;
  }

  // a, x a, x^2 a, and so on.
  std::vector<Digits> multiples_of(const Digits& a) const {
    std::vector<Digits> multiples = {a};
    while (multiples.size() < degree_) multiples.push_back(times_x(multiples.back()));
    return multiples;
  }

  // The product of b and the element with these multiples, less c.
  Digits product_less(const std::vector<Digits>& multiples, const Digits& b,
                      const Digits& c) const {
    Digits sum{};
    for (std::size_t j = 0; j < degree_; ++j) {
      for (std::size_t i = 0; i < sum.size(); ++i)
        sum[i] = static_cast<std::uint16_t>(sum[i] + b[j] * multiples[j][i]);
    }
    return less(sum, c);
  }

  // z^i + 1/z^i, from a = z + 1/z.
  Digits dickson(Wide i, const Digits& a) const {
    std::array<Digits, 2> pair = {digits_of(2), a};
    for (int bit = 127; bit >= 0; --bit) {
      const auto one = static_cast<std::size_t>(i >> bit & 1);
      pair[1 - one] = less(multiply(pair[0], pair[1]), a);
      pair[one] = less(multiply(pair[one], pair[one]), digits_of(2));
    }
    return pair[0];
  }

 private:
  Digits multiply(const Digits& a, const Digits& b) const {
    return product_less(multiples_of(a), b, {});
  }

  Digits times_x(const Digits& a) const {
    Digits shifted{};
    std::copy_n(a.begin(), degree_ - 1, shifted.begin() + 1);
    return less(shifted, tail_, a[degree_ - 1]);
  }

  bool is_coprime(Digits a) const {
    const auto length = [](const Digits& p) {
      std::size_t used = p.size();
      while (used > 0 && p[used - 1] == 0) --used;
      return used;
    };
    Digits b = tail_;
    for (b[degree_] = 1; length(b) > 0; std::swap(a, b)) {
      while (length(a) >= length(b)) {
        Digits shifted{};
        std::copy_n(b.begin(), length(b), &shifted[length(a) - length(b)]);
        a = less(a, shifted);
      }
    }
    return length(a) == 1;
  }

  int prime_;
  std::size_t degree_;
  Digits tail_{};  // The modulus, less x^degree.
};

}  // namespace

Number primitive_nullity_mod_odd(Number period, int prime) {
  const Number order = 2 * period;
  std::size_t degree = 1;
  Wide size = prime;
  for (; size % order != 1 && size % order != order - 1; size *= prime) {
    if (++degree == Digits().size() || size >> 120 != 0)
      throw std::runtime_error("the field of " + std::to_string(period) + " is too large");
  }
  const OddField field(prime, degree);
  const Digits two = field.digits_of(2);
  const auto has_that_order = [&](const Digits& a) {
    return field.dickson(order, a) == two && std::ranges::none_of(primes_of(order), [&](Number p) {
             return field.dickson(order / p, a) == two;
           });
  };
  Digits root = two;
  for (Number tried = 0; !has_that_order(root); ++tried)
    root = field.dickson((size + 1) / order, field.digits_of(tried));

  const std::vector<Digits> multiples = field.multiples_of(root);
  const Digits minus_one = field.digits_of(prime - 1);
  std::vector<std::pair<Wide, Number>> roots;
  std::vector<std::pair<Wide, Number>> partners;
  Digits before = two;
  Digits a = root;
  for (Number i = 1; i < period; ++i) {
    roots.emplace_back(field.number_of(a), i);
    partners.emplace_back(field.number_of(field.less(minus_one, a)), i);
    before = std::exchange(a, field.product_less(multiples, a, before));
  }
  std::ranges::sort(roots);
  std::ranges::sort(partners);
  Number nullity = 0;
  for (const auto& [partner, i] : partners) {
    const auto found = std::ranges::lower_bound(roots, std::pair(partner, Number{0}));
    if (found == roots.end() || found->first != partner) continue;
    if (std::gcd(period, std::gcd(i, found->second)) > 1) return 0;
    ++nullity;
  }
  return nullity;
}

Number grid_nullity(std::size_t side, int prime) {
  const std::size_t cells = side * side;
  std::vector<std::vector<int>> rows(cells, std::vector<int>(cells));
  const auto gap = [](std::size_t a, std::size_t b) { return std::max(a, b) - std::min(a, b); };
  for (std::size_t i = 0; i < cells; ++i) {
    for (std::size_t j = 0; j < cells; ++j)
      rows[i][j] = gap(i / side, j / side) + gap(i % side, j % side) <= 1 ? 1 : 0;
  }
  for (std::size_t col = 0; col < cells; ++col) {
    const auto found = std::ranges::find_if(rows, [col](const auto& row) { return row[col] != 0; });
    if (found == rows.end()) continue;
    const std::vector<int> pivot = std::move(*found);
    rows.erase(found);
    for (std::vector<int>& row : rows) {
      while (row[col] != 0) {
        for (std::size_t j = col; j < cells; ++j) row[j] = (row[j] + pivot[j]) % prime;
      }
    }
  }
  return rows.size();
}

}  // namespace recount

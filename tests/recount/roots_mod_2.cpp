// With k = n + 1 odd, the n x n grid's nullity is twice the number of roots a = z + 1/z, z^k = 1,
// z != 1, for which a + 1 is a root too. This lists the roots in their field, and looks a + 1 up.
#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>
#include <string>
#include <utility>

#include "tests/recount/recount.hpp"

namespace recount {
namespace {

int degree_of(Number polynomial) { return static_cast<int>(std::bit_width(polynomial)) - 1; }

class Field {
 public:
  // Ben-Or's test: a modulus with a factor of degree i shares it with x^(2^i) + x.
  explicit Field(int degree) : modulus_(Number{1} << degree | 1) {
    for (Number power = 2, i = 1; 2 * i <= static_cast<Number>(degree); ++i) {
      power = multiply(power, power);
      if (!is_coprime(power ^ 2)) modulus_ += 2, power = 2, i = 0;
    }
  }

  Number multiply(Number a, Number b) const {
    Number product = 0;
    for (; b != 0; b >>= 1, a = std::min(a << 1, a << 1 ^ modulus_)) product ^= (b & 1) * a;
    return product;
  }

  // z^i + 1/z^i, from a = z + 1/z.
  Number dickson(Number i, Number a) const {
    std::array<Number, 2> pair = {0, a};
    for (int bit = degree_of(i); bit >= 0; --bit) {
      const Number one = i >> bit & 1;
      pair[1 - one] = multiply(pair[0], pair[1]) ^ a;
      pair[one] = multiply(pair[one], pair[one]);
    }
    return pair[0];
  }

 private:
  bool is_coprime(Number a) const {
    for (Number b = modulus_; b != 0; std::swap(a, b)) {
      while (degree_of(a) >= degree_of(b)) a ^= b << (degree_of(a) - degree_of(b));
    }
    return a == 1;
  }

  Number modulus_;
};

// A linear map of the field, a byte at a time.
class Tabulated {
 public:
  template <class Map>
  Tabulated(int degree, Map map) {
    for (std::size_t i = 0; i < table_.size(); ++i)
      table_[i] = map(Number{i % 256} << (i / 256 * 8) & ((Number{1} << degree) - 1));
  }

  Number operator()(Number a) const {
    Number image = 0;
    for (std::size_t byte = 0; byte < 8; ++byte)
      image ^= table_[256 * byte + (a >> 8 * byte & 255)];
    return image;
  }

 private:
  std::array<Number, 2048> table_{};
};

// The roots of i, 2 i, 4 i, ... and their negatives are conjugate. This is 0 unless i is the least
// of those, and otherwise how many roots they give.
Number conjugates_led_by(Number i, Number k) {
  Number count = 0;
  Number j = i;
  do {
    j = std::min(2 * j, k - 2 * j);
    ++count;
  } while (j > i);
  return j == i ? count : 0;
}

Number nullity_of_period(Number k) {
  if (k <= 3) return 0;
  const auto degree = static_cast<int>(conjugates_led_by(1, k));
  if (degree > 63) throw std::runtime_error("the field of " + std::to_string(k) + " is too large");
  const Field field(degree);
  const std::vector<Number> primes = primes_of(k);
  const auto has_order_k = [&](Number a) {
    return field.dickson(k, a) == 0 &&
           std::ranges::none_of(primes, [&](Number p) { return field.dickson(k / p, a) == 0; });
  };
  Number root = 0;
  for (Number tried = 1; !has_order_k(root); ++tried)
    root = field.dickson(((Number{1} << degree) + 1) / k, tried);

  const Tabulated square(degree, [&](Number a) { return field.multiply(a, a); });
  const Tabulated times_step(degree, [&](Number a) { return field.multiply(a, square(root)); });
  // Each orbit as its least conjugate; and that of a + 1, with how many roots the orbit has.
  std::vector<Number> roots;
  std::vector<std::pair<Number, Number>> translated;
  for (Number i = 1, before = root, a = root; 2 * i < k; i += 2) {
    if (const Number count = conjugates_led_by(i, k); count > 0) {
      roots.push_back(a);
      translated.emplace_back(a ^ 1, count);
      for (Number conjugate = square(a); conjugate != a; conjugate = square(conjugate)) {
        roots.back() = std::min(roots.back(), conjugate);
        translated.back().first = std::min(translated.back().first, conjugate ^ 1);
      }
    }
    before = std::exchange(a, times_step(a) ^ before);
  }
  std::ranges::sort(roots);
  std::ranges::sort(translated);
  Number nullity = 0;
  for (const auto& [least, count] : translated)
    nullity += std::ranges::binary_search(roots, least) ? 2 * count : 0;
  return nullity;
}

}  // namespace

std::vector<Number> primes_of(Number k) {
  std::vector<Number> primes;
  for (Number p = 2; p * p <= k; ++p) {
    if (k % p == 0) primes.push_back(p);
    while (k % p == 0) k /= p;
  }
  if (k > 1) primes.push_back(k);
  return primes;
}

Number primitive_nullity_mod_2(Number period) {
  const auto is_singular = [&](Number p) { return nullity_of_period(period / p) > 0; };
  return std::ranges::any_of(primes_of(period), is_singular) ? 0 : nullity_of_period(period);
}

}  // namespace recount

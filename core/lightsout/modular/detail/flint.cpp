#include <algorithm>
#include <cstring>

#include <lightsout/modular/detail/flint.hpp>

namespace lightsout::modular {

std::vector<std::pair<std::uint64_t, unsigned>> factorize(std::uint64_t number) {
  std::vector<std::pair<std::uint64_t, unsigned>> powers;
  // FLINT would first list thousands of primes, which takes longer than a small puzzle does.
  for (std::uint64_t prime = 2; prime < 64 && number > 1; ++prime) {
    if (number % prime == 0) powers.emplace_back(prime, 0);
    for (; number % prime == 0; number /= prime) ++powers.back().second;
  }
  if (number <= 1) return powers;
  const FlintUse use;
  n_factor_t factors;
  n_factor_init(&factors);
  n_factor(&factors, number, 1);
  for (int i = 0; i < factors.num; ++i) powers.emplace_back(factors.p[i], factors.exp[i]);
  std::ranges::sort(powers);
  return powers;
}

std::string digits_of(const fmpz* integer) {
  std::string text(fmpz_sizeinbase(integer, 10) + 2, '\0');
  text.resize(std::strlen(fmpz_get_str(text.data(), 10, integer)));
  return text;
}

}  // namespace lightsout::modular

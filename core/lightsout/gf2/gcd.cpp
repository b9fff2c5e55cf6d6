// Euclid's algorithm. Its steps down to a degree d below the top depend only on the leading 2 d
// coefficients, so they are found on those, as a matrix, and applied to the rest by long products.
// Whatever steps are taken have determinant 1, and so keep the gcd.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/gf2/detail/spectrum.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout {
namespace {

using detail::Spectrum;

// The 128 coefficients below x^length, padded with zeros if there are fewer.
std::array<Word, 2> leading_words(const std::vector<Word>& a, std::size_t length) {
  if (length >= 2 * kWordBits) {
    return {detail::bits_at(a, length - 2 * kWordBits), detail::bits_at(a, length - kWordBits)};
  }
  const __uint128_t top = (__uint128_t{a[1]} << kWordBits | a[0]) << (2 * kWordBits - length);
  return {static_cast<Word>(top), static_cast<Word>(top >> kWordBits)};
}

std::size_t whole_lines(std::size_t words) {
  return detail::divide_up(words, kernels::kLineWords) * kernels::kLineWords;
}

std::vector<Word> padded(const Polynomial& p, std::size_t words) {
  std::vector<Word> result(whole_lines(words));
  std::copy(p.words().begin(), p.words().end(), result.begin());
  return result;
}

struct PolynomialPair {
  std::size_t words() const { return std::max(u.words().size(), v.words().size()); }

  Polynomial u, v;
};

// These undergo the same steps as the remainders.
using Followers = std::span<PolynomialPair>;

// Applies the matrix with these columns to one pair after another.
class StepMatrix {
 public:
  explicit StepMatrix(const std::array<PolynomialPair, 2>& columns) : columns_(columns) {}

  void apply(PolynomialPair& pair) {
    const auto& [of_u, of_v] = columns_;
    const std::size_t own = std::max(of_u.words(), of_v.words());
    // Each spectrum serves twice or more, so they pay sooner.
    if (std::min(own, pair.words()) < Spectrum::kLeastWords / 4)
      return void(pair = {of_u.u * pair.u + of_v.u * pair.v, of_u.v * pair.u + of_v.v * pair.v});
    const std::size_t words = own + pair.words();
    if (spectra_.empty() || !spectra_[0].suits(words)) {
      spectra_.clear();
      for (const Polynomial* entry : {&of_u.u, &of_v.u, &of_u.v, &of_v.v})
        spectra_.emplace_back(entry->words(), words);
    }
    const Spectrum u(pair.u.words(), words);
    const Spectrum v(pair.v.words(), words);
    const auto row_from = [&](std::size_t first) {
      Spectrum sum({}, words);
      sum.add_product(spectra_[first], u);
      sum.add_product(spectra_[first + 1], v);
      std::vector<Word> result(words);
      std::move(sum).add_to(result);
      return Polynomial(std::move(result));
    };
    pair = {row_from(0), row_from(2)};
  }

 private:
  const std::array<PolynomialPair, 2>& columns_;
  std::vector<Spectrum> spectra_;
};

void order(PolynomialPair& pair, Followers followers) {
  if (pair.u.degree() >= pair.v.degree()) return;
  std::swap(pair.u, pair.v);
  for (auto& [u, v] : followers) std::swap(u, v);
}

void take_quotient(PolynomialPair& pair, Followers followers) {
  auto [quotient, remainder] = divide(pair.u, pair.v);
  pair.u = std::move(remainder);
  for (auto& [u, v] : followers) u += quotient * v;
  order(pair, followers);
}

// About 62 degrees to a pass, for as long as the two degrees are close: the leading words decide
// the steps, and carry-less multiplies apply them in place.
void step_by_words(PolynomialPair& pair, Followers followers, std::int64_t floor,
                   const Context& context) {
  const kernels::Table& table = kernels::active();
  std::size_t words = pair.words();
  std::vector<Word> u = padded(pair.u, words + 1);
  std::vector<Word> v = padded(pair.v, words + 1);
  std::size_t grown = 0;
  for (const PolynomialPair& follower : followers) grown = std::max(grown, follower.words());
  std::vector<std::array<std::vector<Word>, 2>> held;
  for (const PolynomialPair& follower : followers)
    held.push_back({padded(follower.u, grown + words + 1), padded(follower.v, grown + words + 1)});
  for (std::size_t unreported = 0;; unreported += words) {
    if (unreported > 1 << 18) unreported = 0, detail::report_progress(context, 0);
    const auto [least, most] =
        std::minmax({detail::bit_length({u.data(), words}), detail::bit_length({v.data(), words})});
    if (static_cast<std::int64_t>(least) <= floor + 1 || most - least >= kWordBits / 2) break;
    words = words_for(most);
    const kernels::PairMap steps =
        table.euclid_steps(leading_words(u, most).data(), leading_words(v, most).data());
    table.map_pair(u.data(), v.data(), whole_lines(words), steps);
    bool has_grown = false;
    for (auto& [a, b] : held) {
      if (a.size() <= grown) a.resize(whole_lines(grown + 1)), b.resize(a.size());
      table.map_pair(a.data(), b.data(), whole_lines(grown + 1), steps);
      has_grown = has_grown || (a[grown] | b[grown]) != 0;
    }
    grown += has_grown ? 1 : 0;
  }
  pair = {Polynomial(std::move(u)), Polynomial(std::move(v))};
  for (std::size_t i = 0; i < held.size(); ++i)
    followers[i] = {Polynomial(std::move(held[i][0])), Polynomial(std::move(held[i][1]))};
  order(pair, followers);
}

// Takes steps until v, the lesser, has at most the degree `floor`.
void descend(PolynomialPair& pair, Followers followers, std::int64_t floor,
             const Context& context) {
  constexpr std::size_t kFewWords = 1024;
  // A pass of words may go this far past the floor, twice over.
  constexpr std::int64_t kSpareBits = 256;
  order(pair, followers);
  if (pair.v.degree() <= floor) return;
  const std::int64_t drop = pair.u.degree() - floor;
  const auto idle =
      static_cast<std::size_t>(std::max<std::int64_t>(floor - drop - kSpareBits, 0)) / kWordBits;
  if (idle > pair.words() / 8) {
    PolynomialPair high{detail::high_words(pair.u, idle), detail::high_words(pair.v, idle)};
    std::array<PolynomialPair, 2> columns{{{Polynomial({1}), {}}, {{}, Polynomial({1})}}};
    descend(high, columns, floor - static_cast<std::int64_t>(idle * kWordBits), context);
    pair = {detail::low_words(pair.u, idle), detail::low_words(pair.v, idle)};
    detail::report_progress(context, 0);
    StepMatrix steps(columns);
    steps.apply(pair);
    pair.u += high.u << idle * kWordBits;
    pair.v += high.v << idle * kWordBits;
    for (PolynomialPair& follower : followers)
      detail::report_progress(context, 0), steps.apply(follower);
    return order(pair, followers);
  }
  // With nothing to follow, a pass costs less.
  if (pair.words() <= (followers.empty() ? 4 : 1) * kFewWords) {
    while (pair.v.degree() > floor)
      pair.u.degree() - pair.v.degree() < 32 ? step_by_words(pair, followers, floor, context)
                                             : take_quotient(pair, followers);
    return;
  }
  descend(pair, followers, floor + drop / 2, context);
  if (pair.v.degree() > floor) take_quotient(pair, followers);
  descend(pair, followers, floor, context);
}

Polynomial euclid(PolynomialPair pair, Followers followers, const Context& context) {
  constexpr std::int64_t kWorthReporting = 1 << 20;
  order(pair, followers);
  const auto whole = static_cast<double>(pair.u.degree());
  while (pair.v.degree() > kWorthReporting) {
    const double done = 1 - static_cast<double>(pair.u.degree()) / whole;
    descend(pair, followers, pair.u.degree() - pair.u.degree() / 2,
            detail::stage(context, done, done));
    if (!pair.v.is_zero()) take_quotient(pair, followers);
  }
  while (!pair.v.is_zero()) descend(pair, followers, -1, context);
  return std::move(pair.u);
}

}  // namespace

// Past 10^5, the gcd goes by halves.
double detail::euclid_seconds(double degree) {
  return degree *
         std::min(1e-13 * degree, 1.4e-9 * std::pow(std::log2(std::max(degree, 2e5) / 2e4), 2));
}

Polynomial gcd(const Polynomial& a, const Polynomial& b, const Context& context) {
  return euclid({a, b}, {}, context);
}

ModularGcd extended_gcd(const Polynomial& a, const Polynomial& modulus, const Context& context) {
  PolynomialPair cofactors{Polynomial({1}), {}};
  Polynomial common = euclid({a % modulus, modulus}, {&cofactors, 1}, context);
  return {std::move(common), cofactors.u % modulus};
}

}  // namespace lightsout

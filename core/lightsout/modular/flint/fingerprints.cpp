#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <unordered_map>

#include <fmt/core.h>

#include <lightsout/base/detail/random.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/modular/flint/objects.hpp>
#include <lightsout/modular/flint/spectrum.hpp>

namespace lightsout::modular {

namespace {

using Byte = std::uint8_t;

// The orbits of the exponents under H. An exponent and its negative are held as the lesser.
struct Orbits {
  Orbits(std::uint32_t its_order, Residue its_prime)
      : order(its_order), prime(its_prime), of(order / 2 + 1, UINT32_MAX) {
    for (std::uint32_t first = 0; first < of.size(); ++first) {
      if (of[first] != UINT32_MAX) continue;
      std::uint32_t size = 0;
      for_each_member(first, [&](std::uint32_t member) {
        of[member] = static_cast<std::uint32_t>(least.size());
        ++size;
      });
      least.push_back(first);
      sizes.push_back(size);
    }
  }

  std::uint32_t fold(std::uint64_t exponent) const {
    const auto rest = static_cast<std::uint32_t>(exponent % order);
    return std::min(rest, order - rest);
  }

  template <class Visit>
  void for_each_member(std::uint32_t first, Visit visit) const {
    const ulong scaled = n_mulmod_precomp_shoup(prime % order, order);
    for (ulong member = first, factor = prime % order;;) {
      visit(static_cast<std::uint32_t>(std::min(member, order - member)));
      member = n_mulmod_shoup(factor, member, scaled, order);
      if (member == first || member == order - first) return;
    }
  }

  /// The degree of an eigenvalue of the full order.
  std::size_t degree() const { return sizes[1]; }

  std::uint32_t order;
  Residue prime;
  Vector of;
  Vector least;
  Vector sizes;
};

// Finds the polynomial of one orbit of the roots of unity of this order, with no field to work in.
//
// The sum of z^i over some orbits of those roots is a function of i, with one value for each orbit
// of exponents. Convolving it with an orbit's indicator multiplies each root's term by a residue.
// Keeping the terms of one residue leaves about a p-th of the roots.
class OrbitFinder {
 public:
  OrbitFinder(const Orbits& orbits, const Ring& field)
      : orbits_(orbits),
        field_(field),
        primes_(factorize(orbits.order)),
        spread_(orbits.order + 1) {
    for (const std::uint32_t exponent : orbits.least) sums_.push_back(ramanujan_sum(exponent));
  }

  ResiduePolynomial find(const Context& context) {
    detail::Random random(orbits_.order, 0);
    // Each step is a guess, and only `proven` counts.
    for (std::size_t left = n_euler_phi(orbits_.order) / (2 * orbits_.degree());;
         left /= field_.modulus()) {
      detail::report_progress(context, 0);
      if (left <= 1) {
        if (std::optional<ResiduePolynomial> found = proven()) return std::move(*found);
      }
      split(orbits_.least[random.below(orbits_.least.size())]);
    }
  }

 private:
  // Over all the roots of the full order.
  Residue ramanujan_sum(std::uint32_t exponent) const {
    std::int64_t sum = 1;
    for (const auto& [prime, count] : primes_) {
      const auto below = static_cast<std::int64_t>(n_pow(prime, count - 1));
      const std::int64_t full = below * static_cast<std::int64_t>(prime);
      sum *= exponent % full == 0 ? full - below : exponent % below == 0 ? -below : 0;
    }
    return field_.of(sum);
  }

  Vector convolve(const Vector& sums, std::uint32_t first) {
    const std::size_t half = orbits_.of.size();
    Byte* const spread = spread_.data();
    const Residue* const values = sums.data();
    const std::uint32_t* const orbit_of = orbits_.of.data();
    for (std::size_t i = 0; i < half; ++i) spread[i] = static_cast<Byte>(values[orbit_of[i]]);
    // No sum of an orbit's least exponent and a folded one goes further.
    for (std::size_t i = half; i < half + orbits_.least.back(); ++i)
      spread[i] = spread[orbits_.order - i];
    Vector result(sums.size());
    orbits_.for_each_member(first, [&](std::uint32_t shift) {
      for (std::size_t orbit = 0; orbit < result.size(); ++orbit) {
        const std::int64_t at = orbits_.least[orbit];
        result[orbit] += spread[at + shift] + spread[std::abs(at - shift)];
      }
    });
    for (Residue& value : result) value %= field_.modulus();
    return result;
  }

  // With the convolution C, the terms of the residue r are what 1 - (C - r)^(p-1) keeps.
  void split(std::uint32_t first) {
    const Residue p = field_.modulus();
    Rows powers = {sums_};
    while (powers.size() < p) powers.push_back(convolve(powers.back(), first));
    // The residue 0 goes last, since an orbit of low degree may give it to nearly all.
    for (Residue residue = p - 1;; --residue) {
      Vector kept = sums_;
      Residue factor = p - 1;
      for (std::size_t k = p; k-- > 0; factor = field_.multiply(factor, residue))
        field_.add_multiple(kept, powers[k], factor);
      if (std::ranges::any_of(kept, std::identity())) return void(sums_ = std::move(kept));
    }
  }

  // The sums' shortest recurrence, if its roots are proved to be one orbit of the full order.
  std::optional<ResiduePolynomial> proven() const {
    const auto degree = static_cast<slong>(2 * orbits_.degree());
    Owner<nmod_berlekamp_massey_struct, nmod_berlekamp_massey_clear> recurrence(
        nmod_berlekamp_massey_init, field_.modulus());
    for (slong i = 0; i < 2 * degree + 16; ++i)
      nmod_berlekamp_massey_add_point(recurrence, sums_[orbits_.of[orbits_.fold(i)]]);
    nmod_berlekamp_massey_reduce(recurrence);
    ResiduePolynomial found(field_.modulus());
    ResiduePolynomial other(field_.modulus());
    nmod_poly_make_monic(found, nmod_berlekamp_massey_V_poly(recurrence));
    nmod_poly_reverse(other, found, degree + 1);
    if (nmod_poly_degree(found) != degree || !nmod_poly_equal(found, other)) return std::nullopt;

    ResiduePolynomial inverse(field_.modulus());
    nmod_poly_inv_series(inverse, found, degree + 1);
    const auto shared_roots = [&](std::uint64_t exponent) {
      ResiduePolynomial rest(field_.modulus());
      nmod_poly_powmod_x_ui_preinv(rest, exponent, found, inverse);
      nmod_poly_sub_ui(rest, rest, 1);
      nmod_poly_gcd(rest, found, rest);
      return nmod_poly_degree(rest);
    };
    if (shared_roots(orbits_.order) != degree) return std::nullopt;
    for (const auto& [prime, count] : primes_) {
      if (shared_roots(orbits_.order / prime) != 0) return std::nullopt;
    }
    return found;
  }

  const Orbits& orbits_;
  const Ring& field_;
  std::vector<std::pair<std::uint64_t, unsigned>> primes_;
  Vector sums_;
  std::vector<Byte> spread_;
};

constexpr std::size_t kPowers = 40;
using Sums = std::array<Residue, kPowers>;

// Row k has (t + 1/2 + 1/t)^k, by the terms t^l + t^-l.
std::vector<Sums> powers_of_eigenvalue(const Ring& field) {
  const Residue half = field.modulus() / 2 + 1;
  std::vector<Sums> powers = {{1}};
  while (powers.size() < kPowers) {
    const Sums& last = powers.back();
    Sums next{};
    for (std::size_t l = 0; l < kPowers; ++l) {
      next[l] = field.multiply(last[l], half,
                               last[l == 0 ? 1 : l - 1] + (l + 1 < kPowers ? last[l + 1] : 0));
    }
    powers.push_back(next);
  }
  for (Sums& power : powers) power[0] = field.multiply(power[0], half);
  return powers;
}

}  // namespace

bool fingerprints_match(std::uint64_t order, const Ring& field, const Context& context) {
  const std::string job = fmt::format("sieving the order {} mod {}", order, field.modulus());
  detail::require_memory(context, 4 * static_cast<double>(order), job);
  const Orbits orbits(static_cast<std::uint32_t>(order), field.modulus());

  // Both eigenvalues of a point lie in one field, of the full degree or of half of it.
  Vector candidates;
  std::uint32_t farthest = 0;
  for (std::size_t orbit = 0; orbit < orbits.least.size(); ++orbit) {
    if (2 * orbits.sizes[orbit] >= orbits.degree()) candidates.push_back(orbits.least[orbit]);
  }
  const auto multiple = [&](std::uint32_t exponent, std::size_t times) {
    return orbits.least[orbits.of[orbits.fold(exponent * times)]];
  };
  for (const std::uint32_t exponent : candidates) {
    for (std::size_t l = 0; l < kPowers; ++l) farthest = std::max(farthest, multiple(exponent, l));
  }
  const auto held = static_cast<double>(orbits.least.size());
  detail::require_memory(context, 100.0 * farthest + (100 + 4 * field.modulus()) * held, job);
  ResiduePolynomial traces(field.modulus());
  nmod_poly_power_sums(traces, OrbitFinder(orbits, field).find(context), farthest + 1);

  // Equal fingerprints have equal hashes, which is all that ruling out needs.
  const std::vector<Sums> powers = powers_of_eigenvalue(field);
  std::unordered_multimap<std::uint64_t, std::uint32_t> seen;
  for (const std::uint32_t exponent : candidates) {
    Sums terms;
    for (std::size_t l = 0; l < kPowers; ++l)
      terms[l] = static_cast<Residue>(nmod_poly_get_coeff_ui(traces, multiple(exponent, l)));
    std::uint64_t own = 0;
    std::uint64_t mirrored = 0;
    for (std::size_t k = 0; k < kPowers; ++k) {
      const Residue sum =
          std::inner_product(terms.begin(), terms.end(), powers[k].begin(), 0U) % field.modulus();
      own = own * 257 + sum;
      mirrored = mirrored * 257 + (k % 2 == 0 ? sum : field.negate(sum));
    }
    seen.emplace(own, exponent);
    for (auto [match, end] = seen.equal_range(mirrored); match != end; ++match) {
      if (std::gcd(std::gcd(exponent, match->second), order) == 1) return true;
    }
  }
  return false;
}

}  // namespace lightsout::modular

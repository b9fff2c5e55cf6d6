// A divisor's degree divides its multiple's. So every order that can pass the size test is a
// product of primes of degree at most sqrt(most), and a search through those products can stop
// wherever the degree passes that bound.
#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include <lightsout/base/detail/integers.hpp>
#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/nullity/detail/orders.hpp>

namespace lightsout::detail {
namespace {

// Of odd numbers. Their bits stay in cache.
constexpr std::uint64_t kSegment = 1 << 21;

// Bit i says whether 2 (begin + i) + 1 is composite. The primes are the odd ones, to its root.
BitVector odd_composites(std::uint64_t begin, std::uint64_t size,
                         std::span<const std::uint64_t> primes) {
  BitVector composite(size);
  Word* const words = composite.words().data();
  for (const std::uint64_t q : primes) {
    if (q * q / 2 >= begin + size) break;
    for (std::uint64_t i = q * q / 2 >= begin ? q * q / 2 - begin : (q / 2 + q - begin % q) % q;
         i < size; i += q)
      words[i / kWordBits] |= Word{1} << i % kWordBits;
  }
  return composite;
}

// Pairs of a prime in the segment and a multiple of its degree, for the degrees up to sqrt(most).
// A prime of degree D is 2 D m + 1. Where m is even it is also tried with 2 D, if that is in range.
Findings primes_in_segment(std::uint64_t begin, std::uint64_t most, std::uint64_t p,
                           std::span<const std::uint64_t> small_primes) {
  const std::uint64_t most_degree = floor_sqrt(most);
  const BitVector composite =
      odd_composites(begin, std::min(kSegment, (most + 1) / 2 - begin), small_primes);
  const Word* const words = composite.words().data();
  Findings found;
  std::array<std::uint64_t, 8> batch{};
  for (std::uint64_t degree = 1, power = p; degree <= most_degree;
       ++degree, power = std::min(power, most) * p) {
    if (power / 2 + 1 < begin) continue;
    const std::uint64_t step = 2 * degree <= most_degree ? 2 * degree : degree;
    const std::uint64_t end = std::min<std::uint64_t>(composite.size(), power / 2 + 2 - begin);
    for (std::uint64_t i = degree >= begin ? degree - begin : (degree + step - begin % step) % step;
         i < end;) {
      std::size_t count = 0;
      for (; i < end && count < batch.size(); i += step) {
        batch[count] = 2 * (begin + i) + 1;
        count += ~words[i / kWordBits] >> i % kWordBits & 1;
      }
      if (count == 0) break;
      std::fill(batch.begin() + static_cast<std::ptrdiff_t>(count), batch.end(), batch[0]);
      const auto divides = power_is_unit_sign(p, degree, batch);
      for (std::size_t at = 0; at < count; ++at) {
        if (divides[at]) found.insert(found.end(), {batch[at], degree});
      }
    }
  }
  return found;
}

std::vector<PrimePowers> primes_of_small_degree(std::uint64_t most, std::uint64_t p,
                                                const Context& context) {
  std::vector<std::uint64_t> small_primes;
  for (std::uint64_t q = 3; q * q <= most; q += 2) {
    if (prime_factors(q).size() == 1) small_primes.push_back(q);
  }
  std::map<std::uint64_t, std::uint64_t> multiples;
  if (p != 2) multiples[2] = 1;
  const auto search = [&](std::uint64_t segment, const Context& /*part*/) {
    return primes_in_segment(segment * kSegment, most, p, small_primes);
  };
  const auto absorb = [&](std::span<const std::uint64_t> findings) {
    for (std::size_t i = 1; i < findings.size(); i += 2) {
      require_findings_fit(findings[i - 1] > 2 && findings[i - 1] <= most && findings[i] > 0 &&
                           findings[i] < most);
      multiples[findings[i - 1]] = 2 * findings[i];
    }
  };
  PieceJob job{fmt::format("primes to {}", most),
               (most + 1) / 2 / kSegment + 1,
               1e-8 * static_cast<double>(most),
               search,
               absorb,
               false};
  job.worth_storing = job.seconds > 20;
  run_pieces(job, context);
  std::vector<PrimePowers> primes;
  primes.reserve(multiples.size());
  for (const auto& [q, multiple] : multiples) primes.push_back(prime_powers(p, q, multiple, most));
  return primes;
}

// Builds orders from their largest prime downward.
struct OrderSearch {
  std::span<const PrimePowers> primes;
  std::uint64_t most;
  std::uint64_t most_degree = floor_sqrt(most);
  std::vector<std::span<const Order>> factors = {};
  std::vector<Order> survivors = {};

  void extend(const Order& base, std::size_t prime) {
    for (std::size_t exponent = 1; exponent <= primes[prime].size(); ++exponent) {
      const Order& power = primes[prime][exponent - 1];
      if (power.value > most / base.value) return;
      const Order k = base * power;
      if (k.degree() > most_degree) return;
      factors.emplace_back(primes[prime].data(), exponent);
      if (k.value > 3 && passes_size_test(k) && passes_translation_test(divisors_of(factors))) {
        survivors.push_back(k);
      }
      const std::uint64_t room = most / k.value;
      for (std::size_t next = 0; next < prime && primes[next][0].value <= room; ++next) {
        extend(k, next);
      }
      factors.pop_back();
    }
  }
};

}  // namespace

std::vector<Order> surviving_orders(std::uint64_t most, std::uint64_t p, const Context& context) {
  const std::vector<PrimePowers> primes = primes_of_small_degree(most, p, stage(context, 0, 0.7));
  std::vector<OrderSearch> searches(thread_count(context), OrderSearch{primes, most});
  parallel_for(primes.size(), stage(context, 0.7, 1),
               [&](std::size_t prime, int thread) { searches[thread].extend({}, prime); });
  std::vector<Order> survivors;
  for (const OrderSearch& search : searches) {
    survivors.insert(survivors.end(), search.survivors.begin(), search.survivors.end());
  }
  std::sort(survivors.begin(), survivors.end(), [](auto a, auto b) { return a.value < b.value; });
  return survivors;
}

}  // namespace lightsout::detail

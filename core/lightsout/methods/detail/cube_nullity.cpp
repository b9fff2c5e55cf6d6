// The plus rule on a cube is 1 + x + y + z, for the adjacency matrices of the three axes. So its
// nullity counts the triples of eigenvalues whose sum is 1. docs/algorithms.md has the proof.
#include <algorithm>
#include <array>
#include <bit>

#include <lightsout/base/detail/integers.hpp>
#include <lightsout/base/detail/random.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/methods/detail/engine.hpp>

namespace lightsout::detail {
namespace {

constexpr std::uint64_t kLongestCubeSide = 1 << 22;

// The order of 2 mod k.
std::size_t degree_of_unity(std::size_t k) {
  std::size_t degree = 1;
  for (std::size_t power = 2 % k; power > 1; power = 2 * power % k) ++degree;
  return degree;
}

// The minimal polynomial of some z of order k. A sum of powers of x that doubling keeps is 0 or 1
// at each such z, and so parts them. Chance decides only how soon, and which z it is.
Polynomial polynomial_of_unity(std::size_t k, std::size_t degree, Random& random,
                               const Context& context) {
  Polynomial factor = Polynomial::from_exponents({k, 0});
  for (const std::uint64_t prime : distinct_primes(k))
    factor = factor / gcd(factor, Polynomial::from_exponents({k / prime, 0}), context);
  while (factor.degree() > static_cast<std::int64_t>(degree)) {
    BitVector seen(k);
    BitVector terms(k);
    for (std::size_t first = 0; first < k; ++first) {
      const bool is_taken = !seen.get(first) && random() % 2 == 1;
      for (std::size_t i = first; !seen.get(i); i = 2 * i < k ? 2 * i : 2 * i - k)
        seen.set(i), terms.set(i, is_taken);
    }
    const Polynomial part =
        gcd(factor, Polynomial({terms.words().begin(), terms.words().end()}), context);
    if (part.degree() > 0 && part != factor)
      factor = 2 * part.degree() <= factor.degree() ? part : factor / part;
  }
  return factor;
}

// The roots z^i + z^-i, for i from 1 to (k - 1) / 2. In a sequence with z's recurrence, the window
// of `degree` bits from place i stands for z^i; its first word only serves to look it up.
class CubeRoots {
 public:
  CubeRoots(std::size_t k, const Context& context)
      : k_(k), degree_(degree_of_unity(k)), heads_(k / 2 + 1), slots_(std::bit_ceil(4 * k)) {
    Random random(k, 0);
    const Polynomial recurrence = polynomial_of_unity(k, degree_, random, context);
    Polynomial start;
    for (std::vector<Word> words(recurrence.words().size()); start.is_zero();
         start = Polynomial(words) % recurrence)
      std::ranges::generate(words, std::ref(random));
    // The quotient's coefficients follow the recurrence of 1 / z, which has the same order.
    sequence_ = (start << (k + degree_ + 2 * kWordBits)) / recurrence;
    for (std::uint32_t root = 1; root < heads_.size(); ++root) {
      heads_[root] = word_of(root, 0);
      std::size_t slot = slot_of(heads_[root]);
      while (slots_[slot] != 0) slot = (slot + 1) & (slots_.size() - 1);
      slots_[slot] = root;
    }
  }

  // Whether a + b + 1 is a root. Here 0 stands for the eigenvalue 0.
  bool completes(std::size_t a, std::size_t b) const {
    const Word head = heads_[a] ^ heads_[b] ^ sequence_.words()[0];
    for (std::size_t slot = slot_of(head); slots_[slot] != 0;
         slot = (slot + 1) & (slots_.size() - 1)) {
      if (heads_[slots_[slot]] == head && sum_is_one({a, b, slots_[slot]})) return true;
    }
    return false;
  }

 private:
  std::size_t slot_of(Word head) const {
    return (head * 0x9e3779b97f4a7c15 >> 32) & (slots_.size() - 1);
  }

  Word word_of(std::size_t root, std::size_t bit) const {
    return bits_at(sequence_.words(), root + bit) ^ bits_at(sequence_.words(), k_ - root + bit);
  }

  bool sum_is_one(const std::array<std::size_t, 3>& roots) const {
    for (std::size_t bit = kWordBits; bit < degree_; bit += kWordBits) {
      if ((word_of(roots[0], bit) ^ word_of(roots[1], bit) ^ word_of(roots[2], bit)) !=
          bits_at(sequence_.words(), bit))
        return false;
    }
    return true;
  }

  std::size_t k_;
  std::size_t degree_;
  Polynomial sequence_;
  std::vector<Word> heads_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace

bool is_plain_cube(const Puzzle& puzzle) {
  const Grid* grid = puzzle.grid();
  if (grid == nullptr || grid->mask || grid->topology != Topology::grid ||
      grid->rule.kind() != Rule::Kind::plus)
    return false;
  const auto [rows, cols, layers] = grid->shape;
  return layers > 1 && layers <= kLongestCubeSide && rows == layers && cols == layers;
}

Plan plan_cube(const Puzzle& puzzle) {
  const std::size_t k = odd_part(puzzle.grid()->shape.rows + 1);
  const auto roots = static_cast<double>(k) / 2;
  const double orbits = 8 + roots / static_cast<double>(degree_of_unity(k));
  return {Method::roots, 1e-5 + roots * (2e-7 + 4e-9 * orbits), 100 * roots, false};
}

std::uint64_t cube_nullity(const Puzzle& puzzle, const Context& context) {
  const std::uint64_t period = puzzle.grid()->shape.rows + 1;
  const std::size_t k = odd_part(period);
  if (k == 1) return 0;
  const CubeRoots roots(k, stage(context, 0, 0));
  std::uint64_t pairs = 0;
  std::uint64_t triples = 0;
  // Squaring keeps a sum of 1, so one root stands for its whole orbit.
  BitVector seen(k / 2 + 1);
  for (std::size_t a = 1, done = 0; a <= k / 2; ++a) {
    std::uint64_t orbit = 0;
    for (std::size_t i = a; !seen.get(i); i = std::min(2 * i, k - 2 * i)) seen.set(i), ++orbit;
    if (orbit == 0) continue;
    report_progress(context, static_cast<double>(2 * std::exchange(done, done + orbit)) /
                                 static_cast<double>(k));
    pairs += roots.completes(a, 0) ? orbit : 0;
    for (std::size_t b = 1; b <= k / 2; ++b) triples += roots.completes(a, b) ? orbit : 0;
  }
  const std::uint64_t of_root = 2 * period / k;
  const std::uint64_t of_zero = period / k - 1;
  return of_root * (of_root * triples + 3 * of_zero * pairs) +
         (k % 3 == 0 ? 3 * of_zero * of_zero : 0);
}

}  // namespace lightsout::detail

// Marking every member of every orbit would take k steps. But a long orbit nearly always has a
// member below k / 2^r, and its small members can be picked out 48 doublings at a time: they are
// where the binary expansion of i / k has r equal bits in a row. So only the odd numbers below that
// bound are sieved. The number of orbits is known, and if one is missing the bound is raised.
#include <array>
#include <bit>
#include <cmath>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/nullity/detail/integers.hpp>
#include <lightsout/nullity/detail/orbits.hpp>

namespace lightsout::detail {
namespace {

// Bit i is for 2 i + 1.
void mark_multiples(std::vector<Word>& marked, std::uint64_t prime) {
  Word comb = 0;
  for (std::uint64_t bit = 0; bit < kWordBits; bit += prime) comb |= Word{1} << bit;
  const std::uint64_t stride = divide_up(kWordBits, prime) * prime;
  for (std::uint64_t bit = prime / 2; bit / kWordBits + 1 < marked.size(); bit += stride) {
    marked[bit / kWordBits] |= comb << (bit % kWordBits);
    marked[bit / kWordBits + 1] |= comb >> 1 >> (kWordBits - 1 - bit % kWordBits);
  }
}

class OrbitWalker {
 public:
  static constexpr int kMaxRun = 16;

  OrbitWalker(const Order& k, int run) : k_(k.value), degree_(k.degree()), any_run_(run == 1) {
    for (int i = 0; i < 5; ++i) minus_inverse_ *= 2 + k_ * minus_inverse_;
    int covered = 1;
    for (int& spread : spreads_) covered += spread = std::clamp(run - 1 - covered, 0, covered);
  }

  // Marks the orbit's odd members below k / 2^run, up to sign.
  void mark(Word* marked, std::uint64_t member) const {
    const std::uint64_t k = k_;
    // Halving the member puts new digits in front of its expansion, the lowest of `ahead` first.
    auto expansion = static_cast<Word>((__uint128_t{member} << kWordBits) / k);
    for (std::uint64_t left = degree_; left > 0; left -= std::min(kStep, left)) {
      const Word ahead = member * minus_inverse_;
      const auto after = [&](std::size_t t) { return ahead << (kWordBits - t) | expansion >> t; };
      const Word changes = ahead ^ ahead << 1;
      Word inside_short_run = any_run_ ? 0 : changes << 1;
      for (const int spread : spreads_) inside_short_run |= inside_short_run << spread;
      const Word wanted = low_bits(std::min(kStep, left)) << kMaxRun;
      for_each_one(changes & ~inside_short_run & wanted, [&](std::size_t t) {
        const Word digits = after(t);
        const Word folded = digits ^ -(digits >> (kWordBits - 1));
        // The digits stop just short of the member, so this is that odd number less 1.
        const auto index = static_cast<std::uint64_t>(__uint128_t{folded} * k >> kWordBits) / 2;
        marked[index / kWordBits] |= Word{1} << (index % kWordBits);
      });
      expansion = after(kStep);
      member = static_cast<std::uint64_t>(__uint128_t{expansion} * k >> kWordBits) + 1;
    }
  }

 private:
  static constexpr std::uint64_t kStep = kWordBits - kMaxRun;

  std::uint64_t k_;
  std::uint64_t degree_;
  bool any_run_;
  std::array<int, 4> spreads_{};  // Shifts that widen one bit to run - 1.
  Word minus_inverse_ = -k_;  // Right to three bits; each round of Newton's method doubles that.
};

std::vector<std::uint64_t> leaders_below(const Order& k, int run, const Context& context) {
  const std::uint64_t candidates = ((k.value >> run) + 1) / 2;
  std::vector<Word> marked(words_for(candidates) + 1);
  for (const std::uint64_t prime : distinct_primes(k.value)) mark_multiples(marked, prime);
  const OrbitWalker walker(k, run);
  const std::uint64_t wanted = orbit_count(k);
  std::vector<std::uint64_t> leaders;
  leaders.reserve(wanted);
  for (std::size_t word = 0; word < marked.size() && leaders.size() < wanted; ++word) {
    while (marked[word] != ~Word{0}) {
      const std::uint64_t index = word * kWordBits + std::countr_one(marked[word]);
      if (index >= candidates) return leaders;
      leaders.push_back(2 * index + 1);
      walker.mark(marked.data(), leaders.back());
      if (leaders.size() % (1 << 16) == 0) report_progress(context, 0);
    }
  }
  return leaders;
}

}  // namespace

std::uint64_t orbit_count(const Order& k) {
  std::uint64_t units = k.value;
  for (const std::uint64_t prime : distinct_primes(k.value)) units -= units / prime;
  return units / k.group_size();
}

std::vector<std::uint64_t> orbit_leaders(const Order& k, const Context& context) {
  // An orbit misses the bound about once in exp(degree / 2^run). With run 1, none can.
  const std::uint64_t wanted = orbit_count(k);
  const double runs = static_cast<double>(k.degree()) / (std::log(static_cast<double>(wanted)) + 1);
  for (int run = std::clamp(std::ilogb(runs), 1, OrbitWalker::kMaxRun);; --run) {
    std::vector<std::uint64_t> leaders = leaders_below(k, run, context);
    if (leaders.size() == wanted || run == 1) return leaders;
  }
}

}  // namespace lightsout::detail

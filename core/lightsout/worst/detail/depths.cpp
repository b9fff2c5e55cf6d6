#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>

#include <boost/multiprecision/cpp_int.hpp>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/worst/detail/depths.hpp>

namespace lightsout::detail {
namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;
using Score = std::int16_t;

constexpr std::size_t kMostDimension = 16;

std::vector<Integer> binomials(std::uint64_t n) {
  std::vector<Integer> row{1};
  for (std::uint64_t k = 0; k < n; ++k) row.push_back(row.back() * (n - k) / (k + 1));
  return row;
}

std::vector<Integer> product(const std::vector<Integer>& a, const std::vector<Integer>& b,
                             const Context& context) {
  std::vector<Integer> result(a.size() + b.size() - 1);
  for (std::size_t i = 0; i < a.size(); ++i) {
    report_progress(context, 1);
    for (std::size_t j = 0; j < b.size(); ++j) result[i + j] += a[i] * b[j];
  }
  return result;
}

// `Ways` holds 2^positions.
template <class Ways>
class PeakCounter {
 public:
  // Types are chosen from the last to the first. Adding a vector of the subspace can negate the
  // balance of any one of some independent types, so those take no negative balance.
  explicit PeakCounter(TypeCounts set) : size_(std::size_t{1} << set.dimension) {
    for (unsigned level = 0; const std::uint64_t count : set.counts) {
      const Word type = set.types[choices_.size()];
      const bool is_independent = !is_within(type, level);
      if (is_independent) promote(set, level++, type);
      std::vector<Choice>& choices = choices_.emplace_back();
      const std::vector<Integer> ways = binomials(count);
      for (std::uint64_t ones = 0; ones <= (is_independent ? count / 2 : count); ++ones) {
        choices.push_back(
            {static_cast<Score>(count - 2 * ones),
             static_cast<Ways>(ways[ones] * (is_independent && 2 * ones < count ? 2 : 1))});
      }
      positions_ += count;
    }
    // The first type is now the lowest bit. With that bit on top, its signs are + and then -.
    for (const Word type : set.types) {
      const Word turned = type >> 1 | (type & 1) * (size_ / 2);
      for (Word picks = 0; picks < size_; ++picks)
        signs_.push_back(__builtin_parityll(turned & picks) != 0 ? -1 : 1);
    }
  }

  // The number of vectors with each peak.
  std::vector<Ways> count(const Context& context) const {
    std::size_t tasks = 1;
    std::size_t shared = choices_.size();
    while (shared > 1 && tasks < 256) tasks *= choices_[--shared].size();
    std::vector<Ways> total(positions_ + 1);
    std::mutex adding;
    SharedProgress progress(context, static_cast<double>(tasks));
    const Context polling = progress.polling();
    parallel_for(tasks, thread_count(context), [&](std::size_t task, int /*thread*/) {
      Task state{std::vector<Score>((choices_.size() + 1) * size_), std::vector<Ways>(total.size()),
                 Poller(polling)};
      Ways ways = 1;
      for (std::size_t type = choices_.size(); type-- > shared; task /= choices_[type].size()) {
        const Choice& choice = choices_[type][task % choices_[type].size()];
        add(type, choice.balance, state);
        ways *= choice.ways;
      }
      choose(shared - 1, ways, state);
      progress.advance(1);
      const std::lock_guard lock(adding);
      for (std::size_t peak = 0; peak < total.size(); ++peak) total[peak] += state.by_peak[peak];
    });
    return total;
  }

 private:
  struct Choice {
    Score balance;
    Ways ways;
  };

  struct Task {
    // For each type, the scores from it and the later ones.
    std::vector<Score> scores;
    std::vector<Ways> by_peak;
    Poller poller;
  };

  void add(std::size_t type, Score balance, Task& task) const {
    Score* __restrict scores = &task.scores[type * size_];
    const Score* __restrict later = &task.scores[(type + 1) * size_];
    const Score* signs = &signs_[type * size_];
    for (std::size_t i = 0; i < size_; ++i)
      scores[i] = static_cast<Score>(later[i] + balance * signs[i]);
  }

  void choose(std::size_t type, const Ways& ways, Task& task) const {
    if (type == 0) return choose_first(ways, task);
    task.poller.count(size_ / 8 + choices_[type].size());
    for (const Choice& choice : choices_[type]) {
      add(type, choice.balance, task);
      choose(type - 1, ways * choice.ways, task);
    }
  }

  // Two maxima give the peak for every balance.
  void choose_first(const Ways& ways, Task& task) const {
    const Score* scores = &task.scores[size_];
    Score plus = INT16_MIN;
    Score minus = INT16_MIN;
    for (std::size_t i = 0; i < size_ / 2; ++i)
      plus = std::max(plus, scores[i]), minus = std::max(minus, scores[size_ / 2 + i]);
    for (const Choice& choice : choices_[0])
      task.by_peak[std::max(plus + choice.balance, minus - choice.balance)] += ways * choice.ways;
  }

  std::size_t size_;
  std::uint64_t positions_ = 0;
  std::vector<std::vector<Choice>> choices_;
  std::vector<Score> signs_;
};

template <class Ways>
std::vector<Integer> cosets_by_weight(const TypeCounts& set, const Context& context) {
  const std::vector<Ways> by_peak = PeakCounter<Ways>(set).count(context);
  const std::size_t positions = by_peak.size() - 1;
  std::vector<Integer> cosets;
  for (std::size_t weight = 0; 2 * weight <= positions; ++weight)
    cosets.push_back(Integer(by_peak[positions - 2 * weight]) >> set.dimension);
  while (cosets.back() == 0) cosets.pop_back();
  return cosets;
}

double product_seconds(double bits, double other_bits) { return 5e-8 + 3e-13 * bits * other_bits; }

}  // namespace

DepthsByTypes::DepthsByTypes(const BitMatrix& basis, const Context& context) {
  const ColumnTypes columns = ColumnTypes::of(basis, context);
  untyped_ = columns.zeros;
  components_ = components_of(columns, context);
}

double DepthsByTypes::seconds() const {
  auto before = static_cast<double>(untyped_);
  double total = 0;
  for (const Component& component : components_) {
    const auto positions = static_cast<double>(component.positions());
    if (component.dimension() > kMostDimension || positions > INT16_MAX) return INFINITY;
    double balances = 1;
    for (const std::uint64_t count : component.counts) balances *= static_cast<double>(count + 1);
    total +=
        balances *
            (1e-10 + std::ldexp(positions < 64 ? 5e-9 : product_seconds(positions, positions / 4),
                                -static_cast<int>(component.dimension()))) +
        before * positions * product_seconds(before, positions) / 2;
    before += positions;
  }
  return total + 5e-13 * std::pow(before, 3);
}

std::vector<std::string> DepthsByTypes::count(bool backwards, const Context& context) const {
  auto bits = static_cast<double>(untyped_);
  for (const Component& component : components_) bits += static_cast<double>(component.positions());
  require_memory(context, bits * bits, "counting the states by type");
  std::vector<Integer> counts = binomials(untyped_);
  for (const Component& component : components_) {
    TypeCounts set = component.in_words();
    if (backwards) std::ranges::reverse(set.types), std::ranges::reverse(set.counts);
    counts = product(counts,
                     component.positions() < 64 ? cosets_by_weight<std::uint64_t>(set, context)
                                                : cosets_by_weight<Integer>(set, context),
                     context);
  }
  std::vector<std::string> digits;
  for (const Integer& count : counts) report_progress(context, 1), digits.push_back(count.str());
  return spoilable<"types">(std::move(digits), backwards);
}

}  // namespace lightsout::detail

#include <algorithm>
#include <array>
#include <climits>

#include <lightsout/base/detail/seam.hpp>
#include <lightsout/worst/detail/board_search.hpp>

namespace lightsout::detail {
namespace {

template <class T>
void butterflies(T* __restrict a, T* __restrict b, T* __restrict c, T* __restrict d,
                 std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const T sum = a[i] + b[i], difference = a[i] - b[i];
    const T next_sum = c[i] + d[i], next_difference = c[i] - d[i];
    a[i] = sum + next_sum, b[i] = difference + next_difference;
    c[i] = sum - next_sum, d[i] = difference - next_difference;
  }
}

// The Walsh-Hadamard transform, two levels to a pass.
template <class T>
void transform(std::vector<T>& table) {
  const std::size_t size = table.size();
  T* const end = table.data() + size;
  std::size_t step = 1;
  if (size >= 4) {
    for (T* at = table.data(); at < end; at += 4) butterflies(at, at + 1, at + 2, at + 3, 1);
    step = 4;
  }
  for (; 4 * step <= size; step *= 4) {
    for (T* at = table.data(); at < end; at += 4 * step)
      butterflies(at, at + step, at + 2 * step, at + 3 * step, step);
  }
  for (std::size_t i = 0; step < size && i < step; ++i) {
    const T sum = table[i] + table[step + i];
    table[step + i] = table[i] - table[step + i], table[i] = sum;
  }
}

// Adds the transform of one balance, and returns the new peak.
int add_balance(std::vector<int>& scores, Word type, int balance, std::vector<int>& scratch) {
  scratch[0] = balance;
  for (std::size_t half = 1; half < scores.size(); half *= 2) {
    const int sign = (type & half) != 0 ? -1 : 0;
    for (std::size_t i = 0; i < half; ++i) scratch[half + i] = (scratch[i] ^ sign) - sign;
  }
  int peak = INT_MIN;
  for (std::size_t i = 0; i < scores.size(); ++i) peak = std::max(peak, scores[i] += scratch[i]);
  return peak;
}

// The weight of a score by its distance below the peak: it falls geometrically, at a random rate.
std::array<std::uint32_t, 256> soft_weights(unsigned dimension, int spread, Random& random) {
  const std::uint64_t length = spread * (20 + random.below(80)) / 16 + 1;
  std::array<std::uint32_t, 256> weights{};
  std::uint64_t weight = std::uint64_t{1} << (46 - std::min(dimension, 16U));
  for (std::uint32_t& entry : weights) {
    entry = static_cast<std::uint32_t>(weight >> 16);
    weight = weight * length / (length + 16);
  }
  return weights;
}

}  // namespace

std::vector<int> scores_of(const TypeCounts& set, const Balances& balances) {
  std::vector<int> scores(std::size_t{1} << set.dimension);
  for (std::size_t i = 0; i < set.size(); ++i) scores[set.types[i]] += balances[i];
  transform(scores);
  return scores;
}

Balances translated(const TypeCounts& set, Balances balances, Word picks) {
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (__builtin_parityll(set.types[i] & picks) != 0) balances[i] = -balances[i];
  }
  return balances;
}

Balances at_peak(const TypeCounts& set, const Balances& balances) {
  const std::vector<int> scores = scores_of(set, balances);
  return spoilable<"peak">(
      translated(set, balances, std::ranges::max_element(scores) - scores.begin()), balances);
}

Balances lower_peak(const TypeCounts& set, Balances balances, std::span<const int> offsets,
                    int spread, std::uint64_t steps, Random& random, Poller& poller) {
  const auto weights = soft_weights(set.dimension, spread, random);
  std::vector<int> scores = scores_of(set, balances);
  for (std::size_t i = 0; i < offsets.size(); ++i) scores[i] += offsets[i];
  int peak = std::ranges::max(scores);
  std::vector<int> scratch(scores.size());
  // Unsigned, since a sum that wraps only misleads the search.
  std::vector<std::uint32_t> slopes(scores.size());
  std::vector<std::uint64_t> barred_until(set.size());
  Balances best;
  std::pair<int, std::uint32_t> lowest{INT_MAX, UINT32_MAX};
  for (std::uint64_t step = 0;; ++step) {
    poller.count(scores.size() / 16);
    for (std::size_t i = 0; i < scores.size(); ++i)
      slopes[i] = weights[std::min<std::size_t>(peak - scores[i], weights.size() - 1)];
    transform(slopes);
    if (std::pair(peak, slopes[0]) <= lowest) lowest = {peak, slopes[0]}, best = balances;
    if (step == steps) return best;

    std::int64_t most_gain = INT64_MIN;
    std::size_t chosen = set.size();
    int change = 0;
    // A random start breaks ties.
    std::size_t i = random() % set.size();
    for (std::size_t left = set.size(); left > 0; --left, i = i + 1 < set.size() ? i + 1 : 0) {
      const std::int64_t slope = static_cast<std::int32_t>(slopes[set.types[i]]);
      int way = slope > 0 ? -2 : 2;
      if (static_cast<std::uint64_t>(std::abs(balances[i] + way)) > set.counts[i]) way = -way;
      if (-way * slope > most_gain && barred_until[i] <= step)
        most_gain = -way * slope, chosen = i, change = way;
    }
    if (chosen == set.size()) continue;
    balances[chosen] += change;
    barred_until[chosen] = step + 2 + random() % (2 + set.size() / 10);
    peak = add_balance(scores, set.types[chosen], change, scratch);
  }
}

}  // namespace lightsout::detail

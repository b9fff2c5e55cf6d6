#include <algorithm>
#include <bit>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/worst/detail/board_search.hpp>
#include <lightsout/worst/detail/moments.hpp>

namespace lightsout::detail {
namespace {

// For each type, the ordered pairs of odd types whose sum it is. Types that share a sketch can only
// make that too high, which weakens the bound and keeps it true.
std::vector<std::int64_t> pairs_with_sum(const Component& component, const Context& context) {
  std::vector<Word> sketches = sketches_of(component, context);
  // A linear map, which spreads the low bits upward.
  for (Word& sketch : sketches) {
    for (int round = 0; round < 3; ++round)
      sketch ^= sketch << 13, sketch ^= sketch >> 7, sketch ^= sketch << 17;
  }
  const int shift = 64 - std::min(static_cast<int>(std::bit_width(sketches.size())) + 7, 30);
  BitVector is_near_type(std::size_t{1} << (64 - shift));
  std::vector<Word> odd;
  for (std::size_t i = 0; i < sketches.size(); ++i) {
    is_near_type.set(sketches[i] >> shift);
    if (component.counts[i] % 2 != 0) odd.push_back(sketches[i]);
  }
  std::vector<Word> sorted = sketches;
  std::ranges::sort(sorted);
  std::vector<std::int64_t> by_place(sorted.size());
  const auto place_of = [&](Word sketch) {
    return std::ranges::lower_bound(sorted, sketch) - sorted.begin();
  };
  Poller poller(context);
  for (std::size_t i = 0; i < odd.size(); ++i) {
    poller.count(i);
    for (const Word other : std::span(odd).first(i)) {
      const Word sum = odd[i] ^ other;
      if (!is_near_type.get(sum >> shift)) continue;
      const auto place = place_of(sum);
      if (place < std::ssize(sorted) && sorted[place] == sum) by_place[place] += 2;
    }
  }
  std::vector<std::int64_t> pairs(sketches.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = by_place[place_of(sketches[i])];
  return pairs;
}

std::int64_t odd_types(const Component& component) {
  return std::ranges::count_if(component.counts,
                               [](std::uint64_t count) { return count % 2 != 0; });
}

}  // namespace

Work moment_work(const Component& component) {
  const auto odd = static_cast<Work>(odd_types(component));
  return odd * odd + 1000 * component.counts.size();
}

MomentBound moment_bound(const Component& component, const Context& context) {
  constexpr __int128_t kTop = MomentBound::kNumerator;
  const std::vector<std::int64_t> pairs = pairs_with_sum(component, context);
  const std::int64_t odd = odd_types(component);
  MomentBound best;
  for (std::int64_t bottom = 1; bottom <= kTop * odd; bottom += bottom / 24 + 1) {
    __int128_t sum = 0;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto count = static_cast<std::int64_t>(component.counts[i]);
      const __int128_t gain = 2 * kTop * bottom * (count % 2) - kTop * kTop * pairs[i];
      sum += gain * (gain < 0 ? count : 1);
    }
    const __int128_t weight = __int128_t{bottom} * bottom + kTop * kTop * odd;
    const auto peak = static_cast<std::int64_t>((sum + weight - 1) / weight);
    if (peak > best.peak) best = {peak, bottom};
  }
  return best;
}

}  // namespace lightsout::detail

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/worst/detail/bound_search.hpp>
#include <lightsout/worst/detail/moments.hpp>

namespace lightsout::detail {
namespace {

using Values = std::vector<int>;
using Counts = std::map<Word, std::int64_t>;
// Takes a transform, and says whether all later balances can then be chosen.
using Continuation = std::function<bool(const Values&)>;

Values joined(const Values& left, const Values& right) {
  Values both(2 * left.size());
  for (std::size_t i = 0; i < left.size(); ++i)
    both[i] = left[i] + right[i], both[left.size() + i] = left[i] - right[i];
  return both;
}

// Whether the types beyond a level can have a peak of at most `target`.
class PlainQuestion {
 public:
  PlainQuestion(const PeakProof& proof, unsigned level, int target, const Context& context)
      : later_bounds_(proof.bounds.begin() + level, proof.bounds.end()),
        target_(target),
        poller_(context) {
    for (std::size_t i = 0; i < proof.set.size(); ++i)
      counts_[proof.set.types[i] >> level] += static_cast<std::int64_t>(proof.set.counts[i]);
    counts_.erase(0);
    for (auto& [type, count] : counts_) count = std::min(count, target + (target + count) % 2);
  }

  bool is_possible(unsigned level = 0, const Values& scores = {0}) {
    constexpr unsigned kMostLevels = 16;
    if (level + 1 == later_bounds_.size() || level == kMostLevels) return true;
    int cap = target_;
    for (std::size_t later = std::min<std::size_t>(later_bounds_.size() - 1, kMostLevels);
         later > level; --later) {
      cap = std::min(cap, target_ - later_bounds_[later]);
      if ((cap + total(0, Word{1} << later)) % 2 != 0) --cap;
    }
    Values low, high;
    for (const int score : scores) low.push_back(score - cap), high.push_back(cap - score);
    return choose(scores.size(), low, high, true, [&](const Values& added) {
      return is_possible(level + 1, joined(scores, added));
    });
  }

 private:
  int total(Word first, Word size) const {
    std::int64_t sum = 0;
    for (auto at = counts_.lower_bound(first); at != counts_.end() && at->first < first + size;
         ++at)
      sum += at->second;
    return static_cast<int>(sum);
  }

  // Tries all balances of the types from `first` whose transform lies between `low` and `high`.
  // While all of this level's balances are zero, the next one's sign is free.
  bool choose(Word first, Values low, Values high, bool sign_is_free, const Continuation& then) {
    poller_.count(low.size());
    const int most = total(first, low.size());
    for (std::size_t i = 0; i < low.size(); ++i) {
      low[i] = std::max(low[i], -most), high[i] = std::min(high[i], most);
      if ((low[i] + most) % 2 != 0) ++low[i];
      if ((high[i] + most) % 2 != 0) --high[i];
      if (low[i] > high[i]) return false;
    }
    if (most == 0) return then(low);
    if (low.size() == 1) {
      for (int balance = low[0]; balance <= high[0]; balance += 2) {
        if ((balance >= 0 || !sign_is_free) && then({balance})) return true;
      }
      return false;
    }
    const std::size_t half = low.size() / 2;
    const int right_most = total(first + half, half);
    Values left_low(half), left_high(half);
    for (std::size_t i = 0; i < half; ++i) {
      left_low[i] =
          std::max({(low[i] + low[half + i]) / 2, low[i] - right_most, low[half + i] - right_most});
      left_high[i] = std::min(
          {(high[i] + high[half + i]) / 2, high[i] + right_most, high[half + i] + right_most});
    }
    return choose(
        first, std::move(left_low), std::move(left_high), sign_is_free, [&](const Values& left) {
          Values right_low(half), right_high(half);
          for (std::size_t i = 0; i < half; ++i) {
            right_low[i] = std::max(low[i] - left[i], left[i] - high[half + i]);
            right_high[i] = std::min(high[i] - left[i], left[i] - low[half + i]);
          }
          const bool is_zero = std::ranges::all_of(left, [](int value) { return value == 0; });
          return choose(first + half, std::move(right_low), std::move(right_high),
                        sign_is_free && is_zero,
                        [&](const Values& right) { return then(joined(left, right)); });
        });
  }

  Counts counts_;
  std::vector<int> later_bounds_;
  int target_;
  Poller poller_;
};

// Whether the proof's types are a linear image of the component's.
bool is_about(const Component& component, const TypeCounts& set, const Context& context) {
  if (set.counts != component.counts) return false;
  BitMatrix images(set.size(), kWordBits);
  for (std::size_t i = 0; i < set.size(); ++i) images.row(i)[0] = set.types[i];
  return solve(component.types, images, context).has_value();
}

}  // namespace

bool confirms_proof(const Component& component, const PeakProof& proof, const Context& context) {
  const TypeCounts& set = proof.set;
  if (!is_about(component, set, context) || proof.bounds.size() != set.dimension + 1 ||
      proof.bounds.back() != 0 ||
      std::cmp_greater(std::bit_width(std::ranges::max(set.types)), set.dimension))
    return false;
  for (unsigned level = 0; level < set.dimension; ++level) {
    // The peak has the parity of the positions, so this is the greatest one to rule out.
    std::uint64_t positions = 0;
    for (std::size_t i = 0; i < set.size(); ++i)
      positions += set.types[i] >> level != 0 ? set.counts[i] : 0;
    const int target =
        proof.bounds[level] - 2 + static_cast<int>((positions + proof.bounds[level]) % 2);
    if (target >= proof.bounds[level + 1] &&
        PlainQuestion(proof, level, target, context).is_possible())
      return false;
  }
  return true;
}

bool confirms_moment_bound(const Component& component, const MomentBound& bound,
                           const Context& context) {
  const auto type = [&](std::size_t i) {
    return std::vector<Word>(component.types.row(i).begin(), component.types.row(i).end());
  };
  std::set<std::vector<Word>> odd;
  for (std::size_t i = 0; i < component.counts.size(); ++i) {
    if (component.counts[i] % 2 == 1) odd.insert(type(i));
  }
  const __int128_t top = MomentBound::kNumerator;
  const __int128_t bottom = bound.denominator;
  __int128_t total = 0;
  for (std::size_t i = 0; i < component.counts.size(); ++i) {
    report_progress(context, 0);
    const std::vector<Word> own = type(i);
    std::vector<Word> rest = own;
    __int128_t gain = odd.contains(own) ? 2 * top * bottom : 0;
    for (const std::vector<Word>& one : odd) {
      std::ranges::transform(own, one, rest.begin(), std::bit_xor());
      if (odd.contains(rest)) gain -= top * top;
    }
    total += std::min(gain * (component.counts[i] % 2), gain * component.counts[i]);
  }
  return total > (bound.peak - 1) * (bottom * bottom + top * top * odd.size());
}

}  // namespace lightsout::detail

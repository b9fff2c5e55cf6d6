#include "tests/proofs/inner_search.hpp"

#include <lightsout/worst/detail/types.hpp>

namespace lightsout::proof {
namespace {

using detail::IntervalSearch;
using detail::TypeCounts;
using detail::Work;
using Kind = detail::SearchOutcome::Kind;

const Context kUnlimited{.threads = 1};

// `changed` is `inner` in another basis.
IntervalSearch search_in(const TypeCounts& changed, const TypeCounts& inner, const Offsets& offsets,
                         int cap) {
  Span before;
  Span after;
  for (std::size_t i = 0; i < inner.size(); ++i) {
    if (before.add(inner.types[i])) after.add(changed.types[i]);
  }
  // A sum of quiet patterns is known by its signs at these independent types.
  const auto signs = [](const Span& span, Word picks) {
    Word bits = 0;
    for (unsigned i = 0; i < kInnerDimension; ++i)
      bits = 2 * bits + (sign_at(span.vectors()[Word{1} << i], picks) < 0 ? 1 : 0);
    return bits;
  };
  std::vector<int> by_signs(kInnerSize);
  for (Word picks = 0; picks < kInnerSize; ++picks)
    by_signs[signs(before, picks)] = cap - offsets[picks];
  std::vector<int> caps;
  for (Word picks = 0; picks < kInnerSize; ++picks) caps.push_back(by_signs[signs(after, picks)]);
  return {detail::between_levels(changed, 0, kInnerDimension), caps, kUnlimited};
}

}  // namespace

Kind search_inner(const TypeCounts& inner, const Offsets& offsets, int cap, unsigned rounds) {
  detail::Random random(0, 0);
  TypeCounts best = inner;
  std::uint64_t width = 8;
  const auto estimate = [&](const TypeCounts& set, std::uint64_t closeness, Work most) {
    return search_in(set, inner, offsets, cap).sample(closeness * width, most, random).whole;
  };
  // Each round looks harder for a good basis, and then allows a longer search.
  for (Work round = 0, budget = 10'000'000; round < rounds;
       ++round, budget *= 3, width = std::min<std::uint64_t>(2 * width, 256)) {
    Work lowest = IntervalSearch::kEndless;
    if (round > 0) lowest = std::max(budget / 3, estimate(best, 8, lowest));
    for (Work trial = 0; trial < 30 + 40 * round && lowest > budget / 10; ++trial) {
      TypeCounts set = best;
      (round == 0 || trial % 4 == 0 ? detail::draw_basis : detail::vary_basis)(set, random);
      if (estimate(set, 1, lowest) >= lowest) continue;
      if (const Work closer = estimate(set, 4, lowest); closer < lowest)
        lowest = closer, best = set;
    }
    if (lowest > budget) continue;
    const auto kind = search_in(best, inner, offsets, cap).run({}, [&] { return budget; }).kind;
    if (kind != Kind::gave_up) return kind;
  }
  return Kind::gave_up;
}

}  // namespace lightsout::proof

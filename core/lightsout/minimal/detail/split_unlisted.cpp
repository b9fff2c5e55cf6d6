#include <algorithm>
#include <cmath>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/minimal/detail/split_coset.hpp>

namespace lightsout::detail {

// A class whose list is a copy needs no search, since the images of its members are in another's.
UnlistedPairs::UnlistedPairs(SplitCoset& coset, std::size_t q) : coset_(coset), q_(q) {
  for (const SplitJoin& join : SplitJoin::all()) {
    if (join.q != q || coset.is_copy[q]) continue;
    const ClassList& list = coset.lists[join.p];
    const std::size_t count = list.reaching(coset.best() - 3 * (coset.lists[q].floor - 1));
    if (count > 0) firsts_.emplace_back(join, std::span(list.entries).first(count));
  }
}

// It takes the scores to be normally distributed.
double UnlistedPairs::seconds() const {
  const ScoreFunction& function = coset_.functions[q_];
  double variance = 1;
  for (const Term& term : function.terms)
    variance += static_cast<double>(term.weight * term.weight);
  double seconds = firsts_.empty() ? 0 : scan_seconds(function.dimension, function.terms.size());
  for (const auto& [join, entries] : firsts_) {
    const std::size_t free = coset_.plan.pair(join.p, q_).free.size();
    for (const Scored& entry : entries) {
      const auto least = static_cast<double>(share(coset_.best() - entry.score, 3));
      seconds += std::ldexp(1e-7 * std::erfc(least / std::sqrt(2 * variance)),
                            static_cast<int>(function.dimension + free));
    }
  }
  return seconds / static_cast<double>(coset_.symmetries_within(q_).size() + 1);
}

void UnlistedPairs::search(const std::string& name, const Context& context) const {
  if (firsts_.empty()) return;
  Score top = INT64_MIN;
  for (const auto& [join, entries] : firsts_) top = std::max(top, entries[0].score);
  const std::vector<AffineMap> maps = coset_.symmetries_within(q_);
  const Folding folding = Folding::of(coset_.functions[q_], maps);
  const ScoreScan scan = ScoreScan::of(folding.function());
  const std::atomic<Score> least = share(coset_.best() - top, 3);
  const auto scan_piece = [&](Word piece, const Context& part) {
    std::vector<Scored> partners;
    const auto score_partners = [&] {
      std::ranges::sort(partners, std::greater(), &Scored::score);
      for (const auto& [join, entries] : firsts_)
        score_pairs(
            coset_, join, entries, partners, INT32_MIN, [](const Scored* /*leader*/) {}, part);
      partners.clear();
    };
    scan.scan(folding.piece_at(scan, piece), least, [&](std::span<const Scored> found) {
      for (const auto& [point, score] : found) {
        if (score < coset_.lists[q_].floor) partners.push_back({folding.to_old(point), score});
      }
      if (partners.size() >= 1 << 14) score_partners();
    });
    score_partners();
  };
  coset_.record.search(name, folding.pieces(scan), seconds(), true, scan_piece, context);
}

}  // namespace lightsout::detail

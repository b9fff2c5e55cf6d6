// A score is the sum of four classes' scores, and each class sees only about half the dimensions,
// so it can be transformed alone. Order a member's class scores as S1 >= S2 >= S3 >= S4. If their
// sum reaches the record B, then 4 S1 >= B and S1 + 3 S2 >= B. These say which pairs of views to
// examine, a leader and a partner, and a pair all but fixes the member. A leader whose partners run
// past the lists is finished by a transform over all the members that have it, or else the missing
// partners are found again, and tried as they come.
#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/minimal/detail/split_coset.hpp>

namespace lightsout::detail {
namespace {

// Its value decides the length of the lists, and so the names of stored jobs.
double bytes_for_lists(std::size_t length) { return 400 * static_cast<double>(length); }

// The leaders whose partners run past the lists.
class UnfinishedLeaders {
 public:
  // The record decides which they are, so it is part of the job's name.
  UnfinishedLeaders(SplitCoset& coset, const std::string& name)
      : coset_(coset), name_(fmt::format("{} from {}", name, coset.best())) {
    for (std::size_t p = 0; p < kClasses; ++p) {
      Score floor = INT64_MIN;
      for (std::size_t q = 0; q < kClasses; ++q)
        floor = q == p ? floor : std::max(floor, coset.lists[q].floor);
      const std::size_t unseen = coset.plan.classes[p].unseen.rows();
      for (const auto& [view, score] : coset.leaders[p]) {
        if (share(coset.best() - score, 3) >= floor) break;
        views_.emplace_back(p, view);
        seconds_ += scan_seconds(unseen, coset.basis.cols());
        cut_bits_ = std::max(cut_bits_ + kPieceBits, unseen) - kPieceBits;
      }
    }
  }

  double seconds() const { return seconds_; }
  bool is_begun(const Context& context) const { return has_begun(name_, pieces(), context); }

  // Transforms over all the members that have each one.
  void search(const Context& context) const {
    const Word cuts = Word{1} << cut_bits_;
    const auto scan_piece = [&](Word piece, const Context& /*part*/) {
      const auto [c, view] = views_[piece / cuts];
      const ClassView& seen = coset_.plan.classes[c];
      const BitVector start = vector_at(seen.lift(view), coset_.basis, coset_.member);
      const Collect collect = [&](std::span<const Scored> found) {
        for (const auto& [point, score] : found) {
          if (score >= coset_.best()) coset_.offer(vector_at(point, seen.unseen, start));
        }
      };
      const ScoreFunction function = score_function(seen.unseen, start);
      const ScoreScan scan = ScoreScan::of(function);
      for (Word i = piece % cuts; i < scan.pieces; i += cuts)
        scan.scan(i, coset_.record.score(), collect);
    };
    coset_.record.search(name_, pieces(), seconds_, true, scan_piece, context);
  }

 private:
  static constexpr std::size_t kPieceBits = 28;

  Word pieces() const { return Word{views_.size()} << cut_bits_; }

  SplitCoset& coset_;
  std::string name_;
  std::vector<std::pair<std::size_t, Word>> views_;
  double seconds_ = 0;
  std::size_t cut_bits_ = 0;
};

}  // namespace

bool search_by_split(const SplitPlan& plan, const BitMatrix& basis, const BitVector& member,
                     const SearchOptions& options, Record& record, Score& ceiling,
                     const std::string& name, const Context& context) {
  std::size_t length = options.list_length;
  if (length == 0) {
    length = std::size_t{3} << std::min<std::size_t>(plan.classes[0].pivots.size() / 2 + 3, 23);
    while (length > 1 && !fits_in_memory(context, bytes_for_lists(length))) length /= 2;
  }
  constexpr double kOutOfReach = 1e7;
  for (SplitCoset coset(plan, basis, member, options.use_symmetry, record);; length *= 4) {
    coset.make_lists(length, name, ceiling, stage(context, 0, 0.5));
    search_listed_pairs(coset, fmt::format("{} pairs of {}", name, length),
                        stage(context, 0.5, 0.9));

    const bool can_deepen = fits_in_memory(context, bytes_for_lists(4 * length));
    if (std::ranges::any_of(coset.lists,
                            [&](auto& list) { return list.floor > share(coset.best(), 4); })) {
      if (can_deepen) continue;
      return false;
    }
    const UnfinishedLeaders unfinished(coset, fmt::format("{} rest of {}", name, length));
    const bool can_finish = unfinished.seconds() < kOutOfReach;
    const bool deepens =
        can_deepen && (!can_finish || unfinished.seconds() > plan.seconds(basis.rows()));
    // Up to this nullity, longer lists go before a second scan. So does any work that is begun.
    constexpr std::size_t kMostDeepened = 80;
    const bool may_rescan = (!can_deepen || basis.rows() > kMostDeepened) &&
                            !(deepens ? coset.has_begun_lists(4 * length, name, context)
                                      : can_finish && unfinished.is_begun(context));
    double rescanning = 0;
    for (std::size_t q = 0; may_rescan && q < kClasses; ++q)
      rescanning += UnlistedPairs(coset, q).seconds();
    if (may_rescan && rescanning < std::min(unfinished.seconds(), kOutOfReach)) {
      for (std::size_t q = 0; q < kClasses; ++q) {
        UnlistedPairs(coset, q).search(fmt::format("{} unlisted {} of {}", name, q, length),
                                       stage(context, 0.9, q + 1 < kClasses ? 0.9 : 1));
      }
      return true;
    }
    if (deepens) continue;
    if (can_finish) unfinished.search(stage(context, 0.9, 1));
    return can_finish;
  }
}

}  // namespace lightsout::detail

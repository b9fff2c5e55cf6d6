// A score is the sum of four classes' scores, and each class sees only about half the dimensions,
// so it can be transformed alone. Order a member's class scores as S1 >= S2 >= S3 >= S4. If their
// sum reaches the record B, then 4 S1 >= B, S1 + 3 S2 >= B, S1 + S2 + 2 S3 >= B and
// S1 + 2 S2 + S4 >= B. The first two say which pairs of views to examine, and a pair all but fixes
// the member. The others rule most pairs out by a lookup. A view whose partners run past the lists
// is finished by a transform over all the members that have it.
#include <algorithm>
#include <cmath>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/minimal/detail/class_list.hpp>
#include <lightsout/minimal/detail/split.hpp>

namespace lightsout::detail {
namespace {

// Rounded up.
Score share(Score total, Score parts) {
  return total > 0 ? (total + parts - 1) / parts : total / parts;
}

// What a symmetry of the coset does to the views of one class.
struct ViewMap {
  LinearMap<Word> linear;
  Word constant;

  ViewMap(const Symmetry& symmetry, const ClassView& from, const ClassView& to,
          const BitVector& member) {
    const auto view = [&](const auto& bit_at) {
      Word bits = 0;
      for (std::size_t j = 0; j < to.pivots.size(); ++j) bits |= Word{bit_at(to.pivots[j])} << j;
      return bits;
    };
    linear = {from.pivots.size(), [&](std::size_t i) {
                return view([&](std::size_t at) { return from.basis.get(i, symmetry.source[at]); });
              }};
    constant =
        view([&](std::size_t at) { return member.get(at) != member.get(symmetry.source[at]); });
  }

  Word operator()(Word view) const { return linear(view) ^ constant; }
};

class SplitSearch {
 public:
  SplitSearch(const SplitPlan& plan, const BitMatrix& basis, const BitVector& member,
              bool use_symmetry, Record& record)
      : plan_(plan), basis_(basis), member_(member), record_(record) {
    for (const Symmetry& symmetry : plan.symmetries) {
      if (use_symmetry && reduce(symmetry(member), basis) == member)
        symmetries_.push_back(&symmetry);
    }
    for (std::size_t c = 0; c < kClasses; ++c) {
      functions_[c] = score_function(plan.classes[c].basis, member, &plan.classes[c].mask);
      for (const auto& [type, weight] : functions_[c].terms)
        tops_[c] += type == 0 ? weight : std::abs(weight);
    }
  }

  bool run(std::size_t length, Score& ceiling, const Context& context) {
    for (;; length *= 4) {
      make_lists(length, ceiling, stage(context, 0, 0.5));
      examine_pairs(stage(context, 0.5, 0.9));

      const std::vector<std::pair<std::size_t, Word>> unfinished = unfinished_views();
      double finishing = 0;
      for (const auto& [p, view] : unfinished)
        finishing += scan_seconds(plan_.classes[p].unseen.rows(), basis_.cols());
      const bool best_listed = std::ranges::all_of(
          lists_, [&](const ClassList& list) { return list.floor <= share(best(), 4); });
      const bool can_deepen = fits_in_memory(context, bytes_for(4 * length));
      if (!can_deepen && (!best_listed || finishing > 1e7)) return false;
      if (can_deepen && (!best_listed || finishing > plan_.seconds(basis_.rows()))) continue;

      const Context last = stage(context, 0.9, 1);
      for (const auto& [p, view] : unfinished) finish(p, view, last);
      return true;
    }
  }

  static double bytes_for(std::size_t length) { return 600 * static_cast<double>(length); }

 private:
  using Hash = ScoreFilter::Hash;

  // The hashes of a point's views in the two classes outside a pair.
  struct Key {
    Hash third;
    Hash fourth;
  };

  struct Join {
    std::size_t p, q, third, fourth;
    std::vector<Key> keys = {};  // For the first entries of q's list.
  };

  Score best() const { return record_.score().load(std::memory_order_relaxed); }

  // A class that a symmetry reaches from an earlier one takes that one's list, and never leads.
  void make_lists(std::size_t length, Score& ceiling, const Context& context) {
    for (std::size_t c = 0; c < kClasses; ++c) {
      leaders_[c].clear();
      if (!copy_list(c)) {
        const double from = static_cast<double>(c) / kClasses;
        lists_[c] =
            ClassList::best_of(functions_[c], length, stage(context, from, from + 1.0 / kClasses));
        choose_leaders(c);
      }
      filters_[c] = ScoreFilter(lists_[c], functions_[c].dimension);
      tops_[c] = std::min(tops_[c], lists_[c].top());
      ceiling = std::min(ceiling, tops_[0] + tops_[1] + tops_[2] + tops_[3]);
    }
  }

  bool copy_list(std::size_t c) {
    for (const Symmetry* symmetry : symmetries_) {
      for (std::size_t from = 0; from < c; ++from) {
        if (symmetry->class_image[from] != c) continue;
        const ViewMap map(*symmetry, plan_.classes[from], plan_.classes[c], member_);
        lists_[c] = lists_[from];
        for (Scored& entry : lists_[c].entries) entry.point = map(entry.point);
        return true;
      }
    }
    return false;
  }

  // One view from each orbit.
  void choose_leaders(std::size_t c) {
    leaders_[c] = lists_[c].entries;
    for (const Symmetry* symmetry : symmetries_) {
      if (symmetry->class_image[c] != c) continue;
      const ViewMap map(*symmetry, plan_.classes[c], plan_.classes[c], member_);
      std::erase_if(leaders_[c],
                    [&](const Scored& entry) { return map(entry.point) < entry.point; });
    }
  }

  Key key_of(const Join& join, Point point) const {
    return {filters_[join.third].hash(plan_.classes[join.third].view_of(point)),
            filters_[join.fourth].hash(plan_.classes[join.fourth].view_of(point))};
  }

  // The best leaders go first, in batches that double, so that the record rises early.
  void examine_pairs(const Context& context) {
    std::vector<Join> joins;
    for (std::array<std::size_t, kClasses> order = {0, 1, 2, 3}; joins.size() < 12;
         std::next_permutation(order.begin(), order.end())) {
      if (order[2] < order[3]) joins.push_back({order[0], order[1], order[2], order[3]});
    }
    for (std::size_t first = 0, end = 1, active = 1; active > 0; first = end, end *= 2) {
      active = 0;
      for (Join& join : joins) {
        const std::vector<Scored>& leaders = leaders_[join.p];
        if (first >= leaders.size() || 4 * leaders[first].score < best()) continue;
        ++active;
        const ClassList& partners = lists_[join.q];
        for (const std::size_t needed = partners.reaching(share(best() - leaders[first].score, 3));
             join.keys.size() < needed;) {
          join.keys.push_back(key_of(
              join, plan_.pairs[join.p][join.q].second(partners.entries[join.keys.size()].point)));
        }
        const double done = std::log2(static_cast<double>(end)) /
                            std::log2(static_cast<double>(2 * leaders.size()));
        const Context batch = stage(context, done, done);
        SharedProgress progress(batch, 1);
        parallel_for(
            std::min(end, leaders.size()) - first, thread_count(context),
            [&](std::size_t i, int /*thread*/) { examine(join, leaders[first + i], progress); });
      }
    }
  }

  void examine(const Join& join, const Scored& leader, SharedProgress& progress) {
    const ClassPair& pair = plan_.pairs[join.p][join.q];
    const ClassList& partners = lists_[join.q];
    Point base = pair.first(leader.point);
    for (Word step = 1; 4 * leader.score >= best(); ++step) {
      for (std::size_t at = partners.reaching(leader.score + 1); at < join.keys.size();) {
        const Score second = partners.entries[at].score;
        if (leader.score + second + std::min(second, tops_[join.third]) +
                std::min(second, tops_[join.fourth]) <
            best())
          break;
        const std::size_t end = std::min(partners.reaching(second), join.keys.size());
        examine_equal_partners(join, base, leader.score, at, end);
        at = end;
      }
      progress.advance(0);
      if (step >> pair.free.size() != 0) return;
      base ^= pair.free[std::countr_zero(step)];
    }
  }

  void examine_equal_partners(const Join& join, Point base, Score first, std::size_t begin,
                              std::size_t end) {
    const std::vector<Scored>& partners = lists_[join.q].entries;
    const ScoreFilter& third = filters_[join.third];
    const ScoreFilter& fourth = filters_[join.fourth];
    const Score second = partners[begin].score;
    const Score needed = best() - first - second;
    const ScoreFilter::Bitmap good_third = third.bitmap(share(needed, 2));
    const ScoreFilter::Bitmap good_fourth = fourth.bitmap(share(needed, 2));
    const ScoreFilter::Bitmap fair_third = third.bitmap(needed - second);
    const ScoreFilter::Bitmap fair_fourth = fourth.bitmap(needed - second);
    const Key own = key_of(join, base);
    const Key* keys = join.keys.data();
    const auto one_is_good = [=](std::size_t i) {
      return good_third.may_reach(keys[i].third ^ own.third) |
             good_fourth.may_reach(keys[i].fourth ^ own.fourth);
    };
    const auto third_is_fair = [=](std::size_t i) {
      return fair_third.may_reach(keys[i].third ^ own.third);
    };
    const auto fourth_is_fair = [=](std::size_t i) {
      return fair_fourth.may_reach(keys[i].fourth ^ own.fourth);
    };
    // One lookup beats two, unless its bitmap is far larger.
    const bool single =
        needed - second >= lists_[join.third].floor && fair_third.shift + 2 >= good_third.shift;

    // Survivors are listed without a branch, which would be mispredicted for each of them.
    constexpr std::size_t kBatch = 2048;
    std::array<std::size_t, kBatch> survivors;
    for (; begin < end; begin += kBatch) {
      const auto sift = [&](std::size_t count, auto candidate, auto passes) {
        std::size_t kept = 0;
        for (std::size_t at = 0; at < count; ++at) {
          const std::size_t i = candidate(at);
          survivors[kept] = i;
          kept += passes(i);
        }
        return kept;
      };
      const auto next = [begin](std::size_t at) { return begin + at; };
      const auto survivor = [&](std::size_t at) { return survivors[at]; };
      std::size_t count = std::min(kBatch, end - begin);
      count = single ? sift(count, next, third_is_fair) : sift(count, next, one_is_good);
      count = sift(count, survivor, fourth_is_fair);
      count = single ? sift(count, survivor, one_is_good) : sift(count, survivor, third_is_fair);
      for (const std::size_t i : std::span(survivors).first(count)) {
        const Score most = std::min(second, third.at_most(keys[i].third ^ own.third)) +
                           std::min(second, fourth.at_most(keys[i].fourth ^ own.fourth));
        if (most < needed) continue;
        offer(vector_at(base ^ plan_.pairs[join.p][join.q].second(partners[i].point), basis_,
                        member_));
      }
    }
  }

  void offer(const BitVector& vector) {
    if (record_.score_of(vector.count()) < best()) return;
    record_.offer(vector);
    for (const Symmetry* symmetry : symmetries_) record_.offer((*symmetry)(vector));
  }

  std::vector<std::pair<std::size_t, Word>> unfinished_views() const {
    std::vector<std::pair<std::size_t, Word>> views;
    for (std::size_t p = 0; p < kClasses; ++p) {
      Score floor = INT64_MIN;
      for (std::size_t q = 0; q < kClasses; ++q)
        floor = q == p ? floor : std::max(floor, lists_[q].floor);
      for (const auto& [view, score] : leaders_[p]) {
        if (share(best() - score, 3) < floor) views.emplace_back(p, view);
      }
    }
    return views;
  }

  void finish(std::size_t p, Word view, const Context& context) {
    const BitMatrix& unseen = plan_.classes[p].unseen;
    const BitVector start = vector_at(plan_.classes[p].lift(view), basis_, member_);
    const auto collect = [&](std::span<const Scored> found) {
      for (const auto& [point, score] : found) {
        if (score >= best()) offer(vector_at(point, unseen, start));
      }
    };
    scan_scores(score_function(unseen, start), record_.score(), collect, context);
  }

  const SplitPlan& plan_;
  const BitMatrix& basis_;
  const BitVector& member_;
  Record& record_;
  std::vector<const Symmetry*> symmetries_;
  std::array<ScoreFunction, kClasses> functions_;
  std::array<Score, kClasses> tops_{};
  std::array<ClassList, kClasses> lists_;
  std::array<std::vector<Scored>, kClasses> leaders_;
  std::array<ScoreFilter, kClasses> filters_;
};

}  // namespace

bool search_by_split(const SplitPlan& plan, const BitMatrix& basis, const BitVector& member,
                     const SearchOptions& options, Record& record, Score& ceiling,
                     const Context& context) {
  std::size_t length = options.list_length;
  if (length == 0) {
    length = std::size_t{1} << std::min<std::size_t>(plan.classes[0].pivots.size() / 2 + 4, 24);
    while (length > 1 && !fits_in_memory(context, SplitSearch::bytes_for(length))) length /= 2;
  }
  return SplitSearch(plan, basis, member, options.use_symmetry, record)
      .run(length, ceiling, context);
}

}  // namespace lightsout::detail

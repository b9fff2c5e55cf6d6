// A score is the sum of four classes' scores, and each class sees only about half the dimensions,
// so it can be transformed alone. Order a member's class scores as S1 >= S2 >= S3 >= S4. If their
// sum reaches the record B, then 4 S1 >= B, S1 + 3 S2 >= B, S1 + S2 + 2 S3 >= B and
// S1 + 2 S2 + S4 >= B. The first two say which pairs of views to examine, and a pair all but fixes
// the member. The others rule most pairs out by a lookup. A view whose partners run past the lists
// is finished by a transform over all the members that have it, or else the missing partners are
// found again, and tried as they come.
#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/minimal/detail/class_list.hpp>
#include <lightsout/minimal/detail/split.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

// Rounded up.
Score share(Score total, Score parts) {
  return total > 0 ? (total + parts - 1) / parts : total / parts;
}

// What a symmetry of the coset does to the views of one class.
AffineMap view_map(const Symmetry& symmetry, const ClassView& from, const ClassView& to,
                   const BitVector& member) {
  const auto view = [&](const auto& bit_at) {
    Word bits = 0;
    for (std::size_t j = 0; j < to.pivots.size(); ++j) bits |= Word{bit_at(to.pivots[j])} << j;
    return bits;
  };
  const auto image = [&](std::size_t i) {
    return view([&](std::size_t at) { return from.basis.get(i, symmetry.source[at]); });
  };
  return {{from.pivots.size(), image},
          view([&](std::size_t at) { return member.get(at) != member.get(symmetry.source[at]); })};
}

class SplitSearch {
 public:
  SplitSearch(const SplitPlan& plan, const BitMatrix& basis, const BitVector& member,
              bool use_symmetry, Record& record, std::string name)
      : plan_(plan), basis_(basis), member_(member), record_(record), name_(std::move(name)) {
    for (const Symmetry& symmetry : plan.symmetries) {
      if (use_symmetry && reduce(symmetry(member), basis) == member)
        symmetries_.push_back(&symmetry);
    }
    for (std::size_t c = 0; c < kClasses; ++c) {
      functions_[c] = score_function(plan.classes[c].basis, member, &plan.classes[c].mask);
      scorers_[c] = ViewScorer(plan.classes[c], member);
      for (const auto& [type, weight] : functions_[c].terms)
        tops_[c] += type == 0 ? weight : std::abs(weight);
    }
  }

  bool run(std::size_t length, Score& ceiling, const Context& context) {
    for (;; length *= 4) {
      make_lists(length, ceiling, stage(context, 0, 0.5));
      examine_pairs(length, stage(context, 0.5, 0.9));

      const std::vector<View> unfinished = unfinished_views();
      double finishing = 0;
      for (const auto& [p, view] : unfinished)
        finishing += scan_seconds(plan_.classes[p].unseen.rows(), basis_.cols());
      const bool best_listed = std::ranges::all_of(
          lists_, [&](const ClassList& list) { return list.floor <= share(best(), 4); });
      const bool can_deepen = fits_in_memory(context, bytes_for(4 * length));
      const bool can_finish = best_listed && finishing < 1e7;
      // Up to this nullity, stored searches have gone on to longer lists.
      constexpr std::size_t kMostDeepened = 80;
      if (best_listed && (!can_deepen || basis_.rows() > kMostDeepened) &&
          unlisted_seconds() < std::min(finishing, 1e7)) {
        for (std::size_t q = 0; q < kClasses; ++q)
          examine_unlisted(q, length, stage(context, 0.9, q + 1 < kClasses ? 0.9 : 1));
        return true;
      }
      if (can_deepen && (!can_finish || finishing > plan_.seconds(basis_.rows()))) continue;
      if (!can_finish) return false;

      finish(unfinished, length, finishing, stage(context, 0.9, 1));
      return true;
    }
  }

  static double bytes_for(std::size_t length) { return 400 * static_cast<double>(length); }

 private:
  using Hash = ScoreFilter::Hash;

  // The hashes of a point's views in the two classes outside a pair.
  struct Key {
    Hash third;
    Hash fourth;

    Key operator^(Key other) const { return {third ^ other.third, fourth ^ other.fourth}; }
  };

  struct View {
    std::size_t of_class;
    Word bits;
  };

  struct Join {
    std::size_t p, q, third, fourth;
    // The keys of the first entries of q's list, and their places there. Among equal scores the
    // thirds are nearly in order, so that their lookups go through a bitmap a page at a time.
    std::vector<Hash> thirds = {};
    std::vector<Hash> fourths = {};
    std::vector<std::uint32_t> places = {};
  };

  Score best() const { return record_.score().load(std::memory_order_relaxed); }

  // A class that a symmetry reaches from an earlier one takes that one's list, and never leads.
  void make_lists(std::size_t length, Score& ceiling, const Context& context) {
    for (std::size_t c = 0; c < kClasses; ++c) {
      leaders_[c].clear();
      is_copy_[c] = copy_list(c);
      if (!is_copy_[c]) {
        const double from = static_cast<double>(c) / kClasses;
        const std::vector<AffineMap> maps = symmetries_within(c);
        lists_[c] =
            ClassList::best_of(functions_[c], maps, length, fmt::format("{} list {}", name_, c),
                               stage(context, from, from + 1.0 / kClasses));
        choose_leaders(c, maps);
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
        const AffineMap map = view_map(*symmetry, plan_.classes[from], plan_.classes[c], member_);
        lists_[c] = lists_[from];
        for (Scored& entry : lists_[c].entries) entry.point = map(entry.point);
        return true;
      }
    }
    return false;
  }

  std::vector<AffineMap> symmetries_within(std::size_t c) const {
    std::vector<AffineMap> maps;
    for (const Symmetry* symmetry : symmetries_) {
      if (symmetry->class_image[c] == c)
        maps.push_back(view_map(*symmetry, plan_.classes[c], plan_.classes[c], member_));
    }
    return maps;
  }

  // One view from each orbit.
  void choose_leaders(std::size_t c, std::span<const AffineMap> maps) {
    std::ranges::copy_if(lists_[c].entries, std::back_inserter(leaders_[c]), [&](Scored entry) {
      return std::ranges::none_of(maps, [&](auto& map) { return map(entry.point) < entry.point; });
    });
  }

  Key key_of(const Join& join, SplitPoint point) const {
    return {filters_[join.third].hash(plan_.classes[join.third].view_of(point)),
            filters_[join.fourth].hash(plan_.classes[join.fourth].view_of(point))};
  }

  // The keys of the partners that the best leader can need, which covers the other leaders.
  std::vector<Join> make_joins(const Context& context) const {
    std::vector<Join> joins;
    std::array<std::size_t, kClasses> order = {0, 1, 2, 3};
    do {
      if (order[2] < order[3] && !leaders_[order[0]].empty())
        joins.push_back({order[0], order[1], order[2], order[3]});
    } while (std::next_permutation(order.begin(), order.end()));
    parallel_for(joins.size(), context, [&](std::size_t i, int /*thread*/) {
      Join& join = joins[i];
      const ClassList& partners = lists_[join.q];
      const ClassPair& pair = plan_.pairs[join.p][join.q];
      join.thirds.resize(partners.reaching(share(best() - leaders_[join.p][0].score, 3)));
      join.fourths.resize(join.thirds.size());
      join.places.resize(join.thirds.size());
      const LinearMap<Key> key_of_view(functions_[join.q].dimension, [&](std::size_t bit) {
        return key_of(join, pair.second(Word{1} << bit));
      });
      for (std::size_t begin = 0, end = 0; begin < join.thirds.size(); begin = end) {
        end = partners.reaching(partners.entries[begin].score);
        const int shift = end - begin < 1 << 16 ? 32 : 22;
        std::vector<std::size_t> next(Word{1} << (32 - shift));
        for (std::size_t at = begin; shift < 32 && at < end; ++at)
          ++next[key_of_view(partners.entries[at].point).third >> shift];
        for (std::size_t start = begin; std::size_t & place : next)
          start += std::exchange(place, start);
        for (std::size_t at = begin; at < end; ++at) {
          const Key key = key_of_view(partners.entries[at].point);
          const std::size_t to = next[Word{key.third} >> shift]++;
          join.thirds[to] = key.third;
          join.fourths[to] = key.fourth;
          join.places[to] = static_cast<std::uint32_t>(at);
        }
      }
    });
    return joins;
  }

  // The best leaders go first, in batches that double, so that the record rises early. They cost
  // the most, so every batch is cut into the same number of pieces for each join.
  void examine_pairs(std::size_t length, const Context& context) {
    const std::vector<Join> joins = make_joins(stage(context, 0, 0));
    std::size_t most_leaders = 0;
    for (const auto& leaders : leaders_) most_leaders = std::max(most_leaders, leaders.size());
    const Word batches = std::bit_width(most_leaders);
    const Word cuts = Word{256} << (std::clamp<std::size_t>(basis_.rows(), 68, 78) - 68);
    const auto examine_piece = [&](Word piece, const Context& part) {
      const Join& join = joins[piece / cuts % joins.size()];
      const std::vector<Scored>& leaders = leaders_[join.p];
      const Word batch_size = Word{1} << (piece / cuts / joins.size());
      const auto start = [&](Word cut) { return batch_size - 1 + batch_size * cut / cuts; };
      const Word end = std::min<Word>(start(piece % cuts + 1), leaders.size());
      for (Word i = start(piece % cuts); i < end && 4 * leaders[i].score >= best(); ++i)
        examine(join, leaders[i], part);
    };
    record_.search(fmt::format("{} pairs of {}", name_, length), batches * joins.size() * cuts,
                   plan_.seconds(basis_.rows()), true, examine_piece, context);
  }

  void examine(const Join& join, const Scored& leader, const Context& context) {
    const ClassPair& pair = plan_.pairs[join.p][join.q];
    const ClassList& partners = lists_[join.q];
    SplitPoint base = pair.first(leader.point);
    for (Word step = 1; 4 * leader.score >= best(); ++step) {
      for (std::size_t at = partners.reaching(leader.score + 1); at < join.thirds.size();) {
        const Score second = partners.entries[at].score;
        if (leader.score + second + std::min(second, tops_[join.third]) +
                std::min(second, tops_[join.fourth]) <
            best())
          break;
        const std::size_t end = std::min(partners.reaching(second), join.thirds.size());
        examine_equal_partners(join, base, leader.score, at, end);
        at = end;
      }
      report_progress(context, 0);
      if (step >> pair.free.size() != 0) return;
      base ^= pair.free[std::countr_zero(step)];
    }
  }

  void examine_equal_partners(const Join& join, SplitPoint base, Score first, std::size_t begin,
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
    // One lookup beats two, unless its bitmap is far larger.
    const bool single =
        needed - second >= lists_[join.third].floor && fair_third.shift + 2 >= good_third.shift;

    constexpr std::size_t kBatch = 2048;
    std::array<std::uint32_t, kBatch> survivors;
    for (; begin < end; begin += kBatch) {
      const Hash* thirds = &join.thirds[begin];
      const Hash* fourths = &join.fourths[begin];
      const ScoreFilter::Bitmap& opening = single ? fair_third : good_third;
      const kernels::Probe other{fourths, own.fourth, good_fourth.words, good_fourth.shift};
      std::size_t count = kernels::active().sift({thirds, own.third, opening.words, opening.shift},
                                                 single ? nullptr : &other,
                                                 std::min(kBatch, end - begin), survivors.data());
      const auto keep_if = [&](auto passes) {
        for (const std::uint32_t i : std::span(survivors).first(std::exchange(count, 0))) {
          survivors[count] = i;
          count += passes(thirds[i] ^ own.third, fourths[i] ^ own.fourth);
        }
      };
      keep_if([=](Hash /*in_third*/, Hash in_fourth) { return fair_fourth.may_reach(in_fourth); });
      keep_if([&](Hash in_third, Hash in_fourth) {
        return single ? good_third.may_reach(in_third) | good_fourth.may_reach(in_fourth)
                      : fair_third.may_reach(in_third);
      });
      for (const std::uint32_t i : std::span(survivors).first(count)) {
        third.prefetch(thirds[i] ^ own.third);
        fourth.prefetch(fourths[i] ^ own.fourth);
      }
      for (const std::uint32_t i : std::span(survivors).first(count)) {
        const Score fourth_most = std::min(second, fourth.at_most(fourths[i] ^ own.fourth));
        if (std::min(second, third.at_most(thirds[i] ^ own.third)) + fourth_most < needed) continue;
        const Word view = partners[join.places[begin + i]].point;
        offer_if_enough(base ^ plan_.pairs[join.p][join.q].second(view), join, second, fourth_most,
                        needed);
      }
    }
  }

  // Scores the two classes outside the join. Neither counts for more than `second`.
  void offer_if_enough(SplitPoint point, const Join& join, Score second, Score fourth_most,
                       Score needed) {
    const auto score_in = [&](std::size_t c) {
      return std::min(second, scorers_[c].at_most(plan_.classes[c].view_of(point)));
    };
    const Score third_most = score_in(join.third);
    if (third_most + fourth_most >= needed && third_most + score_in(join.fourth) >= needed)
      offer(vector_at(point, basis_, member_));
  }

  // The entries of the other classes whose partners run past q's list, the best first. A class that
  // a symmetry reaches from an earlier one has none, since the images of all those are here.
  std::vector<std::pair<Scored, Join>> needing_unlisted(std::size_t q) const {
    std::vector<std::pair<Scored, Join>> entries;
    std::array<std::size_t, kClasses> order = {0, 1, 2, 3};
    do {
      if (order[1] != q || order[2] > order[3] || is_copy_[q]) continue;
      for (const Scored& entry : lists_[order[0]].entries) {
        if (share(best() - entry.score, 3) >= lists_[q].floor) break;
        entries.emplace_back(entry, Join{order[0], q, order[2], order[3]});
      }
    } while (std::next_permutation(order.begin(), order.end()));
    std::ranges::sort(entries, std::greater(), [](const auto& entry) { return entry.first.score; });
    return entries;
  }

  // It takes the scores to be normally distributed.
  double unlisted_seconds(std::size_t q) const {
    double variance = 1;
    for (const Term& term : functions_[q].terms)
      variance += static_cast<double>(term.weight * term.weight);
    double seconds = 0;
    for (const auto& [entry, join] : needing_unlisted(q)) {
      const auto least = static_cast<double>(share(best() - entry.score, 3));
      seconds += std::ldexp(
          1e-7 * std::erfc(least / std::sqrt(2 * variance)),
          static_cast<int>(functions_[q].dimension + plan_.pairs[join.p][q].free.size()));
    }
    if (seconds > 0) seconds += scan_seconds(functions_[q].dimension, functions_[q].terms.size());
    return seconds / static_cast<double>(symmetries_within(q).size() + 1);
  }

  double unlisted_seconds() const {
    return unlisted_seconds(0) + unlisted_seconds(1) + unlisted_seconds(2) + unlisted_seconds(3);
  }

  // No filter holds scores so low, so each pair is scored.
  void examine_unlisted(std::size_t q, std::size_t length, const Context& context) {
    const std::vector<std::pair<Scored, Join>> firsts = needing_unlisted(q);
    if (firsts.empty()) return;
    const std::vector<AffineMap> maps = symmetries_within(q);
    const Folding folding = Folding::of(functions_[q], maps);
    const ScoreScan scan = ScoreScan::of(folding.function());
    const std::atomic<Score> least = share(best() - firsts[0].first.score, 3);
    const auto examine_partner = [&](Word view, Score second) {
      for (const auto& [first, join] : firsts) {
        if (first.score + 3 * second < best()) return;
        const ClassPair& pair = plan_.pairs[join.p][q];
        SplitPoint point = pair.first(first.point) ^ pair.second(view);
        for (Word step = 1;; point ^= pair.free[std::countr_zero(step++)]) {
          offer_if_enough(point, join, second, second, best() - first.score - second);
          if (step >> pair.free.size() != 0) break;
        }
      }
    };
    const auto scan_piece = [&](Word piece, const Context& part) {
      scan.scan(folding.piece_at(scan, piece), least, [&](std::span<const Scored> found) {
        report_progress(part, 0);
        for (const auto& [point, score] : found) {
          if (score < lists_[q].floor) examine_partner(folding.to_old(point), score);
        }
      });
    };
    record_.search(fmt::format("{} unlisted {} of {}", name_, q, length), folding.pieces(scan),
                   unlisted_seconds(q), true, scan_piece, context);
  }

  void offer(const BitVector& vector) {
    if (record_.score_of(vector.count()) < best()) return;
    record_.offer(vector);
    for (const Symmetry* symmetry : symmetries_) record_.offer((*symmetry)(vector));
  }

  std::vector<View> unfinished_views() const {
    std::vector<View> views;
    for (std::size_t p = 0; p < kClasses; ++p) {
      Score floor = INT64_MIN;
      for (std::size_t q = 0; q < kClasses; ++q)
        floor = q == p ? floor : std::max(floor, lists_[q].floor);
      for (const auto& [view, score] : leaders_[p]) {
        if (share(best() - score, 3) < floor) views.push_back({p, view});
      }
    }
    return views;
  }

  // The record decides which views are unfinished, so it is part of the name.
  void finish(const std::vector<View>& views, std::size_t length, double seconds,
              const Context& context) {
    constexpr std::size_t kPieceBits = 28;
    std::size_t bits = kPieceBits;
    for (const View& view : views)
      bits = std::max(bits, plan_.classes[view.of_class].unseen.rows());

    const Word cuts = Word{1} << (bits - kPieceBits);
    const auto scan_piece = [&](Word piece, const Context& /*part*/) {
      const View& view = views[piece / cuts];
      const ClassView& seen = plan_.classes[view.of_class];
      const BitVector start = vector_at(seen.lift(view.bits), basis_, member_);
      const Collect collect = [&](std::span<const Scored> found) {
        for (const auto& [point, score] : found) {
          if (score >= best()) offer(vector_at(point, seen.unseen, start));
        }
      };
      const ScoreFunction function = score_function(seen.unseen, start);
      const ScoreScan scan = ScoreScan::of(function);
      for (Word i = piece % cuts; i < scan.pieces; i += cuts)
        scan.scan(i, record_.score(), collect);
    };
    record_.search(fmt::format("{} rest of {} from {}", name_, length, best()), views.size() * cuts,
                   seconds, true, scan_piece, context);
  }

  const SplitPlan& plan_;
  const BitMatrix& basis_;
  const BitVector& member_;
  Record& record_;
  std::string name_;
  std::vector<const Symmetry*> symmetries_;
  std::array<ScoreFunction, kClasses> functions_;
  std::array<ViewScorer, kClasses> scorers_;
  std::array<Score, kClasses> tops_{};
  std::array<ClassList, kClasses> lists_;
  std::array<bool, kClasses> is_copy_{};
  std::array<std::vector<Scored>, kClasses> leaders_;
  std::array<ScoreFilter, kClasses> filters_;
};

}  // namespace

bool search_by_split(const SplitPlan& plan, const BitMatrix& basis, const BitVector& member,
                     const SearchOptions& options, Record& record, Score& ceiling,
                     const std::string& name, const Context& context) {
  std::size_t length = options.list_length;
  if (length == 0) {
    length = std::size_t{3} << std::min<std::size_t>(plan.classes[0].pivots.size() / 2 + 3, 23);
    while (length > 1 && !fits_in_memory(context, SplitSearch::bytes_for(length))) length /= 2;
  }
  return SplitSearch(plan, basis, member, options.use_symmetry, record, name)
      .run(length, ceiling, context);
}

}  // namespace lightsout::detail

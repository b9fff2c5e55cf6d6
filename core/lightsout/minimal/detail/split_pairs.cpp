// The views of three classes belong to one member only if their keys sum to zero. So a leader's
// partners need not be scored one by one: it is enough to find those with which it has a good view
// in the third class, or in the fourth. Only for the best partners does "good" run past the lists.
#include <algorithm>
#include <bit>
#include <optional>
#include <set>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/minimal/detail/split_coset.hpp>
#include <lightsout/minimal/detail/zero_sums.hpp>

namespace lightsout::detail {
namespace {

class ListedPairs {
 public:
  ListedPairs(SplitCoset& coset, const Context& context) : coset_(coset) {
    parallel_for(kClasses * kClasses, context, [&](std::size_t i, int /*thread*/) {
      const std::size_t without = i / kClasses;
      const std::size_t c = i % kClasses;
      if (c != without)
        keys_[without][c] = {coset.lists[c].entries, coset.plan.all_but(without).keys[c]};
    });
  }

  void examine(const SplitJoin& join, std::span<const Scored> leaders, const Reached& reached,
               const Context& context) const {
    leaders = leaders.first(count_reaching(leaders, share(coset_.best(), 4)));
    if (leaders.empty()) return;
    const ClassList& list = coset_.lists[join.q];
    const Score best = coset_.best();
    const auto may_count = [&](const Scored& partner) {
      return coset_.most(join, leaders[0].score, partner.score) >= best;
    };
    const std::size_t end =
        std::ranges::partition_point(list.entries, may_count) - list.entries.begin();
    const std::size_t begin = std::min(end, list.reaching(leaders[0].score + 1));
    const auto partners = std::span(list.entries).subspan(begin, end - begin);
    const auto [most_summed, cover] = cheapest_division(join, leaders, partners);
    score_pairs(coset_, join, leaders, partners, most_summed + 1, reached, context);

    const std::size_t summed =
        begin + count_reaching(partners, most_summed - leaders.back().score + 1);
    const SplitJoin swapped{join.p, join.q, join.fourth, join.third};
    offer_zero_sums(join, leaders, {keys_[join.fourth][join.q], summed, end}, cover.thirds, reached,
                    context);
    offer_zero_sums(swapped, leaders, {keys_[join.third][join.q], summed, end}, cover.fourths,
                    reached, context);
  }

 private:
  // A member that counts has one of this many first views of the third class, or of the fourth.
  struct Cover {
    std::size_t thirds, fourths;
  };

  // The pairs whose scores sum to more than `most_summed` are scored, and the others summed.
  struct Division {
    Score most_summed = INT32_MIN;
    Cover cover = {};
  };

  // The shortest for two scores that sum to `needed`, if the lists reach so far.
  std::optional<Cover> cover_for(const SplitJoin& join, Score needed, Score second) const {
    const ClassList& thirds = coset_.lists[join.third];
    const ClassList& fourths = coset_.lists[join.fourth];
    std::optional<Cover> shortest;
    for (std::size_t count = 0; !shortest || count < shortest->thirds + shortest->fourths;) {
      const bool is_whole = count == thirds.entries.size();
      const Score next = is_whole ? thirds.floor - 1 : thirds.entries[count].score;
      const Score least = needed - std::min(second, next);
      if (least >= fourths.floor) {
        const Cover cover{count, least > second ? 0 : fourths.reaching(least)};
        if (!shortest || count + cover.fourths < shortest->thirds + shortest->fourths)
          shortest = cover;
      }
      if (is_whole) break;
      count = thirds.reaching(next);
    }
    return shortest;
  }

  Division cheapest_division(const SplitJoin& join, std::span<const Scored> leaders,
                             std::span<const Scored> partners) const {
    const double each = scoring_seconds(coset_, join, leaders.size());
    const Score first = leaders[leaders.size() / 2].score;
    Division cheapest;
    double least_seconds = each * static_cast<double>(partners.size());
    for (std::size_t at = 0; each * static_cast<double>(at) < least_seconds && at < partners.size();
         at = count_reaching(partners, partners[at].score)) {
      const Score sum = first + partners[at].score;
      const std::optional<Cover> cover = cover_for(
          join, coset_.best() - sum, std::min(partners[0].score, sum - leaders.back().score));
      if (!cover) continue;
      const auto summing = [&](std::size_t count, std::size_t without) {
        return zero_sum_seconds(leaders.size(), partners.size() - at, count,
                                coset_.plan.all_but(without).checks);
      };
      const double seconds = each * static_cast<double>(at) + summing(cover->thirds, join.fourth) +
                             summing(cover->fourths, join.third);
      if (seconds < least_seconds) least_seconds = seconds, cheapest = {sum, *cover};
    }
    return cheapest;
  }

  void offer_zero_sums(const SplitJoin& join, std::span<const Scored> leaders, KeySlice partners,
                       std::size_t thirds, const Reached& reached, const Context& context) const {
    const Overlap& overlap = coset_.plan.all_but(join.fourth);
    std::vector<Word> firsts(leaders.size());
    std::ranges::transform(leaders, firsts.begin(), overlap.keys[join.p], &Scored::point);
    Poller poller(context);
    const auto offer = [&](std::size_t leader, std::size_t partner, std::size_t place) {
      const Scored& first = leaders[leader];
      const Scored& second = coset_.lists[join.q].entries[partner];
      const Scored& third = coset_.lists[join.third].entries[place];
      const Score known = first.score + second.score + third.score;
      poller.count();
      if (known + std::min(second.score, coset_.tops[join.fourth]) < coset_.best()) return;
      overlap.for_each_point(overlap.lifts[join.p](first.point) ^
                                 overlap.lifts[join.q](second.point) ^
                                 overlap.lifts[join.third](third.point),
                             [&](SplitPoint point) {
                               poller.count();
                               if (coset_.offer(point, known, join.fourth)) reached(&first);
                             });
    };
    find_zero_sums(firsts, partners, {keys_[join.fourth][join.third], 0, thirds}, overlap.checks,
                   offer, context);
  }

  SplitCoset& coset_;
  // By the class that is left out of the three.
  std::array<std::array<KeyList, kClasses>, kClasses> keys_;
};

}  // namespace

// The best leaders go first, in batches that double, so that the record rises early. They cost the
// most, so every batch is cut into the same number of pieces for each join.
void search_listed_pairs(SplitCoset& coset, const std::string& name, const Context& context) {
  std::vector<SplitJoin> joins = SplitJoin::all();
  std::erase_if(joins, [&](const SplitJoin& join) { return coset.leaders[join.p].empty(); });
  std::size_t most_leaders = 0;
  for (const auto& leaders : coset.leaders) most_leaders = std::max(most_leaders, leaders.size());
  const Word batches = std::bit_width(most_leaders);
  const Word cuts = Word{256} << (std::clamp<std::size_t>(coset.basis.rows(), 68, 78) - 68);

  std::size_t longest = 0;
  for (const ClassList& list : coset.lists) longest = std::max(longest, list.entries.size());
  Context fitted = stage(context, 0, 1);
  // The lists and their keys take up to 250 bytes an entry, and a thread's tables up to 8.
  for (fitted.threads = thread_count(context); fitted.threads > 1; --fitted.threads) {
    if (fits_in_memory(context, (250.0 + 8 * fitted.threads) * static_cast<double>(longest))) break;
  }
  const ListedPairs pairs(coset, stage(context, 0, 0));
  const auto join_of = [&](Word piece) -> const SplitJoin& {
    return joins[piece / cuts % joins.size()];
  };
  const auto batch_size_of = [&](Word piece) { return Word{1} << (piece / cuts / joins.size()); };
  // More leaders at once would gain little, and leave less to share out and to save.
  const auto together = [&](Word piece) {
    constexpr Word kMostLeaders = 4096;
    const Word most = std::max<Word>(1, cuts * kMostLeaders / batch_size_of(piece));
    return std::min(most, cuts - piece % cuts);
  };
  const auto examine_pieces = [&](Word first, Word end, const Context& part) {
    const std::vector<Scored>& leaders = coset.leaders[join_of(first).p];
    const Word batch_size = batch_size_of(first);
    const Word origin = first - first % cuts;
    const auto start = [&](Word piece) {
      return leaders.data() +
             std::min<Word>(batch_size - 1 + batch_size * (piece - origin) / cuts, leaders.size());
    };
    std::set<Word> reaching;
    const auto note_piece = [&](const Scored* leader) {
      const Word in_batch = static_cast<Word>(leader - leaders.data()) + 1 - batch_size;
      reaching.insert(origin + ((in_batch + 1) * cuts - 1) / batch_size);
    };
    pairs.examine(join_of(first), {start(first), start(end)}, note_piece, part);
    return std::vector<Word>(reaching.begin(), reaching.end());
  };
  coset.record.search_together(name, batches * joins.size() * cuts, together,
                               coset.plan.seconds(coset.basis.rows()), examine_pieces, fitted);
}

}  // namespace lightsout::detail

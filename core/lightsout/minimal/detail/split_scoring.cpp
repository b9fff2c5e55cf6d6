// A member's part in the third class is the sum of one that its leader gives and one that its
// partner gives. So each pair costs just a distance between two vectors that are at hand.
#include <algorithm>
#include <cmath>

#include <boost/container/small_vector.hpp>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/minimal/detail/split_coset.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

using PartBuffer = boost::container::small_vector<Word, 128>;

class LeaderBlock {
 public:
  LeaderBlock(SplitCoset& coset, const SplitJoin& join, std::span<const Scored> leaders)
      : coset_(coset),
        join_(join),
        overlap_(coset.plan.pair(join.p, join.q)),
        third_(coset.bits[join.third]),
        third_view_(coset.plan.classes[join.third].view_of),
        rows_(leaders.size()),
        parts_(leaders.size(), third_.words() * kWordBits) {
    std::ranges::transform(leaders, rows_.begin(), [&](const Scored& leader) {
      return Row{overlap_.keys[join.p](leader.point), &leader,
                 overlap_.lifts[join.p](leader.point)};
    });
    std::ranges::sort(rows_, {}, [](const Row& row) { return std::pair(row.key, row.leader); });
    for (std::size_t i = 0; i < rows_.size(); ++i)
      third_.write(third_view_(rows_[i].point), true, parts_.row(i).data());
  }

  void score_with(Scored partner, Score least_first, const Reached& reached, Poller& poller) const {
    const Word key = overlap_.keys[join_.q](partner.point);

    const auto is_before_end = [&](const Row& row) {
      return row.key < key || (row.key == key && row.leader->score >= least_first);
    };
    const std::size_t begin = std::ranges::lower_bound(rows_, key, {}, &Row::key) - rows_.begin();
    const std::size_t end = std::ranges::partition_point(rows_, is_before_end) - rows_.begin();
    if (begin == end) return;

    // The most for all but the leader, if the third class had no ones.
    const Score others = partner.score + static_cast<Score>(third_.positions()) +
                         std::min(partner.score, coset_.tops[join_.fourth]);
    PartBuffer centre(third_.words(), boost::container::default_init);
    overlap_.for_each_point(overlap_.lifts[join_.q](partner.point), [&](SplitPoint added) {
      poller.count(end - begin);
      third_.write(third_view_(added), false, centre.data());
      for (std::size_t at = begin; at < end; ++at) {
        const Score spare = rows_[at].leader->score + others - coset_.best();
        if (spare < 0) return;
        at += kernels::active().first_near(centre.data(), parts_.row(at).data(), parts_.stride(),
                                           end - at, words_for(third_.positions()), spare / 2);
        if (at == end) return;
        const SplitPoint point = rows_[at].point ^ added;
        const Score known =
            rows_[at].leader->score + partner.score + third_.score(third_view_(point));
        if (coset_.offer(point, known, join_.fourth)) reached(rows_[at].leader);
      }
    });
  }

 private:
  struct Row {
    Word key;
    const Scored* leader;
    SplitPoint point;
  };

  SplitCoset& coset_;
  const SplitJoin& join_;
  const Overlap& overlap_;
  const ClassBits& third_;
  const LinearMap<Word>& third_view_;
  std::vector<Row> rows_;  // By key, and then by falling score.
  BitMatrix parts_;        // Each row's part in the third class.
};

}  // namespace

ClassBits::ClassBits(const ClassView& seen, const BitVector& member)
    : positions_(seen.mask.count()) {
  const std::size_t padded = divide_up(positions_ + 1, kernels::kLineBits) * kernels::kLineBits;
  const auto cut_down = [&](const BitVector& vector) {
    BitVector cut(padded);
    std::size_t next = 0;
    for_each_one(seen.mask.words(), [&](std::size_t at) { cut.set(next++, vector.get(at)); });
    return cut;
  };
  const std::size_t dimension = seen.basis.rows();
  sums_ = BitMatrix((divide_up(dimension, kTableBits) << kTableBits) + 1, padded);
  sums_.set_row(sums_.rows() - 1, cut_down(member));
  for (std::size_t bit = 0; bit < dimension; ++bit) {
    const BitVector added = cut_down(seen.basis.row_vector(bit));
    const std::size_t table = bit / kTableBits << kTableBits;
    const std::size_t filled = std::size_t{1} << (bit % kTableBits);
    for (std::size_t i = 0; i < filled; ++i)
      sums_.set_row(table + filled + i, sums_.row_vector(table + i) ^ added);
  }
}

void ClassBits::write(Word view, bool with_member, Word* part) const {
  std::array<const Word*, kWordBits / kTableBits + 1> sources;
  std::size_t count = 0;
  for (; count < sums_.rows() >> kTableBits; view >>= kTableBits, ++count)
    sources[count] = sums_.row((count << kTableBits) + (view & low_bits(kTableBits))).data();
  if (with_member) sources[count++] = sums_.row(sums_.rows() - 1).data();
  kernels::active().sum_lines(part, sources.data(), count, words() / kernels::kLineWords);
}

Score ClassBits::score(Word view) const {
  PartBuffer part(words(), boost::container::default_init);
  write(view, true, part.data());
  return static_cast<Score>(positions_) -
         2 * static_cast<Score>(kernels::active().count_ones(part.data(), words()));
}

void score_pairs(SplitCoset& coset, const SplitJoin& join, std::span<const Scored> leaders,
                 std::span<const Scored> partners, Score least_sum, const Reached& reached,
                 const Context& context) {
  constexpr std::size_t kCachedWords = 1 << 14;
  const std::size_t at_once = divide_up(kCachedWords, coset.bits[join.third].words());
  Poller poller(context);
  for (std::size_t at = 0; at < leaders.size() && !partners.empty(); at += at_once) {
    const auto some = leaders.subspan(at, std::min(at_once, leaders.size() - at));
    const LeaderBlock block(coset, join, some);
    for (const Scored& partner : partners) {
      const Score least_first =
          std::max(least_sum - partner.score, coset.best() - coset.most(join, 0, partner.score));
      if (some[0].score < least_first) break;
      block.score_with(partner, least_first, reached, poller);
      poller.count();
    }
  }
}

double scoring_seconds(const SplitCoset& coset, const SplitJoin& join, std::size_t leaders) {
  const Overlap& overlap = coset.plan.pair(join.p, join.q);
  const double rows = std::ldexp(static_cast<double>(leaders), -static_cast<int>(overlap.checks));
  const auto words = static_cast<double>(coset.bits[join.third].words());
  return 1e-8 + std::ldexp((2e-9 + 2.5e-10 * words) * (rows + 4 * std::min(rows, 1.0)),
                           static_cast<int>(overlap.free.size()));
}

}  // namespace lightsout::detail

// The solutions are a member plus the quiet patterns. For each group of an Assembly, a table holds
// the fewest presses within the group, by the state that the quiet pattern gives it.
#include <algorithm>
#include <cmath>
#include <utility>

#include <lightsout/base/detail/poller.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/methods/detail/assembly.hpp>
#include <lightsout/minimal/detail/table_search.hpp>
#include <lightsout/minimal/detail/tied_choices.hpp>

namespace lightsout::detail {
namespace {

using Cost = std::uint32_t;

// Rewrites one side of the ways in a basis of the states that they give that side, and appends that
// basis.
void rebase(std::span<Way> ways, Word Way::*side, std::vector<Word>& bases) {
  const std::size_t first = bases.size();
  for (Way& way : ways) {
    Word rest = std::exchange(way.*side, 0);
    for (std::size_t i = first; rest != 0; ++i) {
      if (i == bases.size()) bases.push_back(rest);
      if ((rest & bases[i] & -bases[i]) != 0) rest ^= bases[i], way.*side |= Word{1} << (i - first);
    }
  }
}

// Keeps only the states that some quiet pattern of the whole puzzle takes, from the root down. They
// are often far fewer than a group can take alone. Returns the dimension of each group's states.
std::vector<std::uint8_t> trim(Assembly& assembly, const Context& context) {
  const std::size_t leaves = assembly.leaves->size();
  std::vector<std::uint8_t> dimensions(leaves + assembly.joins.size());
  std::vector<std::size_t> first_basis(dimensions.size());
  std::vector<Word> bases;
  std::vector<Way> taken;
  Poller poller(context);
  for (std::size_t j = assembly.joins.size(); j-- > 0;) {
    Join& join = assembly.joins[j];
    poller.count(join.visible);
    const std::span<Way> visible = assembly.ways_of(join).last(join.visible);
    taken.clear();
    for (std::size_t i = 0; i < dimensions[leaves + j]; ++i)
      taken.push_back(sum_of(visible, bases[first_basis[leaves + j] + i]));
    std::ranges::copy(taken, visible.begin());
    join.visible = dimensions[leaves + j];
    for (const auto& [group, side] :
         {std::pair(join.left, &Way::left), {join.right, &Way::right}}) {
      first_basis[group] = bases.size();
      rebase(assembly.ways_of(join), side, bases);
      dimensions[group] = static_cast<std::uint8_t>(bases.size() - first_basis[group]);
    }
  }
  return dimensions;
}

class NarrowSearch final : public TableSearch {
 public:
  NarrowSearch(Assembly assembly, const Context& context) : assembly_(std::move(assembly)) {
    const std::vector<std::uint8_t> dimensions = trim(assembly_, context);
    for (const std::uint8_t dimension : dimensions) states_ += std::ldexp(1, dimension);
    for (const Join& join : assembly_.joins) steps_ += std::ldexp(1, join.silent + join.visible);
    if (!is_countable()) return;
    first_state_.push_back(0);
    for (const std::uint8_t dimension : dimensions)
      first_state_.push_back(first_state_.back() + (std::size_t{1} << dimension));
  }

  bool is_countable() const { return states_ < 0x1p40 && steps_ < 0x1p60; }
  double seconds() const override {
    return 1e-5 + 1.5e-7 * static_cast<double>(assembly_.joins.size()) + 1.5e-9 * steps_ +
           1.5e-9 * states_;
  }
  double bytes() const override { return sizeof(Cost) * states_; }

  std::vector<BitVector> lightest(const BitVector& member, std::size_t keep,
                                  const Context& context) const override {
    require_memory(context, bytes(), "the narrow search");
    Ties tied = ties_in(fill_tables(member, context), context);
    std::vector<TiedChoices::Choice> choices;
    for (std::size_t leaf = 0; leaf < leaves().size(); ++leaf) {
      const std::uint32_t button = leaves().buttons[leaf];
      if (button == Leaves::kNoButton || states_of(leaf) == 1) continue;
      const auto as_it_is = static_cast<std::uint32_t>(first_state_[leaf]);
      const std::uint32_t pressed = member.get(button) ? 1 : 0;
      choices.push_back({button, as_it_is + pressed, as_it_is + 1 - pressed});
    }
    return TiedChoices(std::move(tied.ties), tied.states).first(choices, member, keep, context);
  }

 private:
  struct Ties {
    std::vector<TiedChoices::Tie> ties;
    std::size_t states;
  };

  const Leaves& leaves() const { return *assembly_.leaves; }
  Word states_of(std::size_t group) const { return first_state_[group + 1] - first_state_[group]; }

  // Calls `visit(state, way)` for the join's ways with numbers from `first` to before `end`. A
  // number's bits pick basis ways, so its high bits are the state.
  template <class Visit>
  void for_each_way(const Join& join, Word first, Word end, Visit visit) const {
    const std::span<const Way> basis = assembly_.ways_of(join);
    Way way = sum_of(basis, first);
    // Counting up flips the number's lowest bits, as far as its first zero.
    std::array<Word, kWordBits> left_carries;
    std::array<Word, kWordBits> right_carries;
    Way carry;
    for (std::size_t i = 0; i < basis.size(); ++i)
      carry ^= basis[i], left_carries[i] = carry.left, right_carries[i] = carry.right;
    const unsigned silent = join.silent;
    for (Word number = first;;) {
      visit(number >> silent, way);
      if (++number == end) return;
      const int top = std::countr_zero(number);
      way ^= {left_carries[top], right_carries[top]};
    }
  }

  std::vector<Cost> fill_tables(const BitVector& member, const Context& context) const {
    std::vector<Cost> fewest(first_state_.back(), UINT32_MAX);
    for (std::size_t leaf = 0; leaf < leaves().size(); ++leaf) {
      const std::uint32_t button = leaves().buttons[leaf];
      for (Word state = 0; state < states_of(leaf); ++state) {
        fewest[first_state_[leaf] + state] =
            button != Leaves::kNoButton && member.get(button) != (state != 0) ? 1 : 0;
      }
    }
    constexpr Word kWaysBetweenPolls = 1 << 20;
    Poller poller(context);
    for (std::size_t j = 0; j < assembly_.joins.size(); ++j) {
      const Join& join = assembly_.joins[j];
      const Cost* left = &fewest[first_state_[join.left]];
      const Cost* right = &fewest[first_state_[join.right]];
      Cost* whole = &fewest[first_state_[leaves().size() + j]];
      const Word ways = Word{1} << (join.silent + join.visible);
      for (Word first = 0; first < ways; first += kWaysBetweenPolls) {
        poller.count(ways);
        for_each_way(join, first, std::min(ways, first + kWaysBetweenPolls),
                     [=](Word state, const Way& way) {
                       whole[state] = std::min(whole[state], left[way.left] + right[way.right]);
                     });
      }
    }
    return fewest;
  }

  // The ways that the shortest solutions take, from the root down. A leaf's states keep their
  // numbers, and the others are numbered as they are met.
  Ties ties_in(const std::vector<Cost>& fewest, const Context& context) const {
    struct Met {
      Word state;
      std::uint32_t number;
    };
    Ties found{{}, first_state_[leaves().size()]};
    std::vector<Met> met = {{0, static_cast<std::uint32_t>(found.states++)}};
    // Where each join's states lie in `met`.
    std::vector<std::pair<std::size_t, std::size_t>> met_at(assembly_.joins.size(), {0, 1});
    std::vector<std::uint32_t> numbers;
    const auto number_side = [&](std::uint32_t group, std::size_t first_tie,
                                 std::uint32_t TiedChoices::Tie::*side) {
      const std::span<TiedChoices::Tie> ties = std::span(found.ties).subspan(first_tie);
      if (group < leaves().size()) {
        for (auto& tie : ties) tie.*side += static_cast<std::uint32_t>(first_state_[group]);
        return;
      }
      const std::size_t first_met = met.size();
      numbers.resize(std::max<std::size_t>(numbers.size(), states_of(group)));
      for (auto& tie : ties) {
        std::uint32_t& number = numbers[tie.*side];
        if (number == 0) met.push_back({tie.*side, number = narrowed(found.states++)});
        tie.*side = number;
      }
      for (std::size_t i = first_met; i < met.size(); ++i) numbers[met[i].state] = 0;
      met_at[group - leaves().size()] = {first_met, met.size()};
    };
    Poller poller(context);
    for (std::size_t j = assembly_.joins.size(); j-- > 0;) {
      const Join& join = assembly_.joins[j];
      const std::size_t first_tie = found.ties.size();
      for (std::size_t i = met_at[j].first; i < met_at[j].second; ++i) {
        const Met whole = met[i];
        const Cost least = fewest[first_state_[leaves().size() + j] + whole.state];
        poller.count(Word{1} << join.silent);
        for_each_way(join, whole.state << join.silent, (whole.state + 1) << join.silent,
                     [&](Word /*state*/, const Way& way) {
                       if (fewest[first_state_[join.left] + way.left] +
                               fewest[first_state_[join.right] + way.right] ==
                           least)
                         add_tie(found.ties, whole.number, way, context);
                     });
      }
      number_side(join.left, first_tie, &TiedChoices::Tie::left);
      number_side(join.right, first_tie, &TiedChoices::Tie::right);
    }
    return found;
  }

  static std::uint32_t narrowed(std::size_t number) {
    if (number >= UINT32_MAX) throw LimitError("the narrow search has more than 2^32 ties");
    return static_cast<std::uint32_t>(number);
  }

  static void add_tie(std::vector<TiedChoices::Tie>& ties, std::uint32_t whole, const Way& way,
                      const Context& context) {
    // The list is about to double, and TiedChoices indexes each tie.
    constexpr double kTieBytes = 160;
    if (ties.size() == ties.capacity())
      require_memory(context, kTieBytes * narrowed(ties.size()), "the narrow search");
    ties.push_back({whole, narrowed(way.left), narrowed(way.right)});
  }

  Assembly assembly_;
  double states_ = 0;
  double steps_ = 0;
  std::vector<std::size_t> first_state_;
};

}  // namespace

std::unique_ptr<TableSearch> narrow_search(const Puzzle& puzzle, bool backward,
                                           const Context& context) {
  using enum Assembly::Order;
  const std::shared_ptr<const Leaves> leaves = Leaves::of(puzzle, context);
  if (!leaves) return nullptr;
  std::unique_ptr<TableSearch> best;
  for (const Assembly::Order order : {backward ? back_sweep : sweep, greedy}) {
    // Another order cannot pay once the tables take less time than making it.
    if (best && best->seconds() < 1e-5 + 2e-6 * static_cast<double>(leaves->size())) break;
    std::optional<Assembly> assembly = Assembly::of(puzzle, leaves, order, context);
    if (!assembly) continue;
    auto search = std::make_unique<NarrowSearch>(std::move(*assembly), context);
    if (search->is_countable() && (!best || search->seconds() < best->seconds()))
      best = std::move(search);
  }
  return best;
}

}  // namespace lightsout::detail

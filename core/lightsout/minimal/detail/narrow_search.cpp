// The solutions are a member plus the quiet patterns. For each group of an Assembly, a table holds
// the fewest presses within the group, by the state that the quiet pattern gives it.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <lightsout/base/context.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/methods/detail/assembly.hpp>
#include <lightsout/minimal/detail/table_search.hpp>
#include <lightsout/puzzle/detail/index_lists.hpp>

namespace lightsout::detail {
namespace {

// All the solutions that tie for the fewest presses, held as the ways through a tree of joins that
// they take. There may be exponentially many, yet each next one in order is found without a dead
// end: in a tree, a state with a way left on both of its sides lies on a whole solution.

class TiedChoices {
 public:
  // States are numbered across all the groups.
  struct Tie {
    std::uint32_t whole;
    std::uint32_t left;
    std::uint32_t right;
  };
  // A button that some quiet pattern presses. Its leaf's two states leave it alone and press it.
  struct Choice {
    std::size_t button;
    std::uint32_t unpressed;
    std::uint32_t pressed;
  };

  // Each of the ties lies on a whole solution.
  TiedChoices(std::vector<Tie> ties, std::size_t states);

  // The first `keep` solutions in the order of their strings. The choices are in the order of
  // their buttons, and `fixed` has the presses of all other buttons.
  std::vector<BitVector> first(std::span<const Choice> choices, BitVector fixed, std::size_t keep,
                               const Context& context) &&;

 private:
  // A state has two sides: 2 state faces the leaves, and 2 state + 1 the root.
  static std::array<std::size_t, 3> sides_of(const Tie& tie);
  bool is_possible(std::size_t leaf_state) const { return remaining_[2 * leaf_state + 1] > 0; }
  void forbid(std::size_t leaf_state);
  void restore(std::size_t removals);

  std::vector<Tie> ties_;
  IndexLists ties_by_side_;
  std::vector<std::uint32_t> remaining_;
  std::vector<bool> is_removed_;
  std::vector<std::uint32_t> removed_;
  std::vector<std::size_t> doomed_sides_;
};

TiedChoices::TiedChoices(std::vector<Tie> ties, std::size_t states)
    : ties_(std::move(ties)),
      ties_by_side_(2 * states,
                    [&](auto add) {
                      for (std::size_t i = 0; i < ties_.size(); ++i) {
                        for (const std::size_t side : sides_of(ties_[i])) add(side, i);
                      }
                    }),
      remaining_(2 * states),
      is_removed_(ties_.size()) {
  for (std::size_t side = 0; side < remaining_.size(); ++side)
    remaining_[side] = static_cast<std::uint32_t>(ties_by_side_[side].size());
}

std::array<std::size_t, 3> TiedChoices::sides_of(const Tie& tie) {
  constexpr std::size_t kSides = 2;
  return {kSides * tie.whole, kSides * tie.left + 1, kSides * tie.right + 1};
}

// A state that loses the last tie on one side loses those on the other.
void TiedChoices::forbid(std::size_t leaf_state) {
  for (doomed_sides_ = {2 * leaf_state + 1}; !doomed_sides_.empty();) {
    const std::size_t doomed = doomed_sides_.back();
    doomed_sides_.pop_back();
    for (const std::uint32_t tie : ties_by_side_[doomed]) {
      if (is_removed_[tie]) continue;
      is_removed_[tie] = true;
      removed_.push_back(tie);
      for (const std::size_t side : sides_of(ties_[tie])) {
        if (--remaining_[side] == 0) doomed_sides_.push_back(side ^ 1);
      }
    }
  }
}

void TiedChoices::restore(std::size_t removals) {
  for (; removed_.size() > removals; removed_.pop_back()) {
    is_removed_[removed_.back()] = false;
    for (const std::size_t side : sides_of(ties_[removed_.back()])) ++remaining_[side];
  }
}

std::vector<BitVector> TiedChoices::first(std::span<const Choice> choices, BitVector fixed,
                                          std::size_t keep, const Context& context) && {
  // A button that was left alone, and could have been pressed.
  struct Fork {
    std::size_t choice;
    std::size_t removals;
  };
  std::vector<Fork> forks;
  std::vector<BitVector> found;
  Poller poller(context);
  for (std::size_t next = 0;;) {
    for (; next < choices.size(); ++next) {
      poller.count();
      const auto [button, unpressed, pressed] = choices[next];
      if (is_possible(unpressed) && is_possible(pressed)) {
        forks.push_back({next, removed_.size()});
        forbid(pressed);
      }
      fixed.set(button, is_possible(pressed));
    }
    found.push_back(fixed);
    if (found.size() == keep || forks.empty()) return found;
    next = forks.back().choice;
    restore(forks.back().removals);
    forks.pop_back();
    forbid(choices[next].unpressed);
  }
}

using PressCount = std::uint32_t;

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
  double bytes() const override { return sizeof(PressCount) * states_; }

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

  std::vector<PressCount> fill_tables(const BitVector& member, const Context& context) const {
    std::vector<PressCount> fewest(first_state_.back(), UINT32_MAX);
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
      const PressCount* left = &fewest[first_state_[join.left]];
      const PressCount* right = &fewest[first_state_[join.right]];
      PressCount* whole = &fewest[first_state_[leaves().size() + j]];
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
  Ties ties_in(const std::vector<PressCount>& fewest, const Context& context) const {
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
        const PressCount least = fewest[first_state_[leaves().size() + j] + whole.state];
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

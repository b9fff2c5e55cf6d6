// All the solutions that tie for the fewest presses, held as the ways through a tree of joins that
// they take. There may be exponentially many, yet each next one in order is found without a dead
// end: in a tree, a state with a way left on both of its sides lies on a whole solution.
#pragma once

#include <array>

#include <lightsout/base/context.hpp>
#include <lightsout/gf2/bit_vector.hpp>
#include <lightsout/puzzle/detail/index_lists.hpp>

namespace lightsout::detail {

class TiedChoices {
 public:
  /// States are numbered across all the groups.
  struct Tie {
    std::uint32_t whole;
    std::uint32_t left;
    std::uint32_t right;
  };
  /// A button that some quiet pattern presses. Its leaf's two states leave it alone and press it.
  struct Choice {
    std::size_t button;
    std::uint32_t unpressed;
    std::uint32_t pressed;
  };

  /// Each of the ties lies on a whole solution.
  TiedChoices(std::vector<Tie> ties, std::size_t states);

  /// The first `keep` solutions in the order of their strings. The choices are in the order of
  /// their buttons, and `fixed` has the presses of all other buttons.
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

}  // namespace lightsout::detail

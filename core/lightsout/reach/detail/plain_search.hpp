// A breadth-first search that takes one state and one press at a time, to check StateSpace. It
// shares no code with that or with the elimination, and knows the presses only from `effect_of`.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <lightsout/methods/method.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout::detail {

class PlainSearch {
 public:
  enum class Ways { to_anchor, from_anchor };

  /// For this many states that free play connects.
  static double bytes_for(double states, Restriction only);

  /// Searches at once. Throws LimitError, with what it needs, before it starts.
  PlainSearch(const Puzzle& puzzle, const BitMatrix& anchor, Restriction only, Ways ways,
              const Context& context);

  /// The fewest presses between this state and the anchor, or nothing if there is no way.
  std::optional<std::size_t> distance(const BitMatrix& state) const;
  /// How many states have the distance 0, 1, 2, ...
  std::vector<std::uint64_t> depths() const;

 private:
  using Distance = std::uint16_t;
  static constexpr Distance kUnseen = UINT16_MAX;

  struct Button {
    Word flips;  ///< the leading lights that it changes
    Word light;  ///< its light differs from the anchor's by this parity of the state
    bool lit_at_anchor;
  };

  void find_basis(const Puzzle& puzzle, const Context& context);
  std::vector<Button> buttons_of(const Puzzle& puzzle, const Context& context) const;
  void search(const std::vector<Button>& buttons, const Context& context);
  Word leading_bits(const BitVector& change) const;
  Distance distance_at(Word state) const;

  Layout lights_;
  BitVector anchor_;
  Restriction only_;
  Ways ways_;
  // Each of these changes has a leading light that no other has. A state's number says which of
  // those lights differ from the anchor.
  std::vector<BitVector> basis_;
  std::vector<std::size_t> leading_;
  std::vector<std::vector<Distance>> by_turn_;
};

/// Whether each press is legal in its turn, and together they take `start` to `target`.
bool is_legal_solution(const Puzzle& puzzle, Restriction only, const BitMatrix& start,
                       const BitMatrix& target, std::span<const std::size_t> presses);

/// The time and memory for a search that holds this many sets of states; if `checked`, with a
/// PlainSearch beside it.
inline Plan plan_search(std::uint64_t states, int sets, Restriction only, bool checked) {
  const auto count = static_cast<double>(states);
  return {Method::dense, count * (2e-9 * sets + (checked ? 1e-7 : 0)),
          checked ? PlainSearch::bytes_for(count, only) : count * sets / 8};
}

}  // namespace lightsout::detail

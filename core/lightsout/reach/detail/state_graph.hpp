// A state's index says which of some independent buttons lead to it from the anchor, which is state
// 0. So most presses flip one bit of the index, and "this light is on" is a parity of the index.
#pragma once

#include <array>
#include <functional>

#include <lightsout/reach/state_space.hpp>

#include "kernels/kernels.hpp"

namespace lightsout::detail {

class StateSet {
 public:
  /// A set is worked on in tiles that fit the first-level cache.
  static constexpr std::size_t kTileLines = 128;
  static constexpr std::size_t kTileStates = kTileLines * kernels::kLineBits;

  explicit StateSet(std::uint64_t states, bool full = false);

  std::uint64_t count() const;
  bool contains(Word state) const { return bits_.get(0, state); }
  void insert(Word state);
  void clear();
  /// Replaces each word by `combine(it, the other's)`.
  template <class Combine>
  void merge(const StateSet& other, Combine combine) {
    for (std::size_t w = 0; w < bits_.row_words(); ++w)
      bits_.data()[w] = combine(bits_.data()[w], other.bits_.data()[w]);
    for (std::size_t tile = 0; tile < counts_.size(); ++tile) recount(tile);
  }
  void remove(const StateSet& other) {
    merge(other, [](Word a, Word b) { return a & ~b; });
  }
  /// Calls `visit` with each member, rising, until it returns false.
  void for_each(const std::function<bool(Word)>& visit) const;
  /// There must be one.
  Word first() const;
  /// The member that has this many before it; there must be one.
  Word nth(std::uint64_t before) const;

 private:
  friend class StateGraph;

  std::span<Word> tile(std::size_t index);
  void recount(std::size_t index);

  BitMatrix bits_;
  std::vector<std::uint32_t> counts_;  // For each tile, so that empty ones can be passed over.
};

enum class Direction { forward, backward };

class StateGraph {
 public:
  StateGraph(const Puzzle& puzzle, const Board& anchor, Restriction only, const Context& context);

  std::uint64_t size() const { return Word{1} << basis_.rows(); }
  bool alternates() const { return only_ == Restriction::alternate; }
  Board board(Word state) const;
  std::optional<Word> index_of(const Board& given) const;
  /// The first button that leads from one state to the other in this turn; there must be one.
  std::size_t button_between(Word from, Word to, std::size_t turn) const;

  /// Throws LimitError unless this many sets fit.
  void require_sets(int count, const Context& context) const;

  /// The states that one press in this turn leads to from `from`, or backward, leads from into it.
  void step(const StateSet& from, StateSet& to, Direction direction, std::size_t turn,
            const Context& context,
            const std::function<bool(std::size_t button)>& usable = {}) const;

  std::size_t buttons() const { return buttons_.size(); }
  /// What a press XORs the index with.
  Word flip(std::size_t button) const { return buttons_[button].flip; }

 private:
  struct Button {
    Word flip;
    Word light;  ///< its light is that of the anchor, plus this parity of the index
    bool lit_at_anchor;

    bool is_lit(Word state) const {
      return lit_at_anchor != (__builtin_parityll(state & light) != 0);
    }
  };

  Layout layout_;
  Restriction only_;
  BitVector anchor_;
  BitMatrix basis_;     // The lights that each independent button toggles.
  BitMatrix indexing_;  // A change times this is its index.
  std::vector<Button> buttons_;
};

}  // namespace lightsout::detail

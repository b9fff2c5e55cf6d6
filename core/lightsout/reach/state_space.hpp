#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <lightsout/puzzle/game.hpp>
#include <lightsout/puzzle/results.hpp>

namespace lightsout {

namespace detail {
class StateGraph;
}

/// The states that free play connects with one state, the anchor, and the searches among them under
/// a restriction. A search holds two or three bits a state, and `reach` six. It throws LimitError,
/// with what it needs, before it starts.
class StateSpace {
 public:
  /// Throws InputError if the restriction needs a light on each button, and there is none.
  StateSpace(const Puzzle& puzzle, const BitMatrix& anchor, Restriction only,
             const Context& context = {});

  std::uint64_t size() const;

  /// How many states need 0, 1, 2, ... presses to reach the anchor.
  std::vector<std::uint64_t> depths(const Context& context = {}) const;
  /// The states that need exactly this many.
  StateList at_depth(std::size_t presses, std::size_t limit, const Context& context = {}) const;

  /// Counts the states that the anchor reaches, itself included. Then it calls `missed`, if given,
  /// with each of the others until that returns false.
  std::uint64_t count_reached(const std::function<bool(const BitMatrix&)>& missed = {},
                              const Context& context = {}) const;

  /// The buttons of a shortest legal way from `start` to the anchor, or nothing if there is none.
  std::optional<std::vector<std::size_t>> shortest_sequence(const BitMatrix& start,
                                                            const Context& context = {}) const;

  Reach reach(std::size_t limit, const Context& context = {}) const;

 private:
  std::shared_ptr<const detail::StateGraph> graph_;
};

}  // namespace lightsout

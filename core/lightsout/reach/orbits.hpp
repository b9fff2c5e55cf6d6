#pragma once

#include <lightsout/puzzle/game.hpp>

namespace lightsout {

/// States that legal play takes to each other, both ways. Lights count where they differ from the
/// target.
struct Orbit {
  /// From 1, in the order of `lights`, and then of `state` as text.
  std::uint64_t number;
  std::uint64_t states;
  /// The fewest lights of any of its states, and the first such state.
  std::uint64_t lights;
  BitMatrix state;
  /// The same among all the states that play reaches from it. These differ from the two above only
  /// where a press cannot be undone.
  std::uint64_t lights_left;
  BitMatrix closest;
};

/// Throws InputError for `alternate`, under which what a state reaches depends on the turn.
void require_orbits(Restriction only);

/// The orbits of all 2^lights states of a puzzle, under a restriction.
class Orbits {
 public:
  /// Searches at once. Throws LimitError past 30 lights, or without 48 bytes for each state.
  Orbits(const Puzzle& puzzle, const BitMatrix& target, Restriction only,
         const Context& context = {});

  std::uint64_t count() const;
  /// Both throw InputError if there is no such orbit or state.
  Orbit at(std::uint64_t number) const;
  Orbit of(const BitMatrix& state) const;
  /// The first with the most lights left: play can bring every state down to that many.
  Orbit hardest() const;

  /// Confirms the orbits and their lights by a search of another kind.
  bool holds(const Context& context = {}) const;

 private:
  struct Search;
  std::shared_ptr<const Search> search_;
};

}  // namespace lightsout

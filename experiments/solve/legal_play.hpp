#pragma once

#include <lightsout/reach/detail/plain_search.hpp>
#include <lightsout/reach/state_space.hpp>

#include "experiments/cli/game.hpp"
#include "experiments/solve/workshop.hpp"

namespace lightsout::cli {

/// Solves the boards of one game under its press restriction. Several threads may use it.
class LegalPlay {
 public:
  /// Under --check, one plain search from the target serves all the boards.
  LegalPlay(const Game& game, bool check, const Resources& resources, const Context& context);

  /// A rough time for one board on one thread.
  double seconds() const;

  /// Replaces a solution under free play by a shortest legal one.
  void solve(const Board& change, Solved& solved, const Context& context) const;

 private:
  const Game& game_;
  StateSpace states_;
  std::optional<detail::PlainSearch> plain_;
};

}  // namespace lightsout::cli

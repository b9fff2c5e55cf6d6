#pragma once

#include <lightsout/puzzle/game.hpp>

namespace lightsout {

struct GenerateOptions {
  /// A seed means the same boards on every platform.
  std::uint64_t seed = 1;
  /// If given, each board's shortest solution has exactly this many presses.
  std::optional<std::uint64_t> presses = {};
  /// How many boards will be drawn, so that a long job is announced.
  std::uint64_t count = 1;
};

/// Draws starts that can be solved, under the game's restriction too. They are uniform, except
/// where `presses` is given under free play.
class Generator {
 public:
  explicit Generator(Game game, const GenerateOptions& options = {}, const Context& context = {});

  /// Each `index` gives another draw. Throws LimitError if no board with those presses is found.
  Board draw(std::uint64_t index, const Context& context = {}) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace lightsout

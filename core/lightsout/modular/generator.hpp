#pragma once

#include <lightsout/modular/solver.hpp>
#include <lightsout/questions/generator.hpp>

namespace lightsout::modular {

/// Draws starts that can be solved. They are uniform, unless `presses` is given.
class Generator {
 public:
  explicit Generator(Game game, const GenerateOptions& options = {}, const Context& context = {});

  /// Each `index` gives another draw. Throws LimitError if no board with those presses is found.
  Board draw(std::uint64_t index, const Context& context = {}) const;

 private:
  Board start_solved_by(const std::vector<Residue>& presses) const;

  Game game_;
  GenerateOptions options_;
  std::optional<GameSolver> solver_;
};

}  // namespace lightsout::modular

#pragma once

#include <lightsout/io/levels.hpp>
#include <lightsout/io/table.hpp>
#include <lightsout/questions/game_solver.hpp>
#include <lightsout/runs/output.hpp>
#include <lightsout/runs/status.hpp>

namespace lightsout {

/// Turns solutions into text. Any thread may call it, and the text goes out in the boards' order.
class SolutionWriter {
 public:
  virtual ~SolutionWriter() = default;

  /// The memory that writing a board of this game takes. It may refuse the game, by an InputError.
  virtual double bytes_for(const Game& /*game*/) const { return 0; }
  /// `level` is null unless the reader keeps details.
  virtual void write(std::uint64_t number, const Game& game, const Level* level,
                     const Solution& solution, TextBuffer& out) = 0;
};

/// Solves every board on all threads, with one elimination for each game. A board that meets a
/// limit is named, and the others go on. A bad board throws, after the results before it are
/// written. It finishes the output, as `Output::fill` does.
Status solve_levels(LevelReader& levels, const SolveOptions& options, SolutionWriter& writer,
                    Output& output, const RunOptions& run = {});

}  // namespace lightsout

#pragma once

#include <lightsout/io/table.hpp>
#include <lightsout/modular/solver.hpp>
#include <lightsout/modular/source.hpp>
#include <lightsout/runs/output.hpp>
#include <lightsout/runs/status.hpp>

namespace lightsout::modular {

/// A board, and the game that it is played in.
struct Level {
  std::uint64_t number;  ///< from 1
  /// Boards of one puzzle share it. A level's own target is folded into its start.
  std::shared_ptr<const Game> game;
  Board start;
};

/// The problem's board as a start in this game, with any target of its own folded in. Throws
/// InputError if it does not fit.
Board start_in(const Game& game, Problem problem);

/// The boards of a file, or else the one start that a source gives. Where the source leaves the
/// size open, each board brings its own.
class LevelReader {
 public:
  /// `boards` is a file, "-", or a board.
  explicit LevelReader(Source source, const std::optional<std::string>& boards = {},
                       const Context& context = {});

  /// The one start that the source gives, in a game that has been read from it already.
  LevelReader(Source source, Game game, const Context& context = {});

  const Source& source() const { return source_; }
  /// The game, if the source fixes it.
  const Game* fixed_game() const { return fixed_.get(); }
  bool has_file() const { return reader_.has_value(); }
  bool would_wait() const { return reader_ && reader_->input().would_wait(); }

  /// Nothing at the end. A file with no board at all is an InputError.
  std::optional<Level> next();

 private:
  std::shared_ptr<const Game> game_for(const Problem& problem);
  Level level_for(Problem problem);

  Source source_;
  Context context_;
  std::optional<BoardReader> reader_;
  std::optional<Problem> start_;
  std::shared_ptr<const Game> fixed_;
  std::uint64_t count_ = 0;
  // The games of recent sizes.
  std::map<std::pair<std::size_t, std::size_t>, std::shared_ptr<const Game>> by_size_;
};

/// Turns a solution into text. Any thread may call it, and the text goes out in the boards' order.
using SolutionWriter =
    std::function<void(std::uint64_t number, const Game&, const Solution&, TextBuffer& out)>;

/// Solves every board on all threads, with one elimination for each game. A board that meets a
/// limit is named, and the others go on. A bad board throws, after the results before it are
/// written.
Status solve_levels(LevelReader& levels, const SolveOptions& options, const SolutionWriter& write,
                    Output& output, const RunOptions& run = {});

}  // namespace lightsout::modular

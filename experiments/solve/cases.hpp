// The boards that solve and verify work on: from a file, or from the options alone.
#pragma once

#include <map>

#include <lightsout/io/problem_reader.hpp>

#include "experiments/cli/puzzle_options.hpp"
#include "experiments/output/format.hpp"

namespace lightsout::cli {

OptionGroup case_options();

/// Throws LimitError unless `count` boards of the game fit in memory, with its target and masks,
/// and `more` bytes.
void require_boards(const Game& game, double count, const Context& context, double more = 0);

/// What it takes to write a board of this layout, which goes out a row at a time.
double bytes_to_write(const Layout& layout, Format format);

struct Case {
  std::uint64_t number;  ///< from 1
  /// Boards of one puzzle share it.
  std::shared_ptr<const Game> game;
  /// The lights that must change.
  Board change;
};

class Cases {
 public:
  Cases(const Arguments& arguments, const Context& context);

  /// The puzzle, if the options fix it.
  const Game* fixed_game() const { return fixed_.get(); }
  bool has_file() const { return reader_.has_value(); }
  bool would_wait() const { return reader_ && reader_->input().would_wait(); }

  /// Nothing at the end. A file with no board at all is an InputError.
  std::optional<Case> next();

 private:
  std::shared_ptr<const Game> with_target(Game game) const;
  std::shared_ptr<const Game> game_for(const Problem& problem);
  std::shared_ptr<const Game> with_own_target(std::shared_ptr<const Game> game, Board target);
  Case case_for(Problem problem);

  const Arguments& arguments_;
  Context context_;
  PuzzleFamily family_;
  std::optional<ProblemReader> reader_;
  std::optional<Problem> start_;
  std::shared_ptr<const Game> fixed_;
  std::uint64_t count_ = 0;
  // The games of recent sizes, and of the last puzzle that the file gave.
  std::map<std::pair<std::size_t, std::size_t>, std::shared_ptr<const Game>> by_size_;
  std::pair<std::shared_ptr<const Puzzle>, std::shared_ptr<const Game>> from_file_;
  // The last game that took a level's own target, before and after.
  std::pair<std::shared_ptr<const Game>, std::shared_ptr<const Game>> retargeted_;
};

}  // namespace lightsout::cli

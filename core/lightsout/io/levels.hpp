#pragma once

#include <lightsout/io/source.hpp>

namespace lightsout {

/// A board, and the game that it is played in.
struct Level {
  std::uint64_t number;  ///< from 1
  /// Boards of one puzzle share it. Under free play, a level's own target is folded into its start.
  std::shared_ptr<const Game> game;
  Board start;
  /// If the reader keeps them: the level's name, and its own target, which `start` then includes
  /// under free play.
  std::string name = {};
  std::optional<Board> target = {};

  /// The start as the file gives it, if the reader keeps targets.
  Board given_start() const;
};

/// The boards of a file, or else the one start that a source gives. Where the source leaves the
/// size open, each board brings its own.
class LevelReader {
 public:
  /// `boards` is a file, "-", or a picture. With `keeps_details`, levels have names and targets.
  explicit LevelReader(Source source, const std::optional<std::string>& boards = {},
                       const Context& context = {}, bool keeps_details = false);
  /// For the one game that the source gave, which need not be read again.
  LevelReader(Source source, Game game, const Context& context = {});

  bool keeps_details() const { return keeps_details_; }
  const Source& source() const { return source_; }
  /// The game, if the source fixes it.
  const Game* fixed_game() const { return fixed_.get(); }
  bool has_file() const { return reader_.has_value(); }
  bool would_wait() const { return reader_ && reader_->input().would_wait(); }

  /// Nothing at the end. A file with no board at all is an InputError.
  std::optional<Level> next();

 private:
  using SharedGame = std::shared_ptr<const Game>;

  SharedGame game_for(const Problem& problem);
  Level level_for(Problem problem);

  Source source_;
  Context context_;
  bool keeps_details_;
  std::optional<ProblemReader> reader_;
  std::optional<Problem> start_;
  SharedGame fixed_;
  std::uint64_t count_ = 0;
  // The games of recent sizes; that of the last puzzle that the file gave; and the last that took
  // a level's own target, before and after.
  std::map<std::pair<std::size_t, std::size_t>, SharedGame> by_size_;
  std::pair<std::shared_ptr<const Puzzle>, SharedGame> from_file_;
  std::pair<SharedGame, SharedGame> retargeted_;
};

}  // namespace lightsout

#pragma once

#include <lightsout/io/problem_reader.hpp>
#include <lightsout/puzzle/labels.hpp>
#include <lightsout/puzzle/restriction.hpp>

#include "experiments/cli/command.hpp"

namespace lightsout::cli {

/// A puzzle as a player meets it.
struct Game {
  /// Cells get names such as r2c3.
  explicit Game(Puzzle given);
  Game(Puzzle given, Labels light_labels, Labels button_labels);
  /// Lights and buttons get numbers, from `first`.
  static Game numbered(Puzzle given, std::uint64_t first);

  Puzzle puzzle;
  Labels lights;
  Labels buttons;
  /// Nothing stands for all off, which a huge board should not have to store.
  std::optional<Board> target;

  Restriction only = Restriction::any;

  /// Takes --target and --only, if they were given.
  void read_play(const Arguments& arguments);
  Board target_board() const {
    return with_target(Board(lights.layout().rows(), lights.layout().cols()));
  }
  /// The lights that must change, from this start; or the start, from those.
  Board with_target(Board board) const;
  /// The lights that must change from --start, which defaults to the target's opposite.
  Board change_from_start(const Arguments& arguments, const Context& context) const;
};

/// What one board of this layout takes in memory.
double board_bytes(const Layout& layout);

std::optional<Restriction> restriction_option(const Arguments& arguments);

/// Whether a board's option names a file, and is not itself a board.
bool names_file(const std::string& text);

/// How to read the pictures of an option; "start" stands for a file of boards too.
ReadOptions read_options(const Arguments& arguments, std::string_view option,
                         const std::optional<Shape>& shape);

/// The one picture in the file that `text` names, or else in the text itself.
Problem read_file_or_text(const std::string& text, const ReadOptions& options);

/// The picture in a file or written inline; nothing for "on", "off" and "lit:...", which fit any
/// size.
std::optional<Problem> picture_option(const Arguments& arguments, std::string_view option,
                                      const std::optional<Shape>& shape);

/// Any of those, as a board of this layout. Throws InputError, with the option's name.
Board board_option(const Arguments& arguments, std::string_view option, const Labels& labels);

}  // namespace lightsout::cli

#pragma once

#include <lightsout/io/source.hpp>
#include <lightsout/modular/board_reader.hpp>
#include <lightsout/modular/game.hpp>

namespace lightsout::modular {

/// The states of a light in these games: the spec's, or its toy's, or else 2. Throws InputError if
/// the two differ.
Residue modulus_of(const GameSpec& spec);

/// The games that a GameSpec means, with its modulus. Its stencil and its matrix hold integers.
class Source {
 public:
  /// Reads the mask and the stencil. Throws InputError if the parts do not fit together.
  explicit Source(const GameSpec& spec) : Source(spec, lightsout::Source(frames_of(spec))) {}
  Source(GameSpec spec, lightsout::Source frames);

  /// The part of a spec that says which cells there are, and what they are called.
  static GameSpec frames_of(GameSpec spec);

  const GameSpec& spec() const { return spec_; }
  Residue modulus() const { return modulus_; }
  /// Gives the sizes, the graphs and the labels. Its matrix, if there is one, is not to be read.
  const lightsout::Source& frames() const { return frames_; }

  /// One of those puzzles, with the stencil.
  Puzzle puzzle_of(lightsout::Puzzle frame) const;
  /// One of those games, with the stencil, the modulus and the target.
  Game game_of(lightsout::Game frame, const Context& context = {}) const;
  /// The one game meant. Throws InputError if there are more, or none.
  Game single(const Context& context = {}) const;

  Board start_of(const Game& game, const Context& context = {}) const;
  /// The board that `text` is or names; nothing for "on", "off" and "lit:...", which fit any size.
  std::optional<Problem> picture(const std::string& text, const ReadOptions& options) const;
  /// Any of those, as a board with these labels. Each time that "lit:" names a cell adds 1.
  Board board(std::string_view option, const std::string& text, const Labels& labels) const;

 private:
  Game with_target(Game game, const Context& context) const;

  GameSpec spec_;
  Residue modulus_;
  lightsout::Source frames_;
  std::optional<IntegerMatrix> stencil_;
};

}  // namespace lightsout::modular

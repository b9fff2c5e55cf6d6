#pragma once

#include <lightsout/io/game_spec.hpp>
#include <lightsout/io/graph_reader.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout {

/// The games that a GameSpec means: grids of some sizes, a stream of graphs, or just one.
class Source {
 public:
  /// Reads the mask and the stencil. Throws InputError if the parts do not fit together.
  explicit Source(GameSpec spec);

  const GameSpec& spec() const { return spec_; }
  /// What the grids have in common.
  const Rule& rule() const { return grid_.rule; }
  Topology topology() const { return grid_.topology; }
  Figure figure() const;
  /// Whether the puzzles are grids, and not graphs or a matrix.
  bool has_sizes() const;
  /// Whether there is one puzzle even with no size given.
  bool is_fixed() const;

  /// The sizes given, or else the one that a mask, a preset or the rule implies.
  std::vector<SizeRange> sizes() const;
  /// For a polygon, the shape is the square of its side.
  Puzzle puzzle_at(const Shape& shape) const;
  GraphReader open_graphs(const Context& context = {}) const;

  /// The one game meant. Throws InputError if there are more, or none.
  Game single(const Context& context = {}) const;
  /// One of the puzzles, with the target and the restriction. A graph may bring its labels.
  Game game_of(Puzzle puzzle, std::optional<Labels> labels = {}, const Context& context = {}) const;
  /// Any game, with the target and the restriction.
  Game with_play(Game game, const Context& context = {}) const;
  Board start_of(const Game& game, const Context& context = {}) const;

  /// How pictures are read for the option of this name; "start" stands for a file of boards too.
  ReadOptions read_options(std::string_view option, const std::optional<Shape>& shape) const;
  /// The picture that `text` is or names; nothing for "on", "off" and "lit:...", which fit any
  /// size.
  std::optional<Problem> picture(std::string_view option, const std::string& text,
                                 const std::optional<Shape>& shape) const;
  /// Any of those, as a board with these labels.
  Board board(std::string_view option, const std::string& text, const Labels& labels) const;

 private:
  GameSpec spec_;
  Grid grid_;
  std::optional<Game> preset_;
};

/// Whether a text names a file, and is not itself a board.
bool names_file(const std::string& text);

/// The labels of the graph that was read last, as this puzzle.
Labels vertex_labels(const GraphReader& reader, const Puzzle& puzzle);

}  // namespace lightsout

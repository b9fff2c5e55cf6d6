#pragma once

#include <lightsout/io/settings.hpp>
#include <lightsout/puzzle/restriction.hpp>
#include <lightsout/puzzle/rule.hpp>
#include <lightsout/puzzle/size_range.hpp>

namespace lightsout {

/// Which games are meant, as the options of the same names say it. It holds no file's contents, so
/// it can be stored with a table. A Source reads the files, and makes the games.
struct GameSpec {
  using Text = std::optional<std::string>;

  /// Throws InputError on a bad value.
  static GameSpec from(const Settings& settings);
  /// The reverse.
  Settings settings() const;

  /// Whether the modulus, or the toy, gives a light more than two states.
  bool is_modular() const;

  /// As `parse_sizes` gives them. A mask or a preset implies a size.
  std::vector<SizeRange> sizes = {};
  std::optional<Rule> rule = {};
  std::optional<Topology> topology = {};
  /// A file, or a picture as in "010/111/010".
  Text stencil = {};
  Text mask = {};
  /// In place of sizes: a toy's name, a file of graphs, or a file with one matrix.
  Text preset = {};
  Text graph = {};
  Text matrix = {};
  /// "on", "off", a file, a picture, or cells as in "lit:r1c1,r2c3". The start defaults to the
  /// target's opposite.
  Text start = {};
  Text target = {};
  std::optional<Restriction> only = {};
  /// How to read the files: see `graph_format_named`, `board_format_named` and ReadOptions.
  Text input_format = {};
  Text lit_symbols = {};
  Text key = {};
  /// A triangle or a hexagon. The sizes are then its sides.
  std::optional<Figure> shape = {};
  /// How many states a light has. More than 2 take a `modular::Source`.
  std::optional<std::uint32_t> modulus = {};
};

}  // namespace lightsout

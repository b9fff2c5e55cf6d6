// Boards for a level designer: all different, and in order of difficulty.
#pragma once

#include <lightsout/puzzle/game.hpp>
#include <lightsout/puzzle/size_range.hpp>

namespace lightsout {

/// What a start looks the same under.
enum class BoardSymmetry {
  none,
  left_right,
  top_bottom,
  both,  ///< those two mirrors
  half_turn,
  quarter_turn,
  diagonal,  ///< the mirror through the first and the last cell
  full,      ///< all that a square has
};

/// As in "left-right". Throws an InputError that lists the known names.
BoardSymmetry board_symmetry_named(std::string_view name);
/// With "none" first.
std::vector<std::string_view> board_symmetry_names();

struct PackOptions {
  /// A seed means the same boards on every platform.
  std::uint64_t seed = 1;
  /// By default, one for each number of presses that has any.
  std::optional<std::uint64_t> count = {};
  /// The fewest presses of each board lie in it. The boards are spread evenly over those numbers,
  /// as far as each has enough. Without it, a board is any but the target.
  std::optional<Interval> presses = {};
  /// Whether each board has only one shortest solution. It takes free play.
  bool unique = false;
  BoardSymmetry symmetry = BoardSymmetry::none;
};

struct PackedLevel {
  Board start;
  /// If the options give a range.
  std::optional<std::uint64_t> presses;
};

/// If there are too few such boards, it throws a LimitError that says how many there are; or where
/// they cannot all be tried, how many were found.
std::vector<PackedLevel> make_pack(const Game& game, const PackOptions& options,
                                   const Context& context = {});

/// As in "no level was found for 3, 6..7 presses", if the pack had room for every number; or empty.
std::string describe_gaps(const std::vector<PackedLevel>& levels, const PackOptions& options);

}  // namespace lightsout

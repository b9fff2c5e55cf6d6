#pragma once

#include <lightsout/puzzle/labels.hpp>
#include <lightsout/puzzle/restriction.hpp>

namespace lightsout {

/// A puzzle as a player meets it: with names for its cells, a target, and perhaps a restriction.
struct Game {
  /// Cells get names such as r2c3.
  explicit Game(Puzzle given);
  Game(Puzzle given, Labels light_labels, Labels button_labels);
  /// Lights and buttons get numbers, from `first`.
  static Game numbered(Puzzle given, std::uint64_t first);
  /// A toy that was sold: "classic", "mini", "cube", "orbix", "merlin" or "brain-teaser". Throws an
  /// InputError that lists the known names.
  static Game preset(std::string_view name);

  Puzzle puzzle;
  Labels lights;
  Labels buttons;
  /// Nothing stands for all off, which a huge board should not have to store.
  std::optional<Board> target;
  Restriction only = Restriction::any;

  Board target_board() const;
  /// The lights that must change, from this start; or the start, from those. Throws InputError if
  /// the board does not fit.
  Board with_target(Board board) const;

  /// Throws LimitError unless this many boards fit in memory, beside the game and `more` bytes.
  void require_room(double boards, const Context& context, double more = 0) const;
};

/// What one board of this layout takes in memory.
double board_bytes(const Layout& layout);

}  // namespace lightsout

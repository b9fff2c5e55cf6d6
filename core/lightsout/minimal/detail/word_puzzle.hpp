// A puzzle so small that a set of its lights or buttons is one word. It allocates nothing, so
// a census or a pack of such puzzles costs little more than reading it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace lightsout::detail {

class WordPuzzle {
 public:
  /// A bit for each light, or for each button.
  using Cells = std::uint32_t;
  static constexpr std::size_t kMostCells = 32;
  /// Past this, another search is quicker than `shortest`.
  static constexpr std::size_t kMostNullity = 10;

  /// The lights of each button.
  using Effects = std::array<Cells, kMostCells>;

  WordPuzzle(const Effects& effects, std::size_t buttons);

  std::size_t buttons() const { return buttons_; }
  std::size_t nullity() const { return nullity_; }

  /// Of the shortest solutions, the one that leaves the first buttons unpressed; or nothing.
  std::optional<Cells> shortest(Cells change) const;

 private:
  std::size_t buttons_;
  std::size_t nullity_ = 0;
  // Sums of buttons, and the lights that they change. No later one has the lowest light of an
  // earlier one.
  std::array<Cells, kMostCells> presses_;
  std::array<Cells, kMostCells> lights_;
  std::array<Cells, kMostCells> quiet_;
};

}  // namespace lightsout::detail

// Boards in text and in brackets. The first three bytes choose the lit symbols, the rows of a
// solid, and the boards' size.
#include <algorithm>
#include <array>

#include "tests/fuzz/support/boards.hpp"
#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

const Target kTextTarget("text", [](std::string_view data) {
  constexpr std::array kLitSymbols = {"", "O", "#", "q2", "■"};
  constexpr std::array<std::optional<Shape>, 5> kShapes = {std::nullopt, Shape{2, 2}, Shape{1, 3},
                                                           Shape{3, 1}, Shape{2, 3, 2}};
  const ReadOptions options{.format = BoardFormat::text,
                            .lit_symbols = kLitSymbols[take_choice(data, kLitSymbols.size())],
                            .least_rows = 1 + take_choice(data, 4),
                            .shape = kShapes[take_choice(data, kShapes.size())],
                            .modulus = modulus_for(data)};
  const std::vector<Problem> boards = checked_boards(data, options);
  const auto same = [](const Problem& a, const Problem& b) {
    return a.picture.cells == b.picture.cells && a.picture.mask == b.picture.mask;
  };
  require(
      std::ranges::equal(boards, checked_boards("```\n" + std::string(data) + "\n", options), same),
      "a fence above the text and a line break under it change no board");
});

}  // namespace lightsout::fuzz

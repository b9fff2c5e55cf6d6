// Boards in text. The first two bytes choose the lit symbols and the rows of a solid.
#include <algorithm>
#include <array>

#include "tests/fuzz/support/boards.hpp"
#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

void run(std::string_view data) {
  constexpr std::array kLitSymbols = {"", "O", "#", "q2"};
  const ReadOptions options{BoardFormat::text, kLitSymbols[take_choice(data, kLitSymbols.size())],
                            1 + take_choice(data, 4)};
  const std::vector<Problem> boards = checked_boards(data, options);
  const auto same = [](const Problem& a, const Problem& b) {
    return a.picture.cells == b.picture.cells && a.picture.mask == b.picture.mask;
  };
  require(
      std::ranges::equal(boards, checked_boards("```\n" + std::string(data) + "\n", options), same),
      "a fence above the text and a line break under it change no board");
}

}  // namespace lightsout::fuzz

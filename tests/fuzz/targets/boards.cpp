// Telling a file's format; and CSV, PBM and button lists. The first byte chooses among these.
#include "tests/fuzz/support/boards.hpp"

#include <array>

#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

const Target kBoardsTarget("boards", [](std::string_view data) {
  constexpr std::array kFormats = {BoardFormat::automatic, BoardFormat::csv, BoardFormat::pbm,
                                   BoardFormat::buttons};
  const BoardFormat format = kFormats[take_choice(data, kFormats.size())];
  checked_boards(
      data,
      {.format = format, .keep_unsolvable = data.size() % 2 == 0, .modulus = modulus_for(data)});
});

}  // namespace lightsout::fuzz

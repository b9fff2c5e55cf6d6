// Boards in JSON, and the answers that verify takes.
#include <lightsout/io/answer_reader.hpp>

#include "tests/fuzz/support/boards.hpp"
#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

const Target kJsonTarget("json", [](std::string_view data) {
  checked_boards(data, {.format = BoardFormat::json, .modulus = modulus_for(data)});
  accepts([&] {
    AnswerReader reader(Input::from_string(std::string(data)));
    while (const auto answer = reader.next()) {
      require(!answer->solvable || answer->board.rows() > 0 || answer->rest.top_row,
              "a solvable answer has a solution");
      // A negative number would have wrapped round, and a fraction would have been cut.
      for (const auto& number : {answer->number, answer->presses}) {
        require(!number || data.find(std::to_string(*number)) != std::string_view::npos,
                "an answer's numbers stand in its text");
      }
    }
  });
});

}  // namespace lightsout::fuzz

#include <fmt/core.h>

#include <lightsout/io/board_text.hpp>

#include "experiments/explain/explanation.hpp"

namespace lightsout::cli {
namespace {

std::string list_of_boards(const Labels& labels, const BitMatrix& sets) {
  std::string text;
  for (std::size_t i = 0; i < sets.rows(); ++i) {
    const Board board = labels.layout().to_board(sets.row_vector(i));
    text += fmt::format("{}[\"{}\"]", i > 0 ? ", " : "", to_text(labels.layout(), board, "\", \""));
  }
  return "[" + text + "]";
}

}  // namespace

std::string explain_in_json(const Game& game, const Explanation& explanation) {
  std::string text = fmt::format(R"({{"nullity": {})", explanation.nullity);
  if (explanation.table) {
    std::string entries;
    for (const auto& [leftover, top_row] : explanation.table->entries) {
      entries +=
          fmt::format(R"({}{{"leftover": "{}", "top_row": "{}"}})", entries.empty() ? "" : ", ",
                      leftover.to_string(), top_row.to_string());
    }
    text += fmt::format(R"(, "table_complete": {}, "table": [{}])", explanation.table->complete,
                        entries);
  }
  if (explanation.rules) {
    text += fmt::format(R"(, "checks": {}, "quiet_patterns": {}, "rules": {})",
                        list_of_boards(game.lights, explanation.rules->checks),
                        list_of_boards(game.buttons, explanation.quiet_patterns),
                        list_of_boards(game.lights, explanation.rules->buttons));
  }
  return text + "}\n";
}

}  // namespace lightsout::cli

#include <fmt/core.h>

#include "experiments/explain/explanation.hpp"
#include "experiments/output/sets.hpp"

namespace lightsout::cli {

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
  for (std::size_t i = 0; i < explanation.detours.size(); ++i) {
    const Detour& detour = explanation.detours[i];
    text += fmt::format(R"({}{{"button": "{}", "sequence": {}}})",
                        i == 0 ? R"(, "detours": [)" : ", ", game.buttons.name_at(detour.button),
                        list_of_names(game.buttons, detour.presses));
  }
  return text + (explanation.detours.empty() ? "}\n" : "]}\n");
}

}  // namespace lightsout::cli

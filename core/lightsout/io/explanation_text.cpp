#include <fmt/core.h>

#include <lightsout/base/wording.hpp>
#include <lightsout/gf2/product.hpp>
#include <lightsout/io/explanation_text.hpp>
#include <lightsout/io/sets.hpp>

namespace lightsout {
namespace {

std::string chasing(const ChaseTable& table) {
  std::string text =
      "\nChasing the lights\n\n"
      "1. Go down the rows. Under each wrong light, press the button in the next row. That puts "
      "every\n"
      "   row right but the bottom one.\n";
  if (table.entries.empty())
    return text + "2. If the board can be solved, the bottom row is now right too.\n";
  text += table.complete ? "2. If the bottom row has wrong lights, find them in this table (1 is "
                           "wrong), and press the\n"
                           "   top-row buttons marked 1. If they are not in the table, the board "
                           "cannot be solved.\n"
                         : "2. Each line of this table starts at a different light (its first 1). "
                           "For each line whose light\n"
                           "   is wrong in the bottom row, press the top-row buttons marked 1. Two "
                           "presses of one cancel.\n";
  text += "3. Chase down again.\n\n";
  const std::size_t width = std::max<std::size_t>(table.entries[0].leftover.size(), 10);
  text += fmt::format("  {:<{}}    top row\n", "bottom row", width);
  for (const auto& [leftover, top_row] : table.entries)
    text += fmt::format("  {:<{}} -> {}\n", leftover.to_string(), width, top_row.to_string());
  return text;
}

std::string solvability(const Game& game, const BitMatrix& checks) {
  std::string text = "\nCan a board be solved?\n\n";
  if (checks.rows() == 0) return text + "Yes, every board can.\n";
  text += fmt::format(
      "One board in 2^{} can: exactly when each of these sets holds an even number of wrong "
      "lights.\n",
      checks.rows());
  return text + show_sets(game.lights, checks,
                          [](std::size_t i) { return fmt::format("check {}", i + 1); });
}

std::string shortening(const Game& game, const Explanation& explanation) {
  const std::string text = "\nShortening a solution\n\n";
  if (explanation.nullity == 0)
    return text +
           "A board has only one solution that presses nothing twice, so that is the shortest.\n";
  return text +
         fmt::format(
             "{} no light. If a solution holds more than half of\n"
             "such a pattern, press the pattern's other buttons in place of those.\n",
             explanation.nullity > 2 ? "These patterns, and all their sums, change"
                                     : "Pressing any of these patterns changes") +
         show_sets(game.buttons, explanation.quiet_patterns,
                   [](std::size_t i) { return fmt::format("quiet {}", i + 1); });
}

std::string one_pass(const Game& game, const BitMatrix& rules, bool chased) {
  const std::vector<std::string> buttons =
      names_in(game.buttons, BitVector(game.buttons.layout().size(), true));
  return fmt::format(
             "\nSolving in one pass, by parity\n\n"
             "Before pressing anything, count the wrong lights in each set below. Where the count "
             "is odd,\n"
             "press that set's button; one with an empty set is never needed.{}\n",
             chased ? " Then chase down once." : "") +
         show_sets(game.lights, rules, [&](std::size_t j) { return "press " + buttons[j]; });
}

std::string single_flips(const Game& game, const BitMatrix& rules) {
  return "\nThe presses that flip one light alone\n" +
         show_sets(game.buttons, transpose(rules),
                   [&](std::size_t light) { return "flip " + game.lights.name_at(light); });
}

std::string taking_detours(const Game& game, const std::vector<Detour>& detours) {
  std::string text = fmt::format(
      "\nWhen only {} buttons may be pressed\n\n"
      "Work out the wanted buttons as above, and take them one at a time, in any order. Put off a "
      "button\n"
      "whose press would leave all the lights on or all off, unless it is the last. If the wanted "
      "button\n"
      "may be pressed, press it. If not, play its first detour that fits: it amounts to that one "
      "press.\n\n",
      game.only == Restriction::lit ? "lit (raised)" : "unlit");
  for (const Detour& detour : detours) {
    std::string presses;
    for (const std::size_t button : detour.presses)
      presses += (presses.empty() ? "" : "-") + game.buttons.name_at(button);
    text += fmt::format("  for {}: play {} if on:{}; off:{}\n", game.buttons.name_at(detour.button),
                        presses, listed(game.lights, detour.needs_on),
                        listed(game.lights, detour.needs_off));
  }
  return text;
}

}  // namespace

std::string explain_in_words(const Game& game, const Explanation& explanation) {
  std::string text = fmt::format("How to solve {} (nullity {}). A light is wrong when it {}.\n",
                                 describe(game.puzzle), explanation.nullity,
                                 game.target ? "differs from the target" : "is on");
  if (explanation.table) text += chasing(*explanation.table);
  if (!explanation.rules)
    return text + "\nThe parity checks and the one-pass method are given up to 2,500 cells.\n";
  const ParityRules& rules = *explanation.rules;
  if (game.only == Restriction::any)
    text += solvability(game, rules.checks) + shortening(game, explanation);
  text += one_pass(game, rules.buttons, explanation.table.has_value());
  if (!explanation.table && rules.checks.rows() == 0) text += single_flips(game, rules.buttons);
  return game.only == Restriction::any ? text : text + taking_detours(game, explanation.detours);
}

Value explain_in_json(const Game& game, const Explanation& explanation) {
  ValueObject object;
  object.emplace_back("nullity", explanation.nullity);
  if (explanation.table) {
    ValueList entries;
    for (const auto& [leftover, top_row] : explanation.table->entries)
      entries.emplace_back(
          ValueObject{{"leftover", leftover.to_string()}, {"top_row", top_row.to_string()}});
    object.emplace_back("table_complete", explanation.table->complete);
    object.emplace_back("table", std::move(entries));
  }
  if (explanation.rules) {
    object.emplace_back("checks", list_of_boards(game.lights, explanation.rules->checks));
    object.emplace_back("quiet_patterns", list_of_boards(game.buttons, explanation.quiet_patterns));
    object.emplace_back("rules", list_of_boards(game.lights, explanation.rules->buttons));
  }
  ValueList detours;
  for (const Detour& detour : explanation.detours) {
    ValueObject entry;
    entry.emplace_back("button", game.buttons.name_at(detour.button));
    entry.emplace_back("sequence", list_of_names(game.buttons, detour.presses));
    detours.emplace_back(std::move(entry));
  }
  if (!detours.empty()) object.emplace_back("detours", std::move(detours));
  return object;
}

std::string explain_row_col(const Shape& shape) {
  const bool odd_rows = shape.rows % 2 != 0;
  const bool odd_cols = shape.cols % 2 != 0;
  const std::string text = fmt::format(
      "How to solve {} under the row-col rule. A light is wrong when it differs from the "
      "target.\n\n",
      to_string(shape));
  if (!odd_rows && !odd_cols) {
    return text +
           "Every board can be solved, in one way only. Before pressing anything, mark each cell "
           "whose row\n"
           "and column together hold an odd number of wrong lights, the cell itself counted once. "
           "Press\n"
           "the marked cells.\n";
  }
  if (odd_rows && odd_cols) {
    return text +
           "A board can be solved exactly when all its rows and columns hold an even number of "
           "wrong\n"
           "lights, or all an odd number. Then mark the wrong lights, and press the marked "
           "cells.\n\n"
           "Pressing two whole rows, or two whole columns, changes nothing, and may shorten a "
           "solution.\n";
  }
  return text + fmt::format(
                    "A board can be solved exactly when its {0}s all hold an even number of wrong "
                    "lights, or all\n"
                    "an odd number. If they are odd, press any one cell first, which makes them "
                    "even. Then, before\n"
                    "pressing again, mark the wrong lights in each {1} that holds an even number "
                    "of them, and the\n"
                    "right lights in each {1} that holds an odd number. Press the marked cells.\n\n"
                    "Pressing two whole {0}s changes nothing, and may shorten a solution.\n",
                    odd_cols ? "row" : "column", odd_cols ? "column" : "row");
}

}  // namespace lightsout

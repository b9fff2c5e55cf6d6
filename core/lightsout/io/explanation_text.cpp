#include <fmt/core.h>

#include <lightsout/base/wording.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/io/explanation_text.hpp>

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

BitMatrix patterns_of(const Game& game, const Explanation& explanation) {
  const Layout& layout = game.buttons.layout();
  BitMatrix patterns(explanation.quiet_patterns.size(), layout.size());
  for (std::size_t i = 0; i < patterns.rows(); ++i)
    patterns.set_row(i, layout.to_vector(explanation.quiet_patterns[i].bits()));
  return patterns;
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
         show_sets(game.buttons, patterns_of(game, explanation),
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

Layout row_layout(std::size_t cols) { return Layout::of_lights(Puzzle(Grid{{1, cols}})); }

// Those of a move's presses and of its effect.
std::pair<Layout, Layout> layouts_of(const Game& game, bool is_chased) {
  if (!is_chased) return {game.buttons.layout(), game.lights.layout()};
  const Layout row = row_layout(game.lights.layout().cols());
  return {row, row};
}

std::string boards_in_words(const Game& game, const Layout& layout,
                            const std::vector<Board>& boards, std::string_view title) {
  std::string text;
  for (std::size_t i = 0; i < boards.size(); ++i) {
    text += fmt::format("\n  {} {}\n  {}\n", title, i + 1,
                        to_text({layout, boards[i], game.modulus}, "\n  "));
  }
  return text;
}

std::string moves_in_words(const Game& game, const Explanation& explanation) {
  const auto [buttons, lights] = layouts_of(game, explanation.is_chased);
  std::string text =
      explanation.is_chased
          ? "1. Chase the lights. Take each light above the bottom row in reading order, and press "
            "the\n   button below it until the light is right.\n"
            "2. Take the lines of this table in turn, with the bottom row as it then is. Add a "
            "line's\n   effect as often as makes the first light that it changes right.\n"
            "3. Press the top row as those lines say, each as often as you took it, and chase "
            "again.\n"
          : "Take the lines of this table in turn. Make a line's presses as often as makes the "
            "first\nlight that they change right. No later line disturbs that light.\n";
  std::vector<std::pair<std::string, std::string>> lines = {
      explanation.is_chased ? std::pair("adds to the bottom row", "top row")
                            : std::pair("adds to the lights", "presses")};
  std::size_t width = lines[0].first.size();
  for (const auto& [presses, effect] : explanation.moves) {
    lines.emplace_back(to_text({lights, effect, game.modulus}),
                       to_text({buttons, presses, game.modulus}));
    width = std::max(width, lines.back().first.size());
  }
  text += '\n';
  for (const auto& [effect, presses] : lines)
    text += fmt::format("  {:<{}}   {}\n", effect, width, presses);
  return text;
}

std::string moves_and_checks_in_words(const Game& game, const Explanation& explanation) {
  std::string text =
      fmt::format("How to solve {}. A light counts up to {}, and then goes back to 0.\n\n{}",
                  describe(game), game.modulus - 1, moves_in_words(game, explanation));
  const bool all_solvable = explanation.invariants.empty() && explanation.nullity == 0 &&
                            game.puzzle.lights() == game.puzzle.buttons();
  text += all_solvable
              ? "\nEvery board can be solved, in exactly one way.\n"
              : "\nIf a light is still wrong after the last line, the board cannot be solved.\n";
  if (!explanation.invariants.empty()) {
    text +=
        fmt::format(
            "\nTo tell beforehand, multiply each light by its weight below, and add up mod {}. No "
            "press changes\nsuch a sum. A board can be solved exactly when every sum is that of "
            "the "
            "target.\n",
            game.modulus) +
        boards_in_words(game, game.lights.layout(), explanation.invariants, "check");
  }
  if (!explanation.quiet_patterns.empty()) {
    text +=
        "\nThese presses change no light. Adding them, any number of times, may shorten a "
        "solution.\n" +
        boards_in_words(game, game.buttons.layout(), explanation.quiet_patterns, "quiet pattern");
  }
  return text;
}

ValueObject moves_in_json(const Game& game, const Explanation& explanation) {
  const auto all = [&](const Layout& layout, const std::vector<Board>& boards) {
    ValueList list;
    for (const Board& board : boards)
      list.emplace_back(list_of_rows({layout, board, game.modulus}));
    return list;
  };
  const auto [buttons, lights] = layouts_of(game, explanation.is_chased);
  ValueList moves;
  for (const auto& [presses, effect] : explanation.moves) {
    moves.emplace_back(ValueObject{{"presses", list_of_rows({buttons, presses, game.modulus})},
                                   {"effect", list_of_rows({lights, effect, game.modulus})}});
  }
  return ValueObject{{"modulus", std::uint64_t{game.modulus}},
                     {"nullity", explanation.nullity},
                     {"chased", explanation.is_chased},
                     {"moves", moves},
                     {"checks", all(game.lights.layout(), explanation.invariants)},
                     {"quiet_patterns", all(game.buttons.layout(), explanation.quiet_patterns)}};
}

}  // namespace

std::string explain_in_words(const Game& game, const Explanation& explanation) {
  if (game.modulus > 2) return moves_and_checks_in_words(game, explanation);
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

ValueObject explain_in_json(const Game& game, const Explanation& explanation) {
  if (game.modulus > 2) return moves_in_json(game, explanation);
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
    object.emplace_back("quiet_patterns",
                        list_of_boards(game.buttons, patterns_of(game, explanation)));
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

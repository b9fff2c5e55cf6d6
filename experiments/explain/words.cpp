#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "experiments/explain/explanation.hpp"

namespace lightsout::cli {
namespace {

using Title = std::function<std::string(std::size_t)>;

std::string drawn(const BitVector& row) {
  std::string text;
  for (std::size_t col = 0; col < row.size(); ++col) text += row.get(col) ? "x " : ". ";
  return text;
}

std::vector<std::string> names_in(const Labels& labels, const BitVector& set) {
  const Board board = labels.layout().to_board(set);
  std::vector<std::string> names;
  for (std::size_t cell = 0; cell < board.rows() * board.cols(); ++cell) {
    const Labels::Place place{cell / board.cols(), cell % board.cols()};
    if (board.get(place.row, place.col)) names.push_back(labels.name(place));
  }
  return names;
}

// Numbered cells are listed; any others are drawn, side by side.
std::string show_sets(const Labels& labels, const BitMatrix& sets, const Title& title) {
  const Layout& layout = labels.layout();
  std::string text;
  if (layout.size() > 0 && !labels.name({0, 0}).starts_with('r')) {
    for (std::size_t i = 0; i < sets.rows(); ++i) {
      std::vector<std::string> names = names_in(labels, sets.row_vector(i));
      std::ranges::sort(names, {},
                        [](const std::string& name) { return std::pair(name.size(), name); });
      text += fmt::format("\n  {}:", title(i));
      for (const std::string& name : names) text += " " + name;
      if (names.empty()) text += " none";
    }
    return text + "\n";
  }
  const std::size_t width = std::max<std::size_t>(2 * layout.cols() + 3, 11);
  const std::size_t across = std::max<std::size_t>(1, 80 / width);
  for (std::size_t first = 0; first < sets.rows(); first += across) {
    std::vector<std::string> lines(layout.rows() + 1, "  ");
    for (std::size_t i = first; i < std::min(first + across, sets.rows()); ++i) {
      const Board board = layout.to_board(sets.row_vector(i));
      lines[0] += fmt::format("{:<{}}", title(i), width);
      for (std::size_t row = 0; row < board.rows(); ++row) {
        std::string cells = drawn(board.row_vector(row));
        for (std::size_t col = 0; col < board.cols(); ++col) {
          if (layout.is_hole(row, col)) cells[2 * col] = '_';
        }
        lines[row + 1] += fmt::format("{:<{}}", cells, width);
      }
    }
    text += "\n";
    for (const std::string& line : lines)
      text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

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
             "\nSolving in one pass, with no button pressed twice\n\n"
             "Before pressing anything, count the wrong lights in each set below. Where the count "
             "is odd,\n"
             "press that set's button; one with an empty set is never needed.{}\n",
             chased ? " Then chase down once." : "") +
         show_sets(game.lights, rules, [&](std::size_t j) { return "press " + buttons[j]; });
}

}  // namespace

std::string explain_in_words(const Game& game, const Explanation& explanation) {
  std::string text = fmt::format("How to solve {} (nullity {}). A light is wrong when it {}.\n",
                                 describe(game.puzzle), explanation.nullity,
                                 game.target ? "differs from the target" : "is on");
  if (explanation.table) text += chasing(*explanation.table);
  if (!explanation.rules)
    return text + "\nThe parity checks and the one-pass method are given up to 2,500 cells.\n";
  return text + solvability(game, explanation.rules->checks) + shortening(game, explanation) +
         one_pass(game, explanation.rules->buttons, explanation.table.has_value());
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

}  // namespace lightsout::cli

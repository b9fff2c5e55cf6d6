#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/modular/board_writer.hpp>
#include <lightsout/modular/detail/system.hpp>
#include <lightsout/modular/explanation.hpp>
#include <lightsout/modular/nullity.hpp>
#include <lightsout/modular/states.hpp>

namespace lightsout::modular {

namespace {

constexpr std::size_t kMostChased = 40'000;
constexpr std::size_t kMostWithPatterns = 2'500;
constexpr std::size_t kMostUnchased = 400;

Layout row_layout(std::size_t cols) {
  return Layout::of_lights(lightsout::Puzzle(Grid{{1, cols}}));
}

// Those of a move's presses and of its effect.
std::pair<Layout, Layout> layouts_of(const Game& game, bool is_chased) {
  if (!is_chased) return {game.buttons.layout(), game.lights.layout()};
  const Layout row = row_layout(game.lights.layout().cols());
  return {row, row};
}

std::string listed(const Game& game, const Layout& layout, const std::vector<Board>& boards,
                   std::string_view title) {
  std::string text;
  for (std::size_t i = 0; i < boards.size(); ++i) {
    text += fmt::format("\n  {} {}\n  {}\n", title, i + 1,
                        to_text(layout, boards[i], game.modulus, "\n  "));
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
    lines.emplace_back(to_text(lights, effect, game.modulus),
                       to_text(buttons, presses, game.modulus));
    width = std::max(width, lines.back().first.size());
  }
  text += '\n';
  for (const auto& [effect, presses] : lines)
    text += fmt::format("  {:<{}}   {}\n", effect, width, presses);
  return text;
}

}  // namespace

Explanation explain(const Game& game, const Context& context) {
  const std::size_t cells = std::max(game.puzzle.lights(), game.puzzle.buttons());
  const auto require_at_most = [&](std::size_t most, std::string_view kind) {
    if (cells <= most) return;
    throw LimitError(fmt::format("{} has {} cells, and a puzzle {} is explained up to {}",
                                 describe(game.puzzle, game.modulus), cells, kind, most));
  };
  require_at_most(kMostChased, "that can be chased");
  Chase chase(game.puzzle, Ring(game.modulus), Chase::Seeds::top_row, context);
  const bool is_chased = chase.seeds().size() < chase.buttons();
  if (!is_chased) require_at_most(kMostUnchased, "that cannot be chased");
  if (chase.seeds().size() > kMostWithPatterns)
    require_at_most(kMostWithPatterns, "of such long rows");

  const System system(std::move(chase), context);
  Explanation explanation{system.nullity(), is_chased};
  const auto [buttons, lights] = layouts_of(game, is_chased);
  for (const std::span<const Residue> row : system.image().rows)
    explanation.moves.push_back(
        {{buttons, row.subspan(lights.size())}, {lights, row.first(lights.size())}});
  if (cells > kMostWithPatterns) return explanation;
  explanation.invariants = invariants(game, {}, context);
  explanation.quiet_patterns = quiet_patterns(game.puzzle, game.modulus, {}, context);
  return explanation;
}

std::string explain_in_words(const Game& game, const Explanation& explanation) {
  std::string text = fmt::format(
      "How to solve {}. A light counts up to {}, and then goes back to 0.\n\n{}",
      describe(game.puzzle, game.modulus), game.modulus - 1, moves_in_words(game, explanation));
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
        listed(game, game.lights.layout(), explanation.invariants, "check");
  }
  if (!explanation.quiet_patterns.empty()) {
    text +=
        "\nThese presses change no light. Adding them, any number of times, may shorten a "
        "solution.\n" +
        listed(game, game.buttons.layout(), explanation.quiet_patterns, "quiet pattern");
  }
  return text;
}

Value explain_in_json(const Game& game, const Explanation& explanation) {
  const auto all = [&](const Layout& layout, const std::vector<Board>& boards) {
    ValueList list;
    for (const Board& board : boards)
      list.push_back(to_value(layout, board, game.modulus, Format::json));
    return list;
  };
  const auto [buttons, lights] = layouts_of(game, explanation.is_chased);
  ValueList moves;
  for (const auto& [presses, effect] : explanation.moves) {
    moves.emplace_back(
        ValueObject{{"presses", to_value(buttons, presses, game.modulus, Format::json)},
                    {"effect", to_value(lights, effect, game.modulus, Format::json)}});
  }
  return ValueObject{{"modulus", std::uint64_t{game.modulus}},
                     {"nullity", explanation.nullity},
                     {"chased", explanation.is_chased},
                     {"moves", moves},
                     {"checks", all(game.lights.layout(), explanation.invariants)},
                     {"quiet_patterns", all(game.buttons.layout(), explanation.quiet_patterns)}};
}

}  // namespace lightsout::modular

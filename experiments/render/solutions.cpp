#include "experiments/render/solutions.hpp"

#include <iterator>

#include <fmt/core.h>

namespace lightsout::cli {
namespace {

template <class... Values>
void put(TextBuffer& out, fmt::format_string<Values...> pattern, Values&&... values) {
  out.text += fmt::format(pattern, std::forward<Values>(values)...);
}

std::string presses(std::uint64_t count) { return counted(count, "press", "presses"); }

std::string verdict(const Shortest& shortest) {
  if (shortest.proven) return presses(shortest.presses) + ", the fewest possible";
  return fmt::format("{}, not proven the fewest; at least {} are needed", presses(shortest.presses),
                     shortest.lower_bound);
}

// A single row says little of a graph, so its cells are named too.
void name_cells(TextBuffer& out, std::string_view verb, const Game& game, const Labels& labels,
                const Board& board) {
  if (game.puzzle.shape() || board.count() == 0 || board.count() > 200) return;
  put(out, "# {}", verb);
  for (std::size_t col = 0; col < board.cols(); ++col) {
    if (board.get(0, col)) put(out, " {}", labels.name({0, col}));
  }
  out.text += '\n';
}

std::pair<std::uint64_t, std::uint64_t> played_and_cancelled(const Steps& steps) {
  Board both = steps.first.presses;
  both ^= *steps.second;
  return {steps.first.presses.count() + steps.second->count(), both.count()};
}

std::vector<std::string_view> columns_for(const Arguments& arguments) {
  std::vector<std::string_view> columns{"board", "solvable", "presses", "proven", "solution"};
  if (arguments.has("top-row")) columns = {"board", "solvable", "top_row"};
  if (arguments.has("hint")) columns = {"board", "solvable", "proven", "hint"};
  if (arguments.has("closest")) columns.emplace_back("lights_left");
  if (arguments.has("echo")) columns.insert(columns.end(), {"name", "start", "target"});
  return columns;
}

Value name_of_hint(const Game& game, const Solution& solution) {
  const std::optional<std::size_t> button = hint(game, solution);
  return button ? Value(game.buttons.name_at(*button)) : Value();
}

// Comments, to stand under a board's heading.
std::string echo_text(const Level& level, const Board& start) {
  const Layout& layout = level.game->lights.layout();
  const std::string name = as_plain_text(level.name, Format::text);
  return (name.empty() ? "" : "# name: " + name + "\n") + "# start: " + to_text(layout, start) +
         "\n" + (level.target ? "# target: " + to_text(layout, *level.target) + "\n" : "");
}

std::string verdict(const Closest& closest, const Shortest& shortest) {
  return fmt::format(
      "unsolvable; {} wrong after {}, {}", counted(closest.lights_left, "light is", "lights are"),
      presses(shortest.presses),
      closest.proven ? "and no presses leave fewer"
                     : fmt::format("and any presses leave at least {}", closest.lower_bound));
}

// For an unsolvable board, it is the lights left that are proven the fewest.
bool is_proven(const Solution& solution) {
  return solution.closest ? solution.closest->proven : solution.shortest.proven;
}

std::uint64_t lights_left(const Solution& solution) {
  return solution.closest ? solution.closest->lights_left : 0;
}

}  // namespace

SolutionPrinter::SolutionPrinter(const Arguments& arguments, Output& output)
    : printer_(arguments, output),
      all_(arguments.has("all")),
      top_row_(arguments.has("top-row")),
      closest_(arguments.has("closest")),
      hint_(arguments.has("hint")),
      echo_(arguments.has("echo")),
      table_(printer_.format(), columns_for(arguments)) {
  output.begin_list(printer_.format());
  if (printer_.format() == Format::csv) output.set_header(table_.header());
  for (const std::string option : {"top-row", "hint", "echo"}) {
    if (arguments.has(option) && printer_.makes_images())
      throw InputError("--" + option + " is written as text, csv or json");
  }
  if (top_row_ && echo_ && printer_.format() == Format::text)
    throw InputError("--top-row with --echo is written as csv or json");
  if (arguments.has("steps") && printer_.format() != Format::text &&
      printer_.format() != Format::json) {
    throw InputError("--steps is written as text or json");
  }
}

double SolutionPrinter::bytes_for(const Game& game) const {
  if (top_row_ && !can_chase_by_hand(game.puzzle))
    throw InputError("--top-row needs a puzzle that can be chased from its top row");
  if (top_row_ && game.only != Restriction::any) throw InputError("--top-row takes free play");
  printer_.require_fit(game.buttons.layout());
  return printer_.bytes_for(game.buttons.layout());
}

void SolutionPrinter::write(std::uint64_t number, const Game& game, const Level* level,
                            const Solution& solution, TextBuffer& out) {
  const Shortest& shortest = solution.shortest;
  const Format format = printer_.format();
  if (top_row_ && !echo_ && !solution.witness)
    return add_top_row(out, number, shortest.solutions[0].row_vector(0));
  const Board start = level != nullptr ? level->given_start() : Board();
  if (format == Format::text) {
    const std::string echo = level != nullptr ? echo_text(*level, start) : "";
    return hint_ ? add_hint_text(out, number, game, solution, echo)
                 : add_text(out, number, game, solution, echo);
  }
  ValueObject echo;
  if (level != nullptr) {
    const Layout* lights = &game.lights.layout();
    echo = {{"name", level->name.empty() ? Value() : as_plain_text(level->name, format)},
            {"start", BoardView{lights, &start}},
            {"target", level->target ? BoardView{lights, &*level->target} : Value()}};
  }
  if (format == Format::csv || hint_ || (top_row_ && !solution.witness))
    return add_rows(out, number, game, solution, echo);
  if (format == Format::json) {
    ValueObject object = as_json(number, game, solution);
    object.insert(object.end(), echo.begin(), echo.end());
    return append_json_line(out, std::move(object));
  }
  if (solution.blocked)
    out.messages.push_back(fmt::format("board {} has no legal solution, and no picture", number));
  if (solution.closest) {
    out.messages.push_back(
        fmt::format("board {} is {}", number, verdict(*solution.closest, shortest)));
  } else if (solution.witness) {
    out.messages.push_back(
        fmt::format("board {} is unsolvable; its picture is the witness", number));
    printer_.append(out, game.lights.layout(), *solution.witness, number);
  }
  for (const Board& found : shortest.solutions)
    printer_.append(out, game.buttons.layout(), found, number);
}

void SolutionPrinter::add_rows(TextBuffer& out, std::uint64_t number, const Game& game,
                               const Solution& solution, const ValueObject& echo) {
  const auto add = [&](std::initializer_list<Value> fields) {
    if (echo.empty()) return table_.append(out, fields);
    ValueList row = fields;
    row.resize(table_.width() - echo.size());
    for (const auto& [name, value] : echo) row.push_back(value);
    table_.append(out, row);
  };
  if (solution.shortest.solutions.empty()) add({number, false});
  for (const Board& found : solution.shortest.solutions) {
    if (top_row_) return add({number, true, found.row_vector(0).to_string()});
    if (hint_) return add({number, true, is_proven(solution), name_of_hint(game, solution)});
    add({number, solution.solvable(), solution.shortest.presses, is_proven(solution),
         BoardView{&game.buttons.layout(), &found}, lights_left(solution)});
  }
}

void SolutionPrinter::add_hint_text(TextBuffer& out, std::uint64_t number, const Game& game,
                                    const Solution& solution, std::string_view echo) const {
  const std::optional<std::size_t> button = hint(game, solution);
  put(out, "{}{}board {}: {}{}\n", number > 1 && echo_ ? "\n" : "", echo, number,
      button                ? "press " + game.buttons.name_at(*button)
      : solution.solvable() ? "solved already"
                            : "unsolvable",
      button && !solution.shortest.proven ? ", from a solution that is not proven the shortest"
                                          : "");
}

void SolutionPrinter::add_top_row(TextBuffer& out, std::uint64_t number, const BitVector& top_row) {
  if (printer_.format() == Format::text)
    return put(out, "{}{}\n", number > 1 ? "\n" : "", top_row.to_string());
  table_.append(out, {number, true, top_row.to_string()});
}

void SolutionPrinter::add_text(TextBuffer& out, std::uint64_t number, const Game& game,
                               const Solution& solution, std::string_view echo) {
  put(out, "{}# board {}: {}\n{}", number > 1 ? "\n" : "", number,
      solution.closest      ? verdict(*solution.closest, solution.shortest)
      : solution.solvable() ? verdict(solution.shortest)
                            : "unsolvable",
      echo);
  if (solution.blocked)
    out.text += "# Free play could solve it, but a search of every legal sequence finds none.\n";
  if (solution.sequence) {
    out.text += "# in order:";
    for (const std::size_t button : *solution.sequence)
      put(out, " {}", game.buttons.name_at(button));
    out.text += "\n# These are pressed an odd number of times.\n";
  }
  if (solution.steps) add_steps_text(out, game, solution);
  if (solution.closest) {
    out.text += "# wrong:";
    const BitVector wrong = game.lights.layout().to_vector(solution.closest->wrong);
    for (std::size_t light = 0; light < wrong.size(); ++light) {
      if (wrong.get(light)) put(out, " {}", game.lights.name_at(light));
    }
    out.text += '\n';
  } else if (solution.witness) {
    out.text +=
        "# Every press changes an even number of these lights, but an odd number of them must "
        "change.\n";
    name_cells(out, "lights", game, game.lights, *solution.witness);
    printer_.append(out, game.lights.layout(), *solution.witness);
  }
  const std::vector<Board>& solutions = solution.shortest.solutions;
  for (std::size_t i = 0; i < solutions.size(); ++i) {
    if (all_) put(out, "{}# solution {} of {}\n", i > 0 ? "\n" : "", i + 1, solutions.size());
    name_cells(out, "press", game, game.buttons, solutions[i]);
    printer_.append(out, game.buttons.layout(), solutions[i]);
  }
}

void SolutionPrinter::add_steps_text(TextBuffer& out, const Game& game, const Solution& solution) {
  const Steps& steps = *solution.steps;
  put(out, "\n# First pass: row by row, press under each light that must change ({}).\n",
      presses(steps.first.presses.count()));
  printer_.append(out, game.buttons.layout(), steps.first.presses);
  const std::string leftover = steps.first.leftover.to_string();
  if (!steps.second)
    return put(out, "\n# That leaves {} in the bottom row, which no solvable board does.\n",
               leftover);
  if (steps.first.leftover.any()) {
    put(out,
        "\n# That leaves {} in the bottom row.\n# Second pass: press {} in the top row, and chase "
        "again ({}).\n",
        leftover, steps.second->row_vector(0).to_string(), presses(steps.second->count()));
    printer_.append(out, game.buttons.layout(), *steps.second);
  } else {
    out.text += "\n# That clears the board, so no second pass is needed.\n";
  }
  const auto [played, cancelled] = played_and_cancelled(steps);
  put(out, "\n# As played: {}. With double presses cancelled: {}. The {}: {}, as follows.\n",
      presses(played), cancelled, solution.shortest.proven ? "minimum" : "best found",
      solution.shortest.presses);
}

ValueObject SolutionPrinter::as_json(std::uint64_t number, const Game& game,
                                     const Solution& solution) const {
  const Shortest& shortest = solution.shortest;
  const auto buttons = [&](const Board& board) {
    return BoardView{&game.buttons.layout(), &board};
  };
  ValueObject object;
  object.reserve(8);
  const auto add = [&](std::string_view name, Value value) {
    object.emplace_back(name, std::move(value));
  };
  add("board", number);
  add("solvable", solution.solvable());
  add("nullity", solution.nullity);
  if (solution.blocked) add("blocked", true);
  if (solution.witness) add("witness", BoardView{&game.lights.layout(), &*solution.witness});
  if (!shortest.solutions.empty()) {
    add("presses", shortest.presses);
    add("proven", is_proven(solution));
    if (!solution.closest) add("lower_bound", shortest.lower_bound);
    add("solution", buttons(shortest.solutions[0]));
    if (solution.sequence) add("sequence", list_of_names(game.buttons, *solution.sequence));
  }
  if (closest_) add("lights_left", lights_left(solution));
  if (solution.closest) {
    add("lights_left_bound", solution.closest->lower_bound);
    add("wrong", BoardView{&game.lights.layout(), &solution.closest->wrong});
  }
  if (solution.solvable() && all_) {
    ValueList solutions;
    for (const Board& found : shortest.solutions) solutions.emplace_back(buttons(found));
    add("solutions", std::move(solutions));
    add("complete", shortest.complete);
  }
  if (solution.steps) {
    add("first_pass", buttons(solution.steps->first.presses));
    add("leftover", solution.steps->first.leftover.to_string());
  }
  if (solution.steps && solution.steps->second) {
    const auto [played, cancelled] = played_and_cancelled(*solution.steps);
    add("second_pass", buttons(*solution.steps->second));
    add("as_played", played);
    add("cancelled", cancelled);
  }
  return object;
}

}  // namespace lightsout::cli

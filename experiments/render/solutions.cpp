#include "experiments/render/solutions.hpp"

#include <array>
#include <iterator>

#include <fmt/core.h>

namespace lightsout::cli {
namespace {

template <class... Values>
void put(TextBuffer& out, fmt::format_string<Values...> pattern, Values&&... values) {
  fmt::format_to(std::back_inserter(out.text), pattern, std::forward<Values>(values)...);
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

std::vector<std::string_view> columns_for(bool top_row, bool closest) {
  if (top_row) return {"board", "solvable", "top_row"};
  std::vector<std::string_view> columns{"board", "solvable", "presses", "proven", "solution"};
  if (closest) columns.emplace_back("lights_left");
  return columns;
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
      table_(printer_.format(), columns_for(top_row_, closest_)) {
  if (printer_.format() == Format::csv) output.set_header(table_.header());
  if (top_row_ && printer_.makes_images())
    throw InputError("--top-row is written as text, csv or json");
  if (arguments.has("steps") && printer_.format() != Format::text &&
      printer_.format() != Format::json) {
    throw InputError("--steps is written as text or json");
  }
}

double SolutionPrinter::bytes_for(const Game& game) const {
  if (top_row_ && !can_chase_by_hand(game.puzzle))
    throw InputError("--top-row needs a puzzle that can be chased from its top row");
  if (top_row_ && game.only != Restriction::any) throw InputError("--top-row takes free play");
  return printer_.bytes_for(game.buttons.layout());
}

void SolutionPrinter::write(std::uint64_t number, const Game& game, const Solution& solution,
                            TextBuffer& out) {
  const Shortest& shortest = solution.shortest;
  if (top_row_ && !solution.witness)
    return add_top_row(out, number, shortest.solutions[0].row_vector(0));
  if (printer_.format() == Format::text) return add_text(out, number, game, solution);
  if (printer_.format() == Format::json)
    return append_json_line(out, as_json(number, game, solution));
  if (printer_.format() == Format::csv) return add_row(out, number, game, solution);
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

void SolutionPrinter::add_row(TextBuffer& out, std::uint64_t number, const Game& game,
                              const Solution& solution) {
  if (solution.shortest.solutions.empty()) table_.append(out, {number, false});
  for (const Board& found : solution.shortest.solutions) {
    const std::array<Value, 6> row{number,
                                   solution.solvable(),
                                   solution.shortest.presses,
                                   is_proven(solution),
                                   BoardView{&game.buttons.layout(), &found},
                                   lights_left(solution)};
    table_.append(out, std::span(row).first(closest_ ? 6 : 5));
  }
}

void SolutionPrinter::add_top_row(TextBuffer& out, std::uint64_t number, const BitVector& top_row) {
  if (printer_.format() == Format::text)
    return put(out, "{}{}\n", number > 1 ? "\n" : "", top_row.to_string());
  table_.append(out, {number, true, top_row.to_string()});
}

void SolutionPrinter::add_text(TextBuffer& out, std::uint64_t number, const Game& game,
                               const Solution& solution) {
  put(out, "{}# board {}: {}\n", number > 1 ? "\n" : "", number,
      solution.closest      ? verdict(*solution.closest, solution.shortest)
      : solution.solvable() ? verdict(solution.shortest)
                            : "unsolvable");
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

Value SolutionPrinter::as_json(std::uint64_t number, const Game& game,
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

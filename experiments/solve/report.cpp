#include "experiments/solve/report.hpp"

#include <iterator>

#include <fmt/core.h>

#include "experiments/output/sets.hpp"

namespace lightsout::cli {
namespace {

template <class... Values>
void put(Rows& rows, fmt::format_string<Values...> pattern, Values&&... values) {
  fmt::format_to(std::back_inserter(rows.text), pattern, std::forward<Values>(values)...);
}

std::string presses(std::uint64_t count) { return counted(count, "press", "presses"); }

std::string verdict(const Shortest& shortest) {
  if (shortest.proven) return presses(shortest.presses) + ", the fewest possible";
  return fmt::format("{}, not proven the fewest; at least {} are needed", presses(shortest.presses),
                     shortest.lower_bound);
}

// A single row says little of a graph, so its cells are named too.
void name_cells(Rows& rows, std::string_view verb, const Game& game, const Labels& labels,
                const Board& board) {
  if (game.puzzle.shape() || board.count() == 0 || board.count() > 200) return;
  put(rows, "# {}", verb);
  for (std::size_t col = 0; col < board.cols(); ++col) {
    if (board.get(0, col)) put(rows, " {}", labels.name({0, col}));
  }
  rows.text += '\n';
}

std::pair<std::size_t, std::size_t> played_and_cancelled(const Steps& steps) {
  Board both = steps.first.presses;
  both ^= *steps.second;
  return {steps.first.presses.count() + steps.second->count(), both.count()};
}

}  // namespace

Steps::Steps(const Puzzle& puzzle, const ChaseTable& table, const Board& change)
    : first(chase_by_hand(puzzle, change, BitVector(change.cols()))) {
  Board left(change.rows(), change.cols());
  left.set_row(left.rows() - 1, first.leftover);
  if (const auto top_row = table.top_row_for(first.leftover))
    second = chase_by_hand(puzzle, left, *top_row).presses;
}

Report::Report(const Arguments& arguments, Output& output)
    : printer_(arguments, output),
      all_(arguments.has("all")),
      top_row_(arguments.has("top-row")),
      table_(printer_.format(), top_row_
                                    ? std::vector<std::string_view>{"board", "solvable", "top_row"}
                                    : std::vector<std::string_view>{"board", "solvable", "presses",
                                                                    "proven", "solution"}) {
  if (printer_.format() == Format::csv) output.set_header(table_.header());
  if (top_row_ && printer_.makes_images())
    throw InputError("--top-row is written as text, csv or json");
  if (arguments.has("steps") && printer_.format() != Format::text &&
      printer_.format() != Format::json) {
    throw InputError("--steps is written as text or json");
  }
}

void Report::add(Rows& rows, std::uint64_t number, const Game& game, const Solved& solved,
                 const Steps* steps) {
  if (!solved.solvable()) rows.note(ExitCode::answer_is_no);
  if (top_row_ && !solved.witness)
    return add_top_row(rows, number, solved.shortest.solutions[0].row_vector(0));
  if (printer_.format() == Format::text) return add_text(rows, number, game, solved, steps);
  if (printer_.format() == Format::json) return add_json(rows, number, game, solved, steps);
  if (printer_.format() == Format::csv) return add_csv(rows, number, game, solved);
  if (solved.blocked)
    rows.note(ExitCode::answer_is_no,
              fmt::format("board {} has no legal solution, and no picture", number));
  if (solved.witness) {
    rows.note(ExitCode::answer_is_no,
              fmt::format("board {} is unsolvable; its picture is the witness", number));
    printer_.append(rows, game.lights.layout(), *solved.witness, number);
  }
  for (const Board& solution : solved.shortest.solutions)
    printer_.append(rows, game.buttons.layout(), solution, number);
}

void Report::add_top_row(Rows& rows, std::uint64_t number, const BitVector& top_row) {
  if (printer_.format() == Format::text)
    return put(rows, "{}{}\n", number > 1 ? "\n" : "", top_row.to_string());
  table_.row(rows.text).number(number).truth(true).text(top_row.to_string());
}

void Report::add_text(Rows& rows, std::uint64_t number, const Game& game, const Solved& solved,
                      const Steps* steps) {
  put(rows, "{}# board {}: {}\n", number > 1 ? "\n" : "", number,
      solved.solvable() ? verdict(solved.shortest) : "unsolvable");
  if (solved.blocked)
    rows.text += "# Free play could solve it, but a search of every legal sequence finds none.\n";
  if (solved.sequence) {
    rows.text += "# in order:";
    for (const std::size_t button : *solved.sequence)
      put(rows, " {}", game.buttons.name_at(button));
    rows.text += "\n# These are pressed an odd number of times.\n";
  }
  if (steps != nullptr) add_steps_text(rows, game, solved, *steps);
  if (solved.witness) {
    rows.text +=
        "# Every press changes an even number of these lights, but an odd number of them must "
        "change.\n";
    name_cells(rows, "lights", game, game.lights, *solved.witness);
    printer_.append(rows, game.lights.layout(), *solved.witness);
  }
  const std::vector<Board>& solutions = solved.shortest.solutions;
  for (std::size_t i = 0; i < solutions.size(); ++i) {
    if (all_) put(rows, "{}# solution {} of {}\n", i > 0 ? "\n" : "", i + 1, solutions.size());
    name_cells(rows, "press", game, game.buttons, solutions[i]);
    printer_.append(rows, game.buttons.layout(), solutions[i]);
  }
}

void Report::add_steps_text(Rows& rows, const Game& game, const Solved& solved,
                            const Steps& steps) {
  put(rows, "\n# First pass: row by row, press under each light that must change ({}).\n",
      presses(steps.first.presses.count()));
  printer_.append(rows, game.buttons.layout(), steps.first.presses);
  const std::string leftover = steps.first.leftover.to_string();
  if (!steps.second)
    return put(rows, "\n# That leaves {} in the bottom row, which no solvable board does.\n",
               leftover);
  if (steps.first.leftover.any()) {
    put(rows,
        "\n# That leaves {} in the bottom row.\n# Second pass: press {} in the top row, and chase "
        "again ({}).\n",
        leftover, steps.second->row_vector(0).to_string(), presses(steps.second->count()));
    printer_.append(rows, game.buttons.layout(), *steps.second);
  } else {
    rows.text += "\n# That clears the board, so no second pass is needed.\n";
  }
  const auto [played, cancelled] = played_and_cancelled(steps);
  put(rows, "\n# As played: {}. With double presses cancelled: {}. The {}: {}, as follows.\n",
      presses(played), cancelled, solved.shortest.proven ? "minimum" : "best found",
      solved.shortest.presses);
}

void Report::add_json(Rows& rows, std::uint64_t number, const Game& game, const Solved& solved,
                      const Steps* steps) {
  const Shortest& shortest = solved.shortest;
  const auto put_board = [&](std::string_view before, const Labels& labels, const Board& board) {
    rows.text += before;
    printer_.append(rows, labels.layout(), board);
  };
  put(rows, R"({{"board": {}, "solvable": {}, "nullity": {})", number, solved.solvable(),
      solved.nullity);
  if (solved.blocked) {
    rows.text += R"(, "blocked": true)";
  } else if (solved.witness) {
    put_board(R"(, "witness": )", game.lights, *solved.witness);
  } else {
    put(rows, R"(, "presses": {}, "proven": {}, "lower_bound": {})", shortest.presses,
        shortest.proven, shortest.lower_bound);
    put_board(R"(, "solution": )", game.buttons, shortest.solutions[0]);
    if (solved.sequence)
      put(rows, R"(, "sequence": {})", list_of_names(game.buttons, *solved.sequence));
    for (std::size_t i = 0; all_ && i < shortest.solutions.size(); ++i) {
      put_board(i == 0 ? R"(, "solutions": [)" : ", ", game.buttons, shortest.solutions[i]);
    }
    if (all_) put(rows, R"(], "complete": {})", shortest.complete);
  }
  if (steps != nullptr) {
    put_board(R"(, "first_pass": )", game.buttons, steps->first.presses);
    put(rows, R"(, "leftover": "{}")", steps->first.leftover.to_string());
  }
  if (steps != nullptr && steps->second) {
    put_board(R"(, "second_pass": )", game.buttons, *steps->second);
    const auto [played, cancelled] = played_and_cancelled(*steps);
    put(rows, R"(, "as_played": {}, "cancelled": {})", played, cancelled);
  }
  rows.text += "}\n";
}

void Report::add_csv(Rows& rows, std::uint64_t number, const Game& game, const Solved& solved) {
  if (!solved.solvable()) table_.row(rows.text).number(number).truth(false).leave_rest_empty();
  for (const Board& solution : solved.shortest.solutions) {
    table_.row(rows.text)
        .number(number)
        .truth(true)
        .number(solved.shortest.presses)
        .truth(solved.shortest.proven)
        .written_by([&] { printer_.append(rows, game.buttons.layout(), solution); });
  }
}

}  // namespace lightsout::cli

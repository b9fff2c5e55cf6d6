#include "experiments/render/colours.hpp"

#include <fmt/core.h>

#include "experiments/render/boards.hpp"

namespace lightsout::cli {
namespace {

Format board_format(const Arguments& arguments) {
  using enum Format;
  for (const Format format : {pbm, mtx, flip}) {
    if (asks_for_format(arguments, {format})) {
      throw InputError(fmt::format("{} holds lights of two states; choose text, csv, json or png",
                                   name_of(format)));
    }
  }
  return choose_format(arguments, {text, csv, json, png});
}

std::string counted_presses(std::uint64_t count) { return counted(count, "press", "presses"); }

std::string verdict(const modular::Solution& solution) {
  if (!solution.solvable()) return "unsolvable";
  if (solution.proven()) return counted_presses(solution.presses) + ", the fewest possible";
  return fmt::format("{}, not proven the fewest; at least {} {} needed",
                     counted_presses(solution.presses), solution.lower_bound,
                     solution.lower_bound == 1 ? "is" : "are");
}

// A single row says little of a graph, so its cells are named too.
std::string named_cells(std::string_view verb, const modular::Game& game, const Labels& labels,
                        const modular::Board& board) {
  if (game.puzzle.frame().shape() || board.cols() > 200 || board.sum() == 0) return "";
  std::string text = fmt::format("# {}", verb);
  for (std::size_t col = 0; col < board.cols(); ++col) {
    if (board.at(0, col) != 0)
      text += fmt::format(" {}:{}", labels.name({0, col}), board.at(0, col));
  }
  return text + '\n';
}

}  // namespace

ColourPrinter::ColourPrinter(const Arguments& arguments, Output& output, modular::Residue modulus)
    : output_(output),
      modulus_(modulus),
      format_(board_format(arguments)),
      style_{.numbered = arguments.has("numbered")},
      in_colour_(output.is_terminal() && wants_colour()) {
  if (style_.numbered && format_ != Format::png) throw InputError("--numbered is for a png sheet");
  if (format_ != Format::png) return;
  if (output.is_terminal())
    throw InputError("an image cannot go to a terminal; name a file with -o");
  output.before_finish([this] { draw_sheet(); });
}

void ColourPrinter::append(TextBuffer& out, const Layout& layout, const modular::Board& board,
                           std::uint64_t number) {
  constexpr std::size_t kWidestInColour = 60;
  if (format_ != Format::png) {
    out.text +=
        modular::to_lines(layout, board, modulus_, in_colour_ && board.cols() <= kWidestInColour);
    return out.drain();
  }
  const std::lock_guard lock(holding_);
  if (!sheet_layout_) sheet_layout_ = layout;
  if (sheet_layout_->shape() != layout.shape()) throw InputError("a PNG holds boards of one size");
  sheet_.emplace(number, board);
}

void ColourPrinter::draw_sheet() {
  if (sheet_.empty()) return;
  std::vector<modular::Board> boards;
  for (auto& [number, board] : sheet_) boards.push_back(std::move(board));
  std::string image;
  modular::write_png(*sheet_layout_, boards, modulus_, style_,
                     [&](std::string_view bytes) { image += bytes; });
  output_.write(image);
}

ColourList::ColourList(const Arguments& arguments, const RunOptions& run, Layout layout,
                       modular::Residue modulus, const std::vector<std::string_view>& columns,
                       std::string_view key)
    : output_(run),
      printer_(arguments, output_, modulus),
      layout_(std::move(layout)),
      table_(printer_.format(), columns) {
  output_.begin_list(format(), key);
  if (format() == Format::csv) output_.set_header(table_.header());
  out_.sink = [this](std::string_view text) { output_.write(text); };
}

void ColourList::add_heading(std::string_view text) {
  if (format() == Format::text)
    out_.text += fmt::format("{}# {}\n", std::exchange(has_text_, true) ? "\n" : "", text);
}

void ColourList::add(std::string_view title, std::optional<std::uint64_t> presses,
                     const modular::Board& board) {
  ++count_;
  if (printer_.makes_rows()) {
    const Value field = printer_.field(layout_, board);
    presses ? table_.append(out_, {count_, *presses, field}) : table_.append(out_, {count_, field});
  } else {
    add_heading(
        fmt::format("{} {}{}", title, count_, presses ? ": " + counted_presses(*presses) : ""));
    printer_.append(out_, layout_, board, count_);
  }
  output_.append(out_.text);
  out_.text.clear();
}

void ColourList::fill(const std::function<void()>& add_all) {
  fill_list(output_, out_, format(), count_, add_all);
}

ColourSolutions::ColourSolutions(const Arguments& arguments, Output& output,
                                 modular::Residue modulus)
    : printer_(arguments, output, modulus),
      all_(arguments.has("all")),
      top_row_(arguments.has("top-row")),
      table_(printer_.format(), top_row_
                                    ? std::vector<std::string_view>{"board", "solvable", "top_row"}
                                    : std::vector<std::string_view>{"board", "solvable", "presses",
                                                                    "proven", "solution"}) {
  output.begin_list(printer_.format());
  if (printer_.format() == Format::csv) output.set_header(table_.header());
  if (top_row_ && printer_.format() == Format::png)
    throw InputError("--top-row is written as text, csv or json");
}

void ColourSolutions::write(std::uint64_t number, const modular::Game& game,
                            const modular::Solution& solution, TextBuffer& out) {
  const Format format = printer_.format();
  if (top_row_) modular::require_top_row(game);
  if (top_row_ && solution.solvable()) {
    const std::string row = modular::top_row_text(solution.solutions[0], game.modulus);
    if (format != Format::text) return table_.append(out, {number, true, row});
    out.text += fmt::format("{}{}\n", number > 1 ? "\n" : "", row);
    return;
  }
  if (format == Format::text) return add_text(out, number, game, solution);
  if (format == Format::json) return append_json_line(out, as_json(number, game, solution));
  if (solution.witness && format == Format::csv) table_.append(out, {number, false});
  if (solution.witness && format == Format::png) {
    out.messages.push_back(
        fmt::format("board {} is unsolvable; its picture is the witness", number));
    printer_.append(out, game.lights.layout(), *solution.witness, number);
  }
  for (const modular::Board& found : solution.solutions) {
    format == Format::png ? printer_.append(out, game.buttons.layout(), found, number)
                          : table_.append(out, {number, true, solution.presses, solution.proven(),
                                                printer_.field(game.buttons.layout(), found)});
  }
}

void ColourSolutions::add_text(TextBuffer& out, std::uint64_t number, const modular::Game& game,
                               const modular::Solution& solution) {
  out.text += fmt::format("{}# board {}: {}\n", number > 1 ? "\n" : "", number, verdict(solution));
  if (solution.witness) {
    out.text += fmt::format(
        "# With these weights, no press changes the lights' sum mod {}, but that sum must "
        "change.\n",
        game.modulus);
    out.text += named_cells("weights", game, game.lights, *solution.witness);
    printer_.append(out, game.lights.layout(), *solution.witness, number);
  }
  const std::vector<modular::Board>& solutions = solution.solutions;
  for (std::size_t i = 0; i < solutions.size(); ++i) {
    if (all_)
      out.text +=
          fmt::format("{}# solution {} of {}\n", i > 0 ? "\n" : "", i + 1, solutions.size());
    out.text += named_cells("press", game, game.buttons, solutions[i]);
    printer_.append(out, game.buttons.layout(), solutions[i], number);
  }
}

Value ColourSolutions::as_json(std::uint64_t number, const modular::Game& game,
                               const modular::Solution& solution) const {
  ValueObject object{
      {"board", number}, {"solvable", solution.solvable()}, {"nullity", solution.nullity}};
  if (solution.witness) {
    object.emplace_back("witness", printer_.field(game.lights.layout(), *solution.witness));
    return object;
  }
  ValueList boards;
  for (const modular::Board& found : solution.solutions)
    boards.push_back(printer_.field(game.buttons.layout(), found));
  object.insert(object.end(), {{"presses", solution.presses},
                               {"proven", solution.proven()},
                               {"lower_bound", solution.lower_bound},
                               {"solution", boards[0]}});
  if (all_)
    object.insert(object.end(),
                  {{"solutions", boards}, {"complete", solution.finished && !solution.has_more}});
  return object;
}

}  // namespace lightsout::cli

#include "experiments/cli/game.hpp"

#include <unistd.h>

#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/gf2/detail/storage.hpp>

namespace lightsout::cli {

Game::Game(Puzzle given)
    : puzzle(std::move(given)),
      lights(Layout::of_lights(puzzle)),
      buttons(Layout::of_buttons(puzzle)) {}

Game::Game(Puzzle given, Labels light_labels, Labels button_labels)
    : puzzle(std::move(given)),
      lights(std::move(light_labels)),
      buttons(std::move(button_labels)) {}

Game Game::numbered(Puzzle given, std::uint64_t first) {
  Labels light_labels(Layout::of_lights(given), first);
  Labels button_labels(Layout::of_buttons(given), first);
  return {std::move(given), std::move(light_labels), std::move(button_labels)};
}

double board_bytes(const Layout& layout) {
  return detail::matrix_bytes(static_cast<double>(layout.rows()),
                              static_cast<double>(layout.cols()));
}

std::optional<Restriction> restriction_option(const Arguments& arguments) {
  return arguments.parse("only", restriction_named);
}

void Game::read_play(const Arguments& arguments) {
  only = restriction_option(arguments).value_or(only);
  if (only != Restriction::any && puzzle.lights() != puzzle.buttons())
    throw InputError("--only needs a light on each button");
  if (!arguments.has("target")) return;
  target = arguments.get("target") == "off"
               ? std::nullopt
               : std::optional(board_option(arguments, "target", lights));
}

Board Game::with_target(Board board) const {
  lights.layout().require_fit(board);
  if (target) board ^= *target;
  return board;
}

Board Game::change_from_start(const Arguments& arguments, const Context& context) const {
  const Layout& layout = lights.layout();
  detail::require_memory(context, board_bytes(layout), "a board of " + describe(puzzle));
  return arguments.has("start") ? with_target(board_option(arguments, "start", lights))
                                : layout.all_on();
}

bool names_file(const std::string& text) { return text == "-" || access(text.c_str(), F_OK) == 0; }

ReadOptions read_options(const Arguments& arguments, std::string_view option,
                         const std::optional<Shape>& shape) {
  ReadOptions options{.lit_symbols = arguments.get("on").value_or(""), .shape = shape};
  if (shape && shape->layers > 1) options.least_rows = shape->rows * shape->layers;
  if (option == "start") {
    options.key = arguments.get("key").value_or("");
  } else if (option == "target") {
    options.role = PictureRole::target;
  } else {
    // --on 0 speaks of lights. In presses, masks and stencils, 1 keeps its meaning.
    std::erase_if(options.lit_symbols, detail::is_digit);
    if (option == "solution" || option == "witness") options.role = PictureRole::presses;
  }
  return options;
}

Problem read_file_or_text(const std::string& text, const ReadOptions& options) {
  if (names_file(text)) return read_problem(Input::open(text), options);
  try {
    return read_problem(Input::from_string(text, "as a board"), options);
  } catch (const InputError& error) {
    // A path that is mistyped is far likelier than a board in words.
    if (text.find_first_of("[{(") != 0 && options.lit_symbols.empty() &&
        std::ranges::count_if(text, detail::is_letter) > std::ssize(text) / 2)
      Input::open(text);
    throw InputError(fmt::format("{} is no file, and {}", detail::quoted(text), error.what()));
  }
}

std::optional<Problem> picture_option(const Arguments& arguments, std::string_view option,
                                      const std::optional<Shape>& shape) {
  return *arguments.parse(option, [&](const std::string& text) -> std::optional<Problem> {
    const std::string lower = detail::to_lower(text);
    if (lower == "on" || lower == "off" || lower.starts_with("lit:")) return std::nullopt;
    return read_file_or_text(text, read_options(arguments, option, shape));
  });
}

Board board_option(const Arguments& arguments, std::string_view option, const Labels& labels) {
  const Layout& layout = labels.layout();
  std::optional<Problem> drawn = picture_option(arguments, option, layout.shape());
  return *arguments.parse(option, [&](const std::string& text) {
    if (drawn) {
      layout.require_fit(drawn->picture.cells);
      if (drawn->target && !arguments.has("target"))
        throw InputError("this level has a target of its own; give the file as --target too");
      return std::move(drawn->picture.cells);
    }
    if (detail::to_lower(text) == "on") return layout.all_on();
    Board board(layout.rows(), layout.cols());
    for (const auto& [row, col] :
         labels.find_all(text.substr(std::min<std::size_t>(text.size(), 4))))
      board.set(row, col);
    return board;
  });
}

}  // namespace lightsout::cli

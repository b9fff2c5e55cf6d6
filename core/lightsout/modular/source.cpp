#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/modular/source.hpp>
#include <lightsout/puzzle/detail/coloured_toys.hpp>

namespace lightsout::modular {

namespace {

using lightsout::detail::coloured_toy;
using lightsout::detail::to_lower;

// Reads the file that a text names, or else the text itself.
template <class Read>
auto read_file_or_text(const std::string& text, std::string name, const Read& read) {
  if (names_file(text)) return read(Input::open(text));
  try {
    return read(Input::from_string(text, std::move(name)));
  } catch (const InputError& error) {
    // A path that is mistyped is far likelier than numbers with letters among them.
    if (text.find_first_of("[{") != 0 &&
        std::ranges::count_if(text, lightsout::detail::is_letter) > std::ssize(text) / 2)
      Input::open(text);
    throw InputError(fmt::format("{} is no file, and {}", in_quotes(text), error.what()));
  }
}

}  // namespace

Residue modulus_of(const GameSpec& spec) {
  const auto* toy = coloured_toy(spec.preset.value_or(""));
  if (toy == nullptr) return spec.modulus.value_or(2);
  if (spec.modulus.value_or(toy->modulus) == toy->modulus) return toy->modulus;
  throw InputError(
      fmt::format("--preset {} has {} states, and cannot be combined with --modulus {}", toy->name,
                  toy->modulus, *spec.modulus));
}

GameSpec Source::frames_of(GameSpec spec) {
  spec.modulus.reset();
  spec.start.reset();
  spec.target.reset();
  // Any stencil takes the same boards.
  if (spec.stencil) spec.stencil = "[[1]]";
  if (const auto* toy = coloured_toy(spec.preset.value_or(""))) {
    // Any toy refuses the same options.
    spec.preset = "classic";
    spec = lightsout::Source(spec).spec();
    spec.preset.reset();
    spec.sizes = {SizeRange::of({toy->side, toy->side})};
    spec.rule = Rule(toy->rule);
  }
  return spec;
}

Source::Source(GameSpec spec, lightsout::Source frames)
    : spec_(std::move(spec)), modulus_(modulus_of(spec_)), frames_(std::move(frames)) {
  if (spec_.only.value_or(Restriction::any) != Restriction::any) {
    throw InputError(fmt::format("--only {} needs lights of two states, and these have {}",
                                 name_of(*spec_.only), modulus_));
  }
  if (!spec_.stencil) return;
  stencil_ = Settings::about("stencil", [&] {
    IntegerMatrix stencil = read_file_or_text(*spec_.stencil, "as a stencil", [&](Input input) {
      return read_matrix(std::move(input), spec_.modulus);
    });
    // This tells at once if it has no centre.
    Rule::from_stencil(BitMatrix(stencil.rows, stencil.cols));
    return stencil;
  });
}

Puzzle Source::puzzle_of(lightsout::Puzzle frame) const {
  return stencil_ ? Puzzle(*frame.grid(), *stencil_) : Puzzle(std::move(frame));
}

Game Source::with_target(Game game, const Context& context) const {
  if (!spec_.target) return game;
  game.require_room(3, context);
  game.target = board("target", *spec_.target, game.lights);
  return game;
}

Game Source::game_of(lightsout::Game frame, const Context& context) const {
  Game game(frame, modulus_);
  if (stencil_) game.puzzle = puzzle_of(std::move(frame.puzzle));
  return with_target(std::move(game), context);
}

Game Source::single(const Context& context) const {
  if (!spec_.matrix) return game_of(frames_.single(context), context);
  Game game(Puzzle(read_matrix(Input::open(*spec_.matrix), spec_.modulus, context)), modulus_);
  game.lights = Labels(game.lights.layout(), 1);
  game.buttons = Labels(game.buttons.layout(), 1);
  return with_target(std::move(game), context);
}

Board Source::start_of(const Game& game, const Context& context) const {
  game.require_room(6, context);
  return spec_.start ? board("start", *spec_.start, game.lights) : game.default_start();
}

std::optional<Problem> Source::picture(const std::string& text, const ReadOptions& options) const {
  const std::string word = to_lower(text);
  if (word == "on" || word == "off" || word.starts_with("lit:")) return std::nullopt;
  return read_file_or_text(text, "as a board", [&](Input input) {
    return read_problem(std::move(input), modulus_, options);
  });
}

Board Source::board(std::string_view option, const std::string& text, const Labels& labels) const {
  const Layout& layout = labels.layout();
  ReadOptions options = frames_.read_options(option, layout.shape());
  options.figure = layout.figure();
  return Settings::about(option, [&] {
    if (std::optional<Problem> drawn = picture(text, options)) {
      drawn->board.require_fit(layout, modulus_);
      if (drawn->target && !spec_.target)
        throw InputError("this level has a target of its own; give the file as --target too");
      return std::move(drawn->board);
    }
    if (to_lower(text) == "on") return Board(layout.all_on());
    Board lit(layout.rows(), layout.cols());
    for (const auto& [row, col] :
         labels.find_all(text.substr(std::min<std::size_t>(text.size(), 4))))
      lit.at(row, col) = (lit.at(row, col) + 1) % modulus_;
    return lit;
  });
}

}  // namespace lightsout::modular

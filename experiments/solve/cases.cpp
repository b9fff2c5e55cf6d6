#include "experiments/solve/cases.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/text.hpp>

#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

// Beside --graph, --input-format may name the graph's format instead.
BoardFormat board_format_option(const Arguments& arguments) {
  const auto parse = [&](std::string_view name) {
    try {
      return board_format_named(name);
    } catch (const InputError&) {
      if (!arguments.has("graph")) throw;
      return BoardFormat::automatic;
    }
  };
  return arguments.parse("input-format", parse).value_or(BoardFormat::automatic);
}

// Scripts rely on the default board, so a pipe is neither read nor waited for.
void note_unread_input(const Arguments& arguments, const Game& game) {
  struct stat status {};
  if (fstat(STDIN_FILENO, &status) != 0 || S_ISCHR(status.st_mode)) return;
  const auto reads_it = [&](auto option) {
    return arguments.get(option) == "-" || arguments.get(option) == "/dev/stdin";
  };
  if (std::ranges::any_of(kInputOptions, reads_it)) return;
  print_message(
      fmt::format("taking {}, and not standard input; to read that, add -",
                  game.target ? "the target's opposite as the board" : "the all-on board"));
}

}  // namespace

void require_boards(const Game& game, double count, const Context& context, double more) {
  const Layout& layout = game.lights.layout();
  // The puzzle and each layout made from it have a copy.
  constexpr double kMasks = 6;
  count += (game.target ? 1 : 0) + (layout.has_holes() ? kMasks : 0);
  const double bytes = count * board_bytes(layout) + more;
  if (detail::fits_in_memory(context, bytes)) return;
  detail::require_memory(context, bytes, "holding the boards of " + describe(game.puzzle));
}

double bytes_to_write(const Layout& layout, Format format) {
  const auto cols = static_cast<double>(layout.cols());
  if (format == Format::png) return board_bytes(layout) + cols;
  return format == Format::pbm ? cols / 4 : 2 * cols;
}

OptionGroup case_options() {
  return play_options(
      {{"start", "BOARD", "in place of FILE, in the same forms; default: the target's opposite"},
       {"size", "SIZE", "as in 5, 5x7 or 4x4x4; default: each board's own"},
       {"key", "KEY", "the JSON key or CSV column that holds the boards"}});
}

Cases::Cases(const Arguments& arguments, const Context& context)
    : arguments_(arguments), context_(context), family_(arguments) {
  std::optional<std::string> path = arguments.operand();
  if (path && arguments.has("start"))
    throw InputError("--start cannot be combined with a file of boards");
  // "101" may be a board or a size, and either would be a guess.
  if (path && !path->empty() && !names_file(*path) &&
      path->find_first_not_of("0123456789x") == std::string::npos &&
      (!arguments.has("size") && !family_.is_fixed())) {
    throw InputError(fmt::format(
        "there is no file '{0}'; for that size, write --size {0}, and for that board --start {0}",
        *path));
  }
  std::optional<Shape> shape;
  if (arguments.has("size") || family_.is_fixed()) {
    fixed_ = with_target(family_.single(arguments.get("size"), context));
    shape = fixed_->lights.layout().shape();
  } else if (!path && !arguments.has("start")) {
    if (isatty(STDIN_FILENO) != 0)
      throw InputError("a board is missing: name a file, or give --size or --start");
    path = "-";
  }
  ReadOptions options = read_options(arguments, "start", shape);
  options.format = board_format_option(arguments);
  if (arguments.has("start")) {
    start_ = picture_option(arguments, "start", shape);
    if (!start_ && !fixed_) throw InputError("--start needs --size, unless it draws the board");
  } else if (!path) {
    note_unread_input(arguments, *fixed_);
  } else if (names_file(*path)) {
    reader_.emplace(Input::open(*path), options, context);
  } else {
    start_ = read_file_or_text(*path, options);
  }
}

std::shared_ptr<const Game> Cases::with_target(Game game) const {
  if (arguments_.get("target").value_or("off") != "off") require_boards(game, 2, context_);
  game.read_play(arguments_);
  return std::make_shared<const Game>(std::move(game));
}

std::shared_ptr<const Game> Cases::game_for(const Problem& problem) {
  if (problem.puzzle) {
    for (const std::string_view option :
         {"rule", "stencil", "topology", "mask", "preset", "graph", "matrix", "size"}) {
      if (arguments_.has(option))
        throw InputError(
            fmt::format("the file gives its own puzzle, so --{} does not apply", option));
    }
    if (problem.is_target && arguments_.has("target"))
      throw InputError("the file gives its own target, so --target does not apply");
    if (from_file_.first != problem.puzzle) {
      const Puzzle& puzzle = *problem.puzzle;
      from_file_ = {problem.puzzle,
                    with_target(puzzle.shape() ? Game(puzzle) : Game::numbered(puzzle, 0))};
    }
    return from_file_.second;
  }

  const Picture& picture = problem.picture;
  const auto has_its_holes = [&](const Game& game) {
    return game.puzzle.grid() != nullptr && game.puzzle.grid()->mask == picture.mask;
  };
  if (fixed_ && (!picture.mask || has_its_holes(*fixed_))) return fixed_;
  if (fixed_ && family_.is_fixed())
    throw InputError("the board's holes are not those of the puzzle");

  constexpr std::size_t kMostRemembered = 256;
  if (by_size_.size() > kMostRemembered) by_size_.clear();
  std::shared_ptr<const Game>& game = by_size_[{picture.cells.rows(), picture.cells.cols()}];
  if (!game || !has_its_holes(*game)) {
    const Shape shape = fixed_ ? fixed_->lights.layout().shape()
                               : Shape{picture.cells.rows(), picture.cells.cols()};
    game = with_target(Game(Puzzle(Grid{shape, family_.rule(), family_.topology(), picture.mask})));
  }
  return game;
}

std::shared_ptr<const Game> Cases::with_own_target(std::shared_ptr<const Game> game, Board target) {
  game->lights.layout().require_fit(target);
  if (target == game->target_board()) return game;
  if (arguments_.has("target")) throw InputError("the level's own target is not that of --target");
  if (retargeted_.first != game || retargeted_.second->target != target) {
    Game copy = *game;
    copy.target = std::move(target);
    retargeted_ = {std::move(game), std::make_shared<const Game>(std::move(copy))};
  }
  return retargeted_.second;
}

Case Cases::case_for(Problem problem) {
  std::shared_ptr<const Game> game = game_for(problem);
  if (problem.target) game = with_own_target(std::move(game), std::move(*problem.target));
  Board change = game->with_target(std::move(problem.picture.cells));
  return {++count_, std::move(game), std::move(change)};
}

std::optional<Case> Cases::next() {
  if (!reader_) {
    if (count_ > 0) return std::nullopt;
    if (!start_) return Case{++count_, fixed_, fixed_->change_from_start(arguments_, context_)};
    // Beside options that fix the puzzle, --start gives the lights alone.
    if (fixed_ && !arguments_.operand()) start_->picture.mask.reset(), start_->puzzle = nullptr;
    const auto take = [&](const std::string& /*text*/) { return case_for(std::move(*start_)); };
    return arguments_.has("start") ? arguments_.parse("start", take) : take({});
  }
  std::optional<Problem> problem = reader_->next();
  if (!problem && count_ == 0) throw InputError(reader_->input().name() + " holds no board");
  if (!problem) return std::nullopt;
  const std::size_t line = problem->picture.line;
  try {
    return case_for(std::move(*problem));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}{}: {}", reader_->input().name(),
                                 line > 0 ? fmt::format(", line {}", line) : "", error.what()));
  }
}

}  // namespace lightsout::cli

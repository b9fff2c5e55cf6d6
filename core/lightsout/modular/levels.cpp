#include <fmt/core.h>

#include <lightsout/modular/levels.hpp>
#include <lightsout/puzzle/detail/net.hpp>

namespace lightsout::modular {

Board start_in(const Game& game, Problem problem) {
  problem.board.require_fit(game.lights.layout(), game.modulus);
  if (!problem.target) return std::move(problem.board);
  Game own = game;
  own.target = std::move(problem.target);
  return game.start_for(own.change_from(problem.board));
}

LevelReader::LevelReader(Source source, const std::optional<std::string>& boards,
                         const Context& context)
    : source_(std::move(source)), context_(context) {
  const GameSpec& spec = source_.spec();
  const lightsout::Source& frames = source_.frames();
  if (boards && spec.start) throw InputError("--start cannot be combined with a file of boards");
  if (!frames.spec().sizes.empty() || frames.is_fixed())
    fixed_ = std::make_shared<const Game>(source_.single(context));
  ReadOptions options = frames.read_options(
      "start", fixed_ ? std::optional(fixed_->lights.layout().shape()) : std::nullopt);
  if (spec.input_format && !spec.graph)
    options.format =
        Settings::about("input-format", [&] { return board_format_named(*spec.input_format); });
  if (boards && names_file(*boards)) {
    reader_.emplace(Input::open(*boards), source_.modulus(), options, context);
  } else if (boards) {
    if (!(start_ = source_.picture(*boards, options))) Input::open(*boards);
  } else if (spec.start) {
    start_ = Settings::about("start", [&] { return source_.picture(*spec.start, options); });
    if (!start_ && !fixed_) throw InputError("--start needs --size, unless it draws the board");
  } else if (!fixed_) {
    throw InputError("a board is missing: name a file, or give --size or --start");
  }
}

LevelReader::LevelReader(Source source, Game game, const Context& context)
    : source_(std::move(source)),
      context_(context),
      fixed_(std::make_shared<const Game>(std::move(game))) {}

std::shared_ptr<const Game> LevelReader::game_for(const Problem& problem) {
  const lightsout::Source& frames = source_.frames();
  const auto has_its_holes = [&](const Game& game) {
    const Grid* grid = game.puzzle.frame().grid();
    return grid != nullptr && grid->mask == problem.mask;
  };
  if (fixed_ && (!problem.mask || has_its_holes(*fixed_))) return fixed_;
  const Figure figure = frames.figure();
  if (fixed_ && is_polygon(figure))
    problem.board.require_fit(fixed_->lights.layout(), fixed_->modulus);
  if (fixed_ && (frames.is_fixed() || source_.spec().preset || is_polygon(figure)))
    throw InputError("the board's holes are not those of the puzzle");

  constexpr std::size_t kMostRemembered = 256;
  if (by_size_.size() > kMostRemembered) by_size_.clear();
  const Shape drawn{problem.board.rows(), problem.board.cols()};
  std::shared_ptr<const Game>& game = by_size_[{drawn.rows, drawn.cols}];
  if (game && (is_polygon(figure) || has_its_holes(*game))) return game;
  lightsout::Puzzle frame =
      is_polygon(figure)
          ? lightsout::Puzzle::polygon(figure, lightsout::detail::polygon_side(figure, drawn.rows))
          : lightsout::Puzzle(Grid{fixed_ ? fixed_->lights.layout().shape() : drawn, frames.rule(),
                                   frames.topology(), problem.mask});
  return game = std::make_shared<const Game>(
             source_.game_of(lightsout::Game(std::move(frame)), context_));
}

Level LevelReader::level_for(Problem problem) {
  const std::shared_ptr<const Game> game = game_for(problem);
  if (problem.target && source_.spec().target && problem.target != game->target)
    throw InputError("the level's own target is not that of --target");
  Board start = start_in(*game, std::move(problem));
  return {++count_, game, std::move(start)};
}

std::optional<Level> LevelReader::next() {
  if (!reader_) {
    if (count_ > 0) return std::nullopt;
    if (!start_) return Level{++count_, fixed_, source_.start_of(*fixed_, context_)};
    const auto take = [&] { return level_for(std::move(*start_)); };
    return source_.spec().start ? Settings::about("start", take) : take();
  }
  std::optional<Problem> problem = reader_->next();
  if (!problem && count_ == 0) throw InputError(reader_->input().name() + " holds no board");
  if (!problem) return std::nullopt;
  const std::size_t line = problem->line;
  try {
    return level_for(std::move(*problem));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}, line {}: {}", reader_->input().name(), line, error.what()));
  }
}

}  // namespace lightsout::modular

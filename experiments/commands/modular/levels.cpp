// The commands that take boards mod K: solve and verify.
#include <fmt/core.h>

#include "experiments/commands/modular/modular.hpp"

namespace lightsout::cli {
namespace {

modular::LevelReader open_levels_mod_k(const Arguments& arguments, const Context& context) {
  modular::Source source(spec_of(arguments, arguments.get("size")));
  const bool is_fixed =
      arguments.has("size") || arguments.has("preset") || source.frames().is_fixed();
  const std::optional<std::string> boards = boards_to_read(arguments, is_fixed);
  return modular::LevelReader(std::move(source), boards, context);
}

Status solve_all(modular::LevelReader levels, const Arguments& arguments, const RunOptions& run) {
  const auto [method, check] = question_options(arguments);
  const modular::SolveOptions options{method, check, arguments.has("minimal"), arguments.has("all"),
                                      arguments.integer("limit", 1, 1'000'000'000)};
  Output output(run);
  ColourSolutions printer(arguments, output, levels.source().modulus());
  return modular::solve_levels(levels, options, std::bind_front(&ColourSolutions::write, &printer),
                               output, run);
}

// The claim for each board in turn. One that is written inline stands for every board.
class ColourClaims {
 public:
  ColourClaims(const Arguments& arguments, Context context)
      : context_(std::move(context)),
        option_(claim_option(arguments)),
        value_(*arguments.get(option_)) {}

  Verdict judge(const modular::Level& level, const modular::LevelReader& levels) {
    const modular::Game& game = *level.game;
    modular::Claim claim;
    if (option_ == "sequence") {
      if (!sequence_) sequence_ = names_file(value_) ? read_sequence(Input::open(value_)) : value_;
      claim.sequence = Settings::about(option_, [&] { return game.buttons.find_all(*sequence_); });
      return modular::verify(game, level.start, claim);
    }
    const Labels& labels = option_ == "witness" ? game.lights : game.buttons;
    modular::Problem given = option_ == "answers" || names_file(value_)
                                 ? next_in_file(level, levels, labels.layout())
                                 : modular::Problem{levels.source().board(option_, value_, labels)};
    if (given.unsolvable && given.board.rows() == 0)
      return {false, "the table calls the board unsolvable, and has no witness to check"};
    if (option_ == "answers") claim = std::move(given.rest);
    if (given.board.rows() > 0) {
      (option_ == "witness" || given.unsolvable ? claim.witness : claim.solution) =
          std::move(given.board);
    }
    return modular::verify(game, level.start, claim);
  }

  void require_end() {
    if (file_ && file_->next()) fail("holds more than there are boards");
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("--{}: {} {}", option_, value_, cause));
  }

  modular::Problem next_in_file(const modular::Level& level, const modular::LevelReader& levels,
                                const Layout& layout) {
    if (!file_) {
      const bool has_one_size = levels.fixed_game() != nullptr || !levels.has_file();
      ReadOptions options = levels.source().frames().read_options(
          "solution", has_one_size ? std::optional(layout.shape()) : std::nullopt);
      options.keep_unsolvable = true;
      file_.emplace(Input::open(value_), level.game->modulus, options, context_);
    }
    std::optional<modular::Problem> next = file_->next();
    if (!next || (option_ == "answers" && next->number.value_or(level.number) != level.number))
      fail(fmt::format("has nothing for board {}", level.number));
    return std::move(*next);
  }

  Context context_;
  std::string_view option_;
  std::string value_;
  std::optional<modular::BoardReader> file_;
  std::optional<std::string> sequence_;
};

}  // namespace

Status solve_mod_k(const Arguments& arguments) {
  arguments.forbid_with("top-row", {"all"});
  arguments.forbid_with("numbered", {"all"});
  if (arguments.has("limit") && !arguments.has("all")) throw InputError("--limit needs --all");
  const GameSpec spec = spec_of(arguments, arguments.get("size"));
  const bool needs_one_puzzle = arguments.operand() || arguments.has("all") ||
                                arguments.has("top-row") || arguments.has("key");
  if (arguments.has("echo") && (needs_one_puzzle || !spec.graph))
    throw InputError("mod K, --echo is for a table of graphs");
  if (!needs_one_puzzle && may_be_many(arguments, spec)) {
    refuse_waiting_board(arguments);
    return sweep_unless_single(arguments, arguments.get("size"), [&](const Game& frame, auto& run) {
      const modular::Source source(spec);
      return solve_all({source, source.game_of(frame, run.context), run.context}, arguments, run);
    });
  }
  if (asks_for_rows(arguments))
    throw InputError(
        "the options for rows, --shard and --resume are for a table of sizes or graphs");
  const RunOptions run = run_options(arguments);
  return solve_all(open_levels_mod_k(arguments, run.context), arguments, run);
}

Status verify_mod_k(const Arguments& arguments) {
  const RunOptions run = run_options(arguments);
  ColourClaims claims(arguments, run.context);
  modular::LevelReader levels = open_levels_mod_k(arguments, run.context);
  return write_verdicts(arguments, run, [&]() -> std::optional<Verdict> {
    const std::optional<modular::Level> level = levels.next();
    if (!level) return claims.require_end(), std::nullopt;
    return claims.judge(*level, levels);
  });
}

}  // namespace lightsout::cli

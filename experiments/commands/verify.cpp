#include <fmt/core.h>

#include "experiments/commands/commands.hpp"

namespace lightsout::cli {
namespace {

// The claim for each board in turn. One that is written inline stands for every board.
class Claims {
 public:
  Claims(const Arguments& arguments, Context context)
      : context_(std::move(context)),
        option_(claim_option(arguments)),
        value_(*arguments.get(option_)) {
    if (option_ == "answers") answers_.emplace(open());
  }

  Verdict judge(const Level& level, const LevelReader& levels) {
    const Game& game = *level.game;
    if (answers_) return judge_answer(level);
    if (option_ == "sequence") {
      if (!sequence_) sequence_ = names_file(value_) ? read_sequence(open()) : value_;
      return verify(game, level.start, {.sequence = Settings::about(option_, [&] {
                                          return game.buttons.find_all(*sequence_);
                                        })});
    }
    if (option_ == "solution" && game.only != Restriction::any)
      throw InputError("under a press restriction order matters: give --sequence, or --only any");
    const Labels& labels = option_ == "witness" ? game.lights : game.buttons;
    Problem given = names_file(value_) ? next_picture(level, levels, labels.layout())
                                       : Problem{{levels.source().board(option_, value_, labels)}};
    if (given.unsolvable && given.picture.cells.rows() == 0)
      return {false, "the table calls the board unsolvable, and has no witness to check"};
    Claim claim;
    (option_ == "witness" || given.unsolvable ? claim.witness : claim.solution) =
        std::move(given.picture.cells);
    return verify(game, level.start, claim);
  }

  void require_end() {
    if ((answers_ && answers_->next()) || (pictures_ && pictures_->next()))
      fail("holds more than there are boards");
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("--{}: {} {}", option_, value_, cause));
  }

  Input open() const {
    Input input = Input::open(value_);
    input.limit_memory(context_.memory);
    return input;
  }

  Problem next_picture(const Level& level, const LevelReader& levels, const Layout& layout) {
    if (!pictures_) {
      const bool has_one_size = levels.fixed_game() != nullptr || !levels.has_file();
      ReadOptions options = levels.source().read_options(
          option_, has_one_size ? std::optional(layout.shape()) : std::nullopt);
      options.keep_unsolvable = true;
      pictures_.emplace(Input::open(value_), options, context_);
    }
    std::optional<Problem> next = pictures_->next();
    if (!next) fail(fmt::format("has nothing for board {}", level.number));
    return std::move(*next);
  }

  Verdict judge_answer(const Level& level) {
    std::optional<StatedAnswer> answer = answers_->next();
    if (!answer || answer->number.value_or(level.number) != level.number)
      fail(fmt::format("has nothing for board {}", level.number));
    if (!answer->solvable && answer->board.rows() == 0)
      return {false, "the answer rests on a search, and has no witness to check"};
    return verify(*level.game, level.start, std::move(*answer).claim(level.game->buttons));
  }

  Context context_;
  std::string_view option_;
  std::string value_;
  std::optional<AnswerReader> answers_;
  std::optional<ProblemReader> pictures_;
  std::optional<std::string> sequence_;
};

Status run_verify(const Arguments& arguments) {
  const RunOptions run = run_options(arguments);
  Claims claims(arguments, run.context);
  LevelReader levels = open_levels(arguments, run.context);
  // The start, the claim and its effect; and for an answer, its sequence as a set too.
  const double boards = arguments.has("answers") ? 4 : 3;
  if (levels.fixed_game() != nullptr) levels.fixed_game()->require_room(boards, run.context);
  return write_verdicts(arguments, run, [&]() -> std::optional<Verdict> {
    const std::optional<Level> level = levels.next();
    if (!level) return claims.require_end(), std::nullopt;
    level->game->require_room(boards, run.context);
    return claims.judge(*level, levels);
  });
}

}  // namespace

std::string_view claim_option(const Arguments& arguments) {
  std::string_view given;
  for (const std::string_view option : {"solution", "sequence", "witness", "answers"}) {
    if (!arguments.has(option)) continue;
    if (!given.empty()) arguments.forbid_with(given, {option});
    given = option;
  }
  if (given.empty())
    throw InputError("verify needs --solution, --sequence, --witness or --answers");
  return given;
}

Status write_verdicts(const Arguments& arguments, const RunOptions& run,
                      const std::function<std::optional<Verdict>()>& next) {
  const TableWriter table(choose_format(arguments, {Format::text, Format::csv, Format::json}),
                          {"board", "accepted", "reason"});
  Output output(run);
  output.begin_list(table.format());
  if (table.format() == Format::csv) output.set_header(table.header());
  Status status = Status::done;
  output.fill([&] {
    for (std::uint64_t number = 1; const std::optional<Verdict> verdict = next(); ++number) {
      const auto& [accepted, reason] = *verdict;
      TextBuffer line;
      if (table.format() == Format::text) {
        line.text =
            fmt::format("board {}: {}: {}\n", number, accepted ? "accepted" : "rejected", reason);
      } else {
        table.append(line, {number, accepted, reason});
      }
      output.write(line.text);
      if (!accepted) status = Status::answer_is_no;
    }
  });
  return status;
}

Command verify_command() {
  return {
      "verify",
      "[FILE]",
      "checks solutions and witnesses",
      "Replays presses, or checks a witness, for each board in FILE or the one that the options "
      "give.\n"
      "It shares no code with the solvers. It does not check that nothing is shorter or closer.",
      {{"What to check",
        {{"solution", "X", "the set of buttons: a file with a picture for each board, or inline"},
         {"sequence", "X", "the buttons in order, as in 'r1c1 r2c3' or 1-2-5; a file, or inline"},
         {"witness", "X", "lights that prove a board unsolvable; a file, or inline"},
         {"answers", "FILE", "what solve --format json wrote; all in it that can be replayed is"}}},
       level_options(),
       puzzle_options(),
       output_options("text (default), csv or json"),
       resource_options()},
      {"lightsout verify --size 3 --solution 101/010/101",
       "lightsout solve levels.txt --format json | lightsout verify levels.txt --answers -"},
      run_verify};
}

}  // namespace lightsout::cli

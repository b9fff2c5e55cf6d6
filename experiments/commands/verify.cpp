#include <algorithm>

#include <fmt/core.h>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/io/answer_reader.hpp>
#include <lightsout/io/sequence.hpp>
#include <lightsout/solve/verify.hpp>

#include "experiments/cli/resources.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/output/boards.hpp"
#include "experiments/solve/cases.hpp"

namespace lightsout::cli {
namespace {

struct Verdict {
  bool accepted;
  std::string reason;
};

std::string first_cell(const Board& board, const Labels& labels) {
  for (std::size_t row = 0;; ++row) {
    const auto words = board.row(row);
    if (std::ranges::any_of(words, std::identity()))
      return labels.name({row, detail::first_one(words)});
  }
}

Verdict judge_presses(const Case& given, const Board& presses, std::uint64_t count) {
  Board wrong = effect_of(given.game->puzzle, presses);
  wrong ^= given.change;
  if (wrong.count() == 0)
    return {true, "the target is reached in " + counted(count, "press", "presses")};
  return {false, fmt::format("{} wrong, the first at {}",
                             counted(wrong.count(), "light is left", "lights are left"),
                             first_cell(wrong, given.game->lights))};
}

Verdict judge_sequence(const Case& given, const std::vector<Labels::Place>& places) {
  const Game& game = *given.game;
  const Layout& layout = game.buttons.layout();
  Board presses(layout.rows(), layout.cols());
  for (std::size_t turn = 0; turn < places.size(); ++turn) {
    const auto [row, col] = places[turn];
    if (game.only != Restriction::any) {
      const bool lit = game.with_target(given.change).get(row, col) !=
                       effect_of(game.puzzle, presses).get(row, col);
      if (!may_press(game.only, turn, lit)) {
        return {false, fmt::format("press {} is illegal: button {} is {}", turn + 1,
                                   game.buttons.name(places[turn]),
                                   lit ? "lit (raised)" : "unlit (down)")};
      }
    }
    presses.flip(row, col);
  }
  return judge_presses(given, presses, places.size());
}

Verdict judge_witness(const Case& given, const Board& witness) {
  const Board odd = buttons_disturbing(given.game->puzzle, witness);
  if (odd.count() > 0) {
    return {false, fmt::format("button {} changes an odd number of the witness's lights",
                               first_cell(odd, given.game->buttons))};
  }
  if (!overlap_is_odd(given.change, witness))
    return {false, "an even number of the witness's lights must change"};
  return {true, "the witness proves that the board is unsolvable"};
}

// The claim for each board in turn. One that is written inline stands for every board.
class Claims {
 public:
  Claims(const Arguments& arguments, const Context& context)
      : arguments_(arguments), context_(context) {
    for (const std::string_view option : {"solution", "sequence", "witness", "answers"}) {
      if (!arguments.has(option)) continue;
      if (!option_.empty()) arguments.forbid_with(option_, {option});
      option_ = option;
      value_ = *arguments.get(option);
    }
    if (option_.empty())
      throw InputError("verify needs --solution, --sequence, --witness or --answers");
    if (option_ == "answers") answers_.emplace(open());
  }

  Verdict judge(const Case& given, bool has_one_size) {
    if (answers_) return judge_answer(given);
    if (option_ == "sequence") return judge_sequence(given, sequence_for(given.game->buttons));
    if (option_ == "solution" && given.game->only != Restriction::any)
      throw InputError("under a press restriction order matters: give --sequence, or --only any");
    const Labels& labels = option_ == "witness" ? given.game->lights : given.game->buttons;
    const Problem claim = names_file(value_) ? next_claim(given, labels.layout(), has_one_size)
                                             : Problem{{board_option(arguments_, option_, labels)}};
    const Board& board = claim.picture.cells;
    if (claim.unsolvable && board.rows() == 0)
      return {false, "the table calls the board unsolvable, and has no witness to check"};
    return option_ == "witness" || claim.unsolvable ? judge_witness(given, board)
                                                    : judge_presses(given, board, board.count());
  }

  void require_end() {
    if ((answers_ && answers_->next()) || (boards_ && boards_->next()))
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

  Problem next_claim(const Case& given, const Layout& layout, bool has_one_size) {
    if (!boards_) {
      ReadOptions options = read_options(
          arguments_, option_, has_one_size ? std::optional(layout.shape()) : std::nullopt);
      options.keep_unsolvable = true;
      boards_.emplace(Input::open(value_), options, context_);
    }
    std::optional<Problem> next = boards_->next();
    if (!next) fail(fmt::format("has nothing for board {}", given.number));
    return std::move(*next);
  }

  Verdict judge_answer(const Case& given) {
    const std::optional<StatedAnswer> answer = answers_->next();
    if (!answer || answer->number.value_or(given.number) != given.number)
      fail(fmt::format("has nothing for board {}", given.number));
    if (!answer->solvable && answer->board.rows() == 0)
      return {false, "the answer rests on a search, and has no witness to check"};
    if (!answer->solvable) return judge_witness(given, answer->board);
    if (!answer->sequence && given.game->only != Restriction::any)
      return {false, "the answer has no sequence, which the restriction needs"};
    const auto places = given.game->buttons.find_all(answer->sequence.value_or(""));
    const std::uint64_t count = answer->sequence ? places.size() : answer->board.count();
    if (answer->presses.value_or(count) == count) {
      const Verdict as_set = judge_presses(given, answer->board, count);
      return answer->sequence && as_set.accepted ? judge_sequence(given, places) : as_set;
    }
    return {false, fmt::format("the answer claims {} presses, and its solution has {}",
                               *answer->presses, count)};
  }

  std::vector<Labels::Place> sequence_for(const Labels& labels) {
    if (!sequence_) sequence_ = names_file(value_) ? read_sequence(open()) : value_;
    return *arguments_.parse(
        "sequence", [&](const std::string& /*text*/) { return labels.find_all(*sequence_); });
  }

  const Arguments& arguments_;
  Context context_;
  std::string_view option_;
  std::string value_;
  std::optional<AnswerReader> answers_;
  std::optional<ProblemReader> boards_;
  std::optional<std::string> sequence_;
};

ExitCode run(const Arguments& arguments) {
  const Resources resources(arguments);
  Claims claims(arguments, resources.context());
  Cases cases(arguments, resources.context());
  const Table table(choose_format(arguments, {Format::text, Format::csv, Format::json}),
                    {"board", "accepted", "reason"});
  Output output(arguments);
  if (table.format() == Format::csv) output.set_header(table.header());
  ExitCode code = ExitCode::done;
  // The change, the claim and its effect; and for an answer, its sequence as a set too.
  const double boards = arguments.has("answers") ? 4 : 3;
  if (cases.fixed_game() != nullptr)
    require_boards(*cases.fixed_game(), boards, resources.context());
  while (const std::optional<Case> given = cases.next()) {
    require_boards(*given->game, boards, resources.context());
    const auto [accepted, reason] =
        claims.judge(*given, cases.fixed_game() != nullptr || !cases.has_file());
    std::string line;
    if (table.format() == Format::text) {
      line = fmt::format("board {}: {}: {}\n", given->number, accepted ? "accepted" : "rejected",
                         reason);
    } else {
      table.row(line).number(given->number).truth(accepted).text(reason);
    }
    output.write(line);
    if (!accepted) code = ExitCode::answer_is_no;
  }
  claims.require_end();
  output.finish();
  return code;
}

}  // namespace

Command verify_command() {
  return {
      "verify",
      "[FILE]",
      "checks solutions and witnesses",
      "Replays presses, or checks a witness, for each board in FILE or the one that the options "
      "give.\n"
      "It shares no code with the solvers. It does not check that a solution is the shortest.",
      {{"What to check",
        {{"solution", "X", "the set of buttons: a file with a picture for each board, or inline"},
         {"sequence", "X", "the buttons in order, as in 'r1c1 r2c3' or 1-2-5; a file, or inline"},
         {"witness", "X", "lights that prove a board unsolvable; a file, or inline"},
         {"answers", "FILE", "what solve --format json wrote"}}},
       case_options(),
       puzzle_options(),
       {"Output", {kOutputOption, {"format", "NAME", "text (default), csv or json"}}},
       resource_options()},
      {"lightsout verify --size 3 --solution 101/010/101",
       "lightsout solve levels.txt --format json | lightsout verify levels.txt --answers -"},
      run};
}

}  // namespace lightsout::cli

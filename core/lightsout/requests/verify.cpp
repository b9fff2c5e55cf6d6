#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include <lightsout/base/wording.hpp>
#include <lightsout/io/answer_reader.hpp>
#include <lightsout/io/problem_reader.hpp>
#include <lightsout/io/sequence.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/requests/detail/job.hpp>

namespace lightsout::requests {
namespace {

// The claim for each board in turn. One that is written inline stands for every board.
class Claims {
 public:
  explicit Claims(const Request& request) : request_(request) {
    for (const std::string_view option : {"solution", "sequence", "witness", "answers"}) {
      if (request.has(option)) option_ = option, value_ = *request.get(option);
    }
    if (option_.empty())
      throw InputError(worded("verify needs `solution`, `sequence`, `witness` or `answers`"));
    if (value_ == "-" && request.get("boards") == "-")
      throw InputError(spelled(option_) +
                       " and the boards cannot both be on standard input; save one in a file");
    if (option_ == "answers") answers_.emplace(open(), request.modulus());
  }

  void judge(const std::shared_ptr<const Game>& shared, const Board& start, Reply& reply) {
    const Game& game = *shared;
    // The start, the claim and its effect; and for an answer, its sequence as a set too.
    game.require_room(answers_ ? 4 : 3, request_.run.context);
    const std::uint64_t number = reply.item().number;
    const auto [accepted, reason] =
        answers_ ? judge_answer(shared, start, number) : judge_given(game, start, number);
    if (!accepted) reply.note(Status::answer_is_no);
    if (!request_.draws) return reply.row({accepted, reason});
    reply.out().text += fmt::format("{}: {}: {}\n", reply.sink().name_of(reply.item()),
                                    accepted ? "accepted" : "rejected", reason);
  }

  void require_end() {
    if ((answers_ && answers_->next()) || (pictures_ && pictures_->next()))
      fail("holds more than there are boards");
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{}: {} {}", spelled(option_), value_, cause));
  }

  Input open() const {
    Input input = Input::open(value_);
    input.limit_memory(request_.run.context.memory);
    return input;
  }

  Verdict judge_given(const Game& game, const Board& start, std::uint64_t number) {
    if (option_ == "sequence") {
      if (!sequence_) sequence_ = names_file(value_) ? read_sequence(open()) : value_;
      return verify(game, start, {.sequence = Settings::about(option_, [&] {
                                    return game.buttons.find_all(*sequence_);
                                  })});
    }
    if (option_ == "solution" && game.only != Restriction::any)
      throw InputError(
          worded("under a press restriction order matters: give `sequence`, or `only any`"));
    const Labels& labels = option_ == "witness" ? game.lights : game.buttons;
    Problem given = names_file(value_)
                        ? next_picture(number, labels.layout(), game.modulus)
                        : Problem{{request_.source.board(option_, value_, labels, game.modulus)}};
    if (given.unsolvable && given.picture.cells.rows() == 0)
      return {false, "the table calls the board unsolvable, and has no witness to check"};
    Claim claim;
    (option_ == "witness" || given.unsolvable ? claim.witness : claim.solution) =
        std::move(given.picture.cells);
    return verify(game, start, claim);
  }

  Problem next_picture(std::uint64_t number, const Layout& layout, Residue modulus) {
    if (!pictures_) {
      const Source& source = request_.source;
      const bool has_one_size =
          source.spec().fixes_puzzle() || request_.has("sizes") || !request_.has("boards");
      ReadOptions options =
          source.read_options(option_, has_one_size ? std::optional(layout.shape()) : std::nullopt);
      options.keep_unsolvable = true;
      options.figure = layout.figure();
      options.modulus = modulus;
      pictures_.emplace(Input::open(value_), options, request_.run.context);
    }
    std::optional<Problem> next = pictures_->next();
    if (!next) fail(fmt::format("has nothing for board {}", number));
    return std::move(*next);
  }

  Verdict judge_answer(const std::shared_ptr<const Game>& game, const Board& start,
                       std::uint64_t number) {
    std::optional<StatedAnswer> answer = answers_->next(game);
    if (!answer || answer->number.value_or(number) != number)
      fail(fmt::format("has nothing for board {}", number));
    if (!answer->solvable && answer->board.rows() == 0)
      return {false,
              worded("the answer has no witness to check; in a table, solve's `witness` adds one")};
    return verify(*game, start, std::move(*answer).claim(game->buttons));
  }

  const Request& request_;
  std::string_view option_;
  std::string value_;
  std::optional<AnswerReader> answers_;
  std::optional<ProblemReader> pictures_;
  std::optional<std::string> sequence_;
};

Job verify_job(const Request& request) {
  const auto claims = std::make_shared<Claims>(request);
  Job job{{{"accepted", "reason"}}};
  job.is_serial = true;
  job.answer = [claims, &request](Item& item, const Context& context, Reply& reply) {
    const auto game = std::make_shared<const Game>(std::move(*item.game));
    claims->judge(game, request.start_of(*game, context), reply);
  };
  const bool by_levels = request.has("boards") || !request.has("graph");
  if (by_levels || request.draws) job.naming = Naming::board;
  job.make_work = [claims, by_levels, &request](const Job& whole, const Sink& sink) {
    const auto judge_levels = [claims, &sink, levels = by_levels ? open_levels(request) : nullptr](
                                  const Context& /*context*/, runs::Rows& rows) {
      while (const std::optional<Level> level = levels->next()) {
        const ItemName name{level->number};
        Reply reply(sink, name, rows);
        claims->judge(level->game, level->start, reply);
        rows.drain(levels->would_wait() ? 1 : 1 << 16);
      }
    };
    const auto end = [claims](const Context& /*context*/, runs::Rows& /*rows*/) {
      claims->require_end();
    };
    return Work{
        {by_levels ? runs::stage_of({judge_levels, 1, true}) : source_stage({whole, request, sink}),
         runs::stage_of({end, 0, true})}};
  };
  return job;
}

}  // namespace

Description describe_verify() {
  static const std::vector<Format> formats = formats_of({FormatKind::text, FormatKind::records});
  return {
      .name = "verify",
      .operand = "[FILE]",
      .summary = "checks solutions and witnesses",
      .details =
          "Replays presses, or checks a witness, for each board in FILE, for each graph, or for "
          "the one board\n"
          "that the options give. It shares no code with the solvers. It does not check that "
          "nothing is\n"
          "shorter or closer.",
      .groups = {{"What to check",
                  {Option{"solution", board("X"),
                          "the set of buttons: a file with a picture for each board, or inline"}
                       .excludes("sequence witness answers"),
                   Option{"sequence", file("X"),
                          "the buttons in order, as in 'r1c1 r2c3' or 1-2-5; a file, or inline"}
                       .excludes("witness answers"),
                   Option{"witness", board("X"),
                          "lights that prove a board unsolvable; a file, or inline"}
                       .excludes("answers"),
                   {"answers", file(),
                    "what solve wrote with `format json`; all in it that can be replayed is"}}},
                 level_options(),
                 puzzle_options(),
                 output_options(formats, "text"),
                 resource_options()},
      .examples =
          {"lightsout verify --size 3 --solution 101/010/101",
           "lightsout solve levels.txt --format json | lightsout verify levels.txt --answers -"},
      .job = verify_job,
      .view =
          [](const Settings& /*settings*/) {
            return std::optional(View{formats, false});
          },
      .has_default_start = true};
}

}  // namespace lightsout::requests

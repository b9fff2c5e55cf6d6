// The sweeps' questions mod K. The items come from the frames' source, and get the stencil, the
// modulus and the target here.
#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <lightsout/base/detail/random.hpp>
#include <lightsout/modular/board_writer.hpp>
#include <lightsout/modular/detail/counts.hpp>
#include <lightsout/modular/detail/flint.hpp>
#include <lightsout/modular/detail/nullity_finder.hpp>
#include <lightsout/modular/detail/system.hpp>
#include <lightsout/modular/determinant.hpp>
#include <lightsout/modular/generator.hpp>
#include <lightsout/modular/source.hpp>
#include <lightsout/modular/states.hpp>
#include <lightsout/modular/sweeps.hpp>
#include <lightsout/runs/detail/sweeps/question.hpp>

namespace lightsout::modular {

namespace {

using runs::Item;
using runs::Reply;

using Sides = std::array<std::uint64_t, 3>;

Sides sides_of(const Shape& shape) { return {shape.rows, shape.cols, shape.layers}; }

// Up to `count` different sizes.
std::set<Sides> draw_sample(const std::vector<SizeRange>& sizes, std::uint64_t count,
                            std::uint64_t seed) {
  std::uint64_t total = 0;
  for (const SizeRange& range : sizes) total += std::min(range.count(), kMaxSide - total);
  lightsout::detail::Random random(seed, 0);
  std::set<std::uint64_t> indices;
  // Floyd's method.
  for (std::uint64_t last = total - std::min(count, total); last < total; ++last) {
    if (!indices.insert(random.below(last + 1)).second) indices.insert(last);
  }
  std::set<Sides> sample;
  for (std::uint64_t index : indices) {
    auto range = sizes.begin();
    for (; index >= range->count(); ++range) index -= range->count();
    sample.insert(sides_of(range->at(index)));
  }
  return sample;
}

class Asker {
 public:
  Asker(const GameSpec& spec, const runs::SweepSetting& setting, const runs::UseStages& use)
      : source_(spec, setting.source), setting_(setting), use_(use), finder_(source_.modulus()) {
    if (spec.matrix) matrix_ = source_.single(setting.run.context);
  }

  Status operator()(const NullityQuestion& asked) {
    using Keep = NullityQuestion::Keep;
    if (setting_.options.check && asked.sample > 0)
      throw InputError("--check cannot be combined with --check-sample");
    if (asked.sample > 0 && !source_.frames().has_sizes())
      throw InputError(
          "--check-sample takes sizes, and cannot be combined with a graph or a matrix");
    const std::set<Sides> sample =
        asked.sample > 0 ? draw_sample(source_.frames().sizes(), asked.sample, asked.seed)
                         : std::set<Sides>();
    const auto options_for = [&](const Shape& shape) {
      return Options{setting_.options.method,
                     setting_.options.check || sample.contains(sides_of(shape))};
    };
    const auto plan = [&](const Puzzle& puzzle) {
      if (asked.keep == Keep::primitive && !is_plain_square(puzzle))
        throw InputError("mod K, --primitive takes squares under the plus rule, on a grid");
      return finder_.plan(puzzle, setting_.options, setting_.run.context);
    };
    std::atomic<std::uint64_t> sampled = 0;
    const bool is_prime = finder_.ring().is_prime();
    const auto answer = [&](Item& item, const Context& context) {
      const Options options = options_for(item.shape);
      const Nullity found = finder_.find(puzzle_of(item), options, context);
      if (options.check && !setting_.options.check) ++sampled;
      if ((asked.keep != Keep::all && found.generators == 0) ||
          (asked.keep == Keep::primitive && has_singular_divisor(item.shape.rows, context)))
        return Reply{};
      return is_prime ? Reply{{found.generators}}
                      : Reply{{found.generators, Count{found.count_text()}}};
    };
    runs::Columns columns{{"nullity"}, 0};
    if (!is_prime) columns.names.emplace_back("quiet_patterns");
    const Status status = ask(columns, "finding the nullity of", plan, answer, false);
    if (sampled > 0 && setting_.run.context.announce)
      setting_.run.context.announce(
          fmt::format("a second method agrees on {} sampled sizes", sampled.load()));
    return status;
  }

  Status operator()(const DeterminantQuestion& /*asked*/) {
    const auto plan = [&](const Puzzle& puzzle) {
      return plan_determinant(puzzle, setting_.options, setting_.run.context);
    };
    const auto answer = [&](Item& item, const Context& context) {
      return Reply{
          {Count{determinant(puzzle_of(item), source_.spec().modulus, setting_.options, context)}}};
    };
    return ask({{"determinant"}, 0}, "finding the determinant of", plan, answer, false);
  }

  Status operator()(const UnreachableQuestion& /*asked*/) {
    const auto plan = [&](const Puzzle& puzzle) {
      return finder_.plan(puzzle, setting_.options, setting_.run.context);
    };
    const auto answer = [&](Item& item, const Context& context) {
      const Puzzle puzzle = puzzle_of(item);
      const auto [states, unreachable] =
          state_counts(puzzle, finder_.ring(), finder_.find(puzzle, setting_.options, context));
      return Reply{{states, unreachable}};
    };
    return ask({{"states", "unreachable"}, 1}, "counting the states of", plan, answer, false);
  }

  Status operator()(const MinimalQuestion& asked) {
    if (setting_.format == Format::bfile && asked.top_row)
      throw InputError("--top-row does not fit the two columns of a b-file");
    runs::Columns columns{{"nullity", "presses", "lower_bound", "proven"}, 1};
    if (asked.top_row) columns.names.emplace_back("top_row");
    return ask_of_games(columns, "solving", [&](const Game& game, const Context& context) {
      if (asked.top_row) require_top_row(game);
      const Solution solution = solve(game, true, asked.seed, context);
      if (!solution.solvable())
        return Reply{{solution.nullity}, Status::answer_is_no, " is unsolvable"};
      Reply reply{{solution.nullity, solution.presses, solution.lower_bound, solution.proven()}};
      if (asked.top_row)
        reply.values.emplace_back(top_row_text(solution.solutions[0], game.modulus));
      return solution.proven() ? reply : as_bound(reply, describe_bounds(solution));
    });
  }

  Status operator()(const SolveQuestion& asked) {
    const bool minimal = asked.minimal || runs::goes_by_presses(setting_);
    const auto answer = [&](const Game& game, const Context& context) {
      const Solution solution = solve(game, minimal, 1, context);
      if (!solution.solvable()) return Reply{{false}, Status::answer_is_no};
      const Reply reply{{true, solution.presses, solution.proven(),
                         to_text(game.buttons.layout(), solution.solutions[0], game.modulus)}};
      return solution.proven() || !minimal ? reply : as_bound(reply, describe_bounds(solution));
    };
    return ask_of_games({{"solvable", "presses", "proven", "solution"}, 1}, "solving", answer);
  }

  Status operator()(const WorstQuestion& asked) {
    if (setting_.format == Format::bfile && asked.board)
      throw InputError("--board does not fit the two columns of a b-file");
    runs::Columns columns{{"nullity", "presses", "upper_bound", "proven"}, 1};
    if (asked.board) columns.names.emplace_back("start");
    return ask_of_games(
        columns, "finding the worst case of", [&](const Game& game, const Context& context) {
          const WorstCase worst = worst_case(game, asked.effort, setting_.options, context);
          Reply reply{{worst.nullity, worst.presses, worst.upper_bound, worst.proven()}};
          if (asked.board)
            reply.values.emplace_back(to_text(game.lights.layout(), worst.start, game.modulus));
          return worst.proven()
                     ? reply
                     : as_bound(reply,
                                fmt::format("the worst case is not proven; it lies from {} to {}",
                                            worst.presses, worst.upper_bound));
        });
  }

  Status operator()(const DepthsQuestion& /*asked*/) {
    return ask_of_games(
        {{"presses", "states"}, 1, true}, "searching",
        [&](const Game& game, const Context& context) {
          Reply reply;
          for (std::uint64_t presses = 0;
               const Count& states : depths(game, 0, setting_.options, context).states)
            reply.add_row({presses++, states});
          return reply;
        });
  }

  Status operator()(const KernelQuestion& /*asked*/) {
    const auto answer = [&](const Game& game, const Context& context) {
      Reply reply;
      for (std::uint64_t number = 0; const Board& pattern : quiet_patterns(
                                         game.puzzle, game.modulus, setting_.options, context))
        reply.add_row(
            {++number, pattern.sum(), to_text(game.buttons.layout(), pattern, game.modulus)});
      return reply;
    };
    return ask_of_games({{"pattern", "presses", "buttons"}, 1, true},
                        "finding the quiet patterns of", answer);
  }

  // `require_options_fit` has refused it.
  Status operator()(const ReachQuestion& /*asked*/) {
    throw std::logic_error("reach was asked mod K");
  }

 private:
  static Reply as_bound(Reply reply, const std::string& bounds) {
    reply.status = Status::limit;
    reply.message = ": " + bounds;
    return reply;
  }

  static bool is_plain_square(const Puzzle& puzzle) {
    const Grid* grid = puzzle.frame().grid();
    return grid != nullptr && grid->rule.kind() == Rule::Kind::plus && !grid->mask &&
           grid->topology == Topology::grid &&
           grid->shape == Shape{grid->shape.rows, grid->shape.rows};
  }

  // A square's quiet patterns tile every square whose period, the side plus 1, is a multiple.
  bool has_singular_divisor(std::uint64_t side, const Context& context) {
    return std::ranges::any_of(factorize(side + 1), [&](const auto& factor) {
      const std::uint64_t smaller = (side + 1) / factor.first - 1;
      return smaller > 0 && finder_.find(Puzzle(lightsout::Puzzle(Grid{{smaller, smaller}})),
                                         {setting_.options.method}, context)
                                    .generators > 0;
    });
  }

  Puzzle puzzle_of(Item& item) const {
    return matrix_ ? matrix_->puzzle : source_.puzzle_of(std::move(item.puzzle));
  }

  Solution solve(const Game& game, bool minimal, std::uint64_t seed, const Context& context) const {
    const GameSolver solver(game, {setting_.options.method, setting_.options.check, minimal},
                            context);
    return solver.solve(source_.spec().start == "random" ? Generator(game, {seed}, context).draw(0)
                                                         : source_.start_of(game, context),
                        context);
  }

  Status ask_of_games(runs::Columns columns, std::string_view work,
                      const std::function<Reply(const Game&, const Context&)>& answer) {
    const auto plan = [&](const Puzzle& puzzle) {
      const Ring& ring = finder_.ring();
      Plan planned =
          plan_elimination(puzzle, ring, eliminating_method(setting_.options.method, ring));
      require_within_limits({planned.method, 0, planned.bytes}, puzzle, ring, setting_.run.context);
      // Nothing foretells a search's time, so a grid that is not tiny gets a task of its own.
      if (puzzle.frame().grid() != nullptr && puzzle.buttons() > 16) planned.seconds += 1e-3;
      return planned;
    };
    const auto answer_item = [&](Item& item, const Context& context) {
      return answer(matrix_ ? *matrix_ : source_.game_of(std::move(*item.game), context), context);
    };
    return ask(std::move(columns), work, plan, answer_item, true);
  }

  Status ask(runs::Columns columns, std::string_view work,
             const std::function<Plan(const Puzzle&)>& plan,
             decltype(runs::Question::answer) answer, bool needs_game) {
    const auto plan_frame = [&](const lightsout::Puzzle& frame) {
      return plan(matrix_ ? matrix_->puzzle : source_.puzzle_of(frame));
    };
    runs::Question question{std::move(columns), work, plan_frame, std::move(answer), needs_game};
    question.large_graph = 1024;
    if (!matrix_) return runs::ask_of_source(std::move(question), setting_, use_);
    // The frames' source would read the matrix again, and mod 2.
    const runs::RowWriter table(setting_, {}, question.columns);
    const runs::ItemJob job{std::move(question), setting_, table};
    const auto answer_the_one = [&](const Context& context, runs::Rows& rows) {
      job.answer({1, {1, matrix_->puzzle.buttons()}, [&] { return matrix_->puzzle.frame(); }},
                 context, rows);
    };
    return use_({table.header(), table.columns(), {runs::stage_of({answer_the_one, 1, true})}});
  }

  Source source_;
  const runs::SweepSetting& setting_;
  const runs::UseStages& use_;
  NullityFinder finder_;
  std::optional<Game> matrix_;
};

Status ask(const Sweep& sweep, const runs::SweepSetting& setting, const runs::UseStages& use) {
  require_options_fit(sweep.question_name(), sweep.settings(), modulus_of(sweep.games));
  return std::visit(Asker(sweep.games, setting, use), sweep.question);
}

}  // namespace

const runs::ModularSweeps* sweeps() {
  static constexpr runs::ModularSweeps kSweeps{Source::frames_of, ask};
  return &kSweeps;
}

}  // namespace lightsout::modular

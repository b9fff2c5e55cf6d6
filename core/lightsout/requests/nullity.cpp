#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <lightsout/base/wording.hpp>
#include <lightsout/questions/detail/nullity_finder.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/requests/detail/nullity_stages.hpp>
#include <lightsout/requests/detail/size_order.hpp>

namespace lightsout::requests {
namespace {

ItemPlan plan_counting(const Puzzle& puzzle, const Request& request) {
  Plan plan = request.plan_nullity(puzzle);
  // A start is built for every size, which may take far longer than its nullity.
  const Shape shape = puzzle.shape().value_or(Shape{1, 1});
  plan.seconds +=
      std::min(1e-3, 1e-7 * static_cast<double>(shape.rows) * static_cast<double>(shape.cols));
  return plan;
}

// With more columns than the nullity.
void answer_at_length(Item& item, Keep keep, bool needs_classes, const Request& request,
                      const Context& context, Reply& reply) {
  const Puzzle& puzzle = item.puzzle;
  std::optional<SolutionCount> count;
  if (item.game && request.has("solutions")) {
    const Game& game = *item.game;
    const auto start = needs_classes || request.has("start")
                           ? std::optional(request.start_of(game, context))
                           : std::nullopt;
    count = needs_classes
                ? count_solutions(game, *start, request.options, context)
                : count_without_classes(game, start ? &*start : nullptr, request.options, context);
  }
  const std::optional<Nullity> found =
      count && request.finder.ring().is_prime()
          ? Nullity{count->nullity}
          : kept_nullity(Puzzle(puzzle), keep, request.options, request, context);
  if (!found || (found->generators == 0 && keep != Keep::all)) return;
  ValueList row{found->generators};
  if (!request.finder.ring().is_prime())
    row.emplace_back(detail::count_patterns(request.finder.ring(), *found));
  if (request.has("rank"))
    row.insert(row.end(), {std::uint64_t{puzzle.lights()}, std::uint64_t{puzzle.buttons()},
                           puzzle.buttons() - found->generators});
  if (count) row.insert(row.end(), {count->solutions, count->classes});
  reply.row(row);
}

// Stored tables of ranks have an item for each size, in one stage.
Work rank_stages(ItemJob job) {
  const Request& request = job.request;
  const std::vector<SizeRange> sizes = request.source.sizes();
  const SizeRange& range = sizes[0];
  if (sizes.size() > 1 || range.has_long_sides() || request.modulus() > 2 ||
      request.options.check || request.options.method != Method::automatic ||
      !fits(Method::sieve,
            request.source.puzzle_at({range.rows.last, range.cols.last, range.layers.last})) ||
      !is_sieved_whole(range, request.source.topology()) ||
      range.rows.last > kMaxSide / range.cols.last)
    return {{size_stage(sizes, std::move(job))}};
  const auto sieved =
      std::make_shared<SievedRange>(range, request.source.topology(), keep_of(request));
  runs::Stage stage = sieved->rows(job.sink, true);
  stage.prepare = sieved->build(request.run);
  // The last step keeps the range alive.
  return {{stage}, {}, [sieved] {}};
}

Job nullity_job(const Request& request) {
  const Keep keep = keep_of(request);
  const bool has_sizes = request.source.has_sizes();
  if (!has_sizes && (keep == Keep::primitive || request.has("check-sample")))
    throw InputError(
        worded("`primitive` and `check-sample` take sizes, and cannot be combined with a graph or "
               "a matrix"));
  Job job{{{"nullity"}}, "finding the nullity of"};
  std::vector<std::string_view>& names = job.columns.names;
  const bool counts = job.needs_game = request.has("solutions");
  if (!request.finder.ring().is_prime()) names.emplace_back("quiet_patterns");
  if (request.has("rank"))
    job.columns.for_bfile = names.size() + 2,
    names.insert(names.end(), {"lights", "buttons", "rank"});
  if (counts)
    job.columns.for_bfile = names.size(), names.insert(names.end(), {"solutions", "classes"});
  job.plan = [&request, counts](const Puzzle& puzzle) {
    return counts ? plan_counting(puzzle, request) : request.plan_nullity(puzzle);
  };
  job.answer = [&request, keep, is_short = names.size() == 1,
                needs_classes = request.uses("classes", false)](Item& item, const Context& context,
                                                                Reply& reply) {
    if (!is_short) return answer_at_length(item, keep, needs_classes, request, context, reply);
    if (const auto found =
            kept_nullity(std::move(item.puzzle), keep, request.options, request, context))
      reply.numbers({found->generators});
  };
  if (takes_plain_graphs(request) && names.size() == 1) {
    job.answer_in_words = [keep](const detail::WordPuzzle& puzzle, Reply& reply) {
      if (puzzle.nullity() > 0 || keep == Keep::all) reply.numbers({puzzle.nullity()});
      return true;
    };
  }
  if (has_sizes && !counts) {
    job.make_work = [&request](const Job& whole, const Sink& sink) {
      return request.has("rank") ? rank_stages({whole, request, sink})
                                 : nullity_stages({whole, request, sink});
    };
  }
  return job;
}

}  // namespace

Description describe_nullity() {
  return {
      .name = "nullity",
      .operand = "SIZES",
      .summary = "how many independent sets of presses change nothing",
      .details =
          "Writes the nullity of each size or graph. 2^nullity sets of presses change no light, "
          "and one\n"
          "board in 2^nullity can be solved.\n"
          "SIZES is as in 5, 5x7 (rows x columns), 4x4x4, 1..100, 1..50x1..50, 5x1..1000 or "
          "5,9x3.\n"
          "A number may be written 1e6, 2^20-1 or 10^18. A range may have a step, as in 1..99:2, "
          "or be\n"
          "'n x (n+1) for n = 1..50' or '1..50x1..50 by antidiagonals'. One side of a rectangle\n"
          "may have up to 1,000 digits.",
      .groups =
          {puzzle_options(),
           {"Counting solutions",
            {Option{"solutions", flag(),
                    "add how many solutions a board has, and how many up to its symmetries",
                    Aspect::columns}
                 .excludes("primitive check-sample"),
             Option{"start", board(), "that board: on (default), off, or cells as in lit:r1c1,r2c3"}
                 .needs("solutions"),
             target_option().needs("solutions")}},
           {"Method",
            {method_option(false),
             check_option().excludes("check-sample"),
             {"check-sample", number("N", 1, 10'000'000),
              "do that for N of the sizes; in a sieved table, half of them singular",
              Aspect::effort},
             seed_option("for the sample")}},
           table_output_options(
               {{"singular", flag(), "keep only the rows with nullity above 0", Aspect::rows},
                {"primitive", flag(),
                 "keep only the singular squares whose period (n+1 on a grid, n on a torus) has no "
                 "singular proper divisor",
                 Aspect::rows},
                Option{"rank", flag(), "add the columns lights, buttons and rank", Aspect::columns}
                    .excludes("primitive check-sample")}),
           row_options(),
           long_run_options(),
           resource_options()},
      .examples = {"lightsout nullity 1..1000 -o table.csv",
                   "lightsout nullity 1..200 --rule knight --topology torus --format bfile",
                   "lightsout nullity 1..1e6 --primitive --check-sample 20",
                   "lightsout nullity 1..1e8 --singular -o singular.csv --resume  # long",
                   "lightsout nullity 10^18,199x10^41",
                   "lightsout nullity 1..79 --solutions --column classes",
                   "nauty-geng 9 | lightsout nullity --graph - --tally nullity"},
      .job = nullity_job,
      .settle =
          [](Settings& settings) {
            if (settings.has("primitive")) settings.values.erase("singular");
          },
      .uses_ranks = true};
}

}  // namespace lightsout::requests

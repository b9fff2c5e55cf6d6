#include <bit>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <lightsout/base/wording.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/io/matrix_reader.hpp>
#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/questions/detail/prepared_game.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/requests/detail/job.hpp>
#include <lightsout/requests/detail/size_order.hpp>
#include <lightsout/solve/hand_method.hpp>

namespace lightsout::requests {
namespace {

ItemPlan plan_minimal(const Puzzle& puzzle, Search search, const Request& request) {
  if (request.modulus() > 2) return request.plan_solving(puzzle);
  if (request.has("top-row") && !can_chase_by_hand(puzzle))
    throw InputError(worded("`top-row` needs a puzzle that can be chased from its top row"));
  const auto cells = static_cast<double>(puzzle.buttons());
  Plan plan = plan_nullity(puzzle, solving_method(puzzle, request.options.method));
  plan.bytes += cells / 4;
  require_feasible(puzzle, plan, request.run.context);
  const double seconds = puzzle.grid() != nullptr ? nominal_search_seconds(puzzle, search) : 0;
  const GameSpec& spec = request.source.spec();
  const bool changes_all =
      !spec.start || (spec.start == "on" && spec.target.value_or("off") == "off");
  const bool is_settled =
      changes_all && search == Search::automatic && fits(Method::formula, puzzle);
  plan.seconds += 1e-8 * cells + (is_settled ? 0 : seconds);
  plan.threaded = true;
  // A shard leaves off after its part of one search, so it cannot share a search and its check.
  return {plan, seconds > kSharedSearchSeconds && !(request.options.check && request.run.shard)};
}

void note_unsolvable(Reply& reply, const Value& first) {
  reply.note(Status::answer_is_no, " is unsolvable");
  reply.row({first});
}

void count_minimal(const Game& game, const SearchOptions& search, const Request& request,
                   Context context, Reply& reply) {
  // A long list of solutions is too much to store with each piece.
  if (request.has("count") || request.options.check) context.checkpoint = nullptr;
  const bool of_patterns = request.has("quiet-patterns");
  const Board start = of_patterns ? game.target_board() : request.start_of(game, context);
  if (request.has("by-presses")) {
    const std::vector<std::uint64_t> counts =
        count_by_presses(game, start, request.options, context);
    if (counts.empty()) note_unsolvable(reply, {});
    for (std::uint64_t presses = 0; presses < counts.size(); ++presses) {
      // A b-file has no column for the presses, so it needs every number of them.
      if (counts[presses] > 0 || request.format == Format::bfile)
        reply.numbers({presses, counts[presses]});
    }
    return;
  }
  const bool counts = request.has("count");
  const CountOptions how{request.options.method, request.options.check, counts, search};
  reply.keep_best_on_stop(game, context);
  const ShortestCount found = of_patterns ? count_lightest_patterns(game, how, context)
                                          : count_shortest(game, start, how, context);
  if (!found.solvable) return note_unsolvable(reply, found.nullity);
  const bool is_counted = found.solutions > 0 || !found.example;
  reply.note(found.bounds(), "the fewest presses");
  if (counts && !is_counted && found.bounds().proven)
    reply.note(Status::limit, ": the search ended before it had counted the shortest");
  ValueList row{found.nullity, found.presses, found.lower_bound, found.bounds().proven};
  if (counts) row.resize(6);
  if (counts && is_counted) row[4] = found.solutions, row[5] = found.classes;
  if (request.has("solution") && found.example) row.emplace_back(as_presses(game, *found.example));
  reply.row(row);
}

void find_logical(const Game& game, const BitMatrix& stabilizers, SearchOptions search,
                  const Request& request, Context context, Reply& reply) {
  if (request.options.check) context.checkpoint = nullptr;
  reply.keep_best_on_stop(game, context);
  const BitMatrix checks = game.puzzle.matrix(context);
  const std::size_t stabilizer_rank = rank(stabilizers, context);
  const auto [dimension, found] = distance_of(checks, stabilizers, search, context);
  const Bounds bounds = found ? Bounds(found->lower_bound, found->weight) : Bounds();
  if (request.options.check && found && found->proven) {
    search.use_symmetry = !search.use_symmetry;
    const Minimum other = *distance_of(checks, stabilizers, search, context).lightest;
    if (multiply(checks, found->vectors[0]).any() || other.lower_bound > found->weight ||
        other.weight < found->weight)
      throw CheckError("a second search finds another distance for " + describe(game));
    if (!other.proven) reply.note(Status::limit, " was not checked");
  }
  reply.note(bounds, "the fewest presses");
  const Board pattern = found ? game.buttons.layout().to_board(found->vectors[0]) : Board();
  reply.row({dimension + stabilizer_rank, bounds.upper_bound, bounds.lower_bound, bounds.proven,
             dimension,
             found && request.has("solution") ? Value(as_presses(game, pattern)) : Value()});
}

void find_minimal(Game given, const SolveOptions& options, const Request& request,
                  const Context& context, Reply& reply) {
  const auto game = std::make_shared<const Game>(std::move(given));
  const bool has_top_row = request.has("top-row");
  if (has_top_row && !follows_from_top_row(*game))
    throw InputError(worded("`top-row` needs a puzzle that can be chased from its top row"));
  const detail::PreparedGame prepared(game, options, context);
  reply.keep_best_on_stop(*game, context);
  const Solution solution = prepared.solve(request.start_of(*game, context), context);
  if (solution.witness) return note_unsolvable(reply, solution.nullity);
  const Shortest& shortest = solution.shortest;
  reply.note(shortest.bounds(), "the fewest presses");
  const BoardView presses = as_presses(*game, shortest.solutions[0]);
  reply.row({solution.nullity, shortest.presses, shortest.lower_bound, shortest.proven,
             has_top_row               ? Value(row_text(presses, 0))
             : request.has("solution") ? Value(presses)
                                       : Value()});
}

bool find_minimal_in_words(const detail::WordPuzzle& puzzle, Reply& reply) {
  if (puzzle.nullity() > detail::WordPuzzle::kMostNullity) return false;
  const auto presses =
      puzzle.shortest(static_cast<detail::WordPuzzle::Cells>((Word{1} << puzzle.buttons()) - 1));
  if (!presses) return false;
  const auto count = static_cast<std::uint64_t>(std::popcount(*presses));
  reply.row({std::uint64_t{puzzle.nullity()}, count, count, true});
  return true;
}

Job minimal_job(const Request& request) {
  if (request.has("seed") && request.get("start") != "random")
    throw InputError(worded("`seed` needs `start random`"));
  if (request.is_restricted())
    throw InputError("minimal takes free play; for this puzzle, use solve");
  SolveOptions options = solve_options(request);
  options.minimal = true;
  const bool counts =
      request.has("count") || request.has("by-presses") || request.has("quiet-patterns");
  const bool is_one_distance = request.has("quiet-patterns") && !request.has("count") &&
                               !request.has("by-presses") && !request.options.check &&
                               !request.source.spec().has_several_sizes() && request.modulus() == 2;
  const auto plan = [&request, options, counts, is_one_distance](const Puzzle& puzzle) {
    const ItemPlan planned = plan_minimal(puzzle, options.search.search, request);
    return ItemPlan(planned, is_one_distance || (planned.joint && !counts));
  };
  const auto stabilizers = request.parse("stabilizers", [&](const std::string& path) {
    return std::make_shared<const BitMatrix>(
        std::get<Puzzle>(read_matrix(Input::open(path), 2, request.run.context)).matrix());
  });
  const auto answer = [&request, options, counts, stabilizers](Item& item, const Context& context,
                                                               Reply& reply) {
    if (stabilizers)
      return find_logical(*item.game, **stabilizers, options.search, request, context, reply);
    counts ? count_minimal(*item.game, options.search, request, context, reply)
           : find_minimal(std::move(*item.game), options, request, context, reply);
  };
  Job job{{{"nullity", "presses", "lower_bound", "proven"}, 1}, "solving", plan, answer};
  job.announces_itself = true;
  if (takes_plain_graphs(request) && request.get("start").value_or("on") == "on" && !counts &&
      options.search.search == Search::automatic && !request.has("solution") &&
      !request.has("top-row"))
    job.answer_in_words = find_minimal_in_words;
  job.may_be_joint = is_one_distance || (!counts && request.modulus() == 2);
  job.joins_on_one_puzzle = is_one_distance;
  if (request.has("count"))
    job.columns = {{"nullity", "presses", "lower_bound", "proven", "shortest", "shortest_classes"},
                   4};
  if (request.has("by-presses")) job.columns = {{"presses", "solutions"}, 1, true};
  if (stabilizers) job.columns.names.emplace_back("logicals");
  if (request.has("top-row")) job.columns.names.emplace_back("top_row");
  if (request.has("solution")) job.columns.names.emplace_back("solution");
  return job;
}

}  // namespace

Description describe_minimal() {
  return {
      .name = "minimal",
      .operand = "SIZES",
      .summary = "the fewest presses for each size or graph",
      .details =
          "Writes the fewest presses that solve each size, from all lights on. Where they cannot "
          "be proven,\n"
          "or at the time limit, the row has the best solution found, a lower bound, and proven "
          "false.",
      .groups =
          {{"Which board",
            {{"start", board(),
              "on (default), random (a solvable one), or cells as in lit:r1c1,r2c3"},
             seed_option("for `start random`"),
             target_option()}},
           puzzle_options(),
           {"Solving",
            {search_option(), no_symmetry_option(), method_option(true),
             check_option(
                 "replay each answer, compute by a second method too, and fail if they differ")}},
           {"Counting",
            {Option{"count", flag(),
                    "add how many solutions are shortest, and how many up to symmetry",
                    Aspect::columns},
             Option{"by-presses", flag(),
                    "write how many solutions have each number of presses instead"}
                 .excludes("count search"),
             Option{"quiet-patterns", flag(),
                    "ask about the sets of presses that change no light: the lightest, or with "
                    "`by-presses` all"}
                 .excludes("start target"),
             Option{"stabilizers", file(),
                    "pass over the sums of this matrix's rows, for one distance of a CSS code; the "
                    "column logicals is then its k"}
                 .needs("quiet-patterns")
                 .excludes("count by-presses")
                 .for_two_states()}},
           table_output_options(
               {Option{"top-row", flag(),
                       "add the solution's top row, from which chasing gives the rest",
                       Aspect::columns}
                    .excludes("count by-presses quiet-patterns"),
                Option{"solution", flag(), "add the solution, or the quiet pattern",
                       Aspect::columns}
                    .excludes("by-presses top-row")}),
           row_options(),
           long_run_options(),
           resource_options()},
      .examples = {"lightsout minimal 1..78 --top-row -o minima.csv",
                   "lightsout minimal 39 --start random --seed 7",
                   "lightsout minimal 19 --quiet-patterns --by-presses",
                   "mpirun -n 64 lightsout minimal 131 -o 131.csv --resume  # long"},
      .job = minimal_job,
      .has_default_start = true,
      .uses_ranks = true};
}

}  // namespace lightsout::requests

#include "experiments/solve/workshop.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <lightsout/base/detail/duration.hpp>
#include <lightsout/methods/method.hpp>
#include <lightsout/solve/verify.hpp>

#include "experiments/cli/announce.hpp"
#include "experiments/cli/check.hpp"
#include "experiments/cli/puzzle_options.hpp"
#include "experiments/cluster/launch.hpp"

namespace lightsout::cli {
namespace {

bool search_is_nearly_free(const Puzzle& puzzle, std::uint64_t nullity) {
  return nullity <= 20 && puzzle.buttons() <= 10'000;
}

// Another engine where the nullity allows one; otherwise the same with the symmetries switched.
SearchOptions second_search(SearchOptions options, std::uint64_t nullity) {
  if (nullity <= 24) {
    options.search =
        options.search == Search::gray || (options.search == Search::automatic && nullity < 12)
            ? Search::walsh
            : Search::gray;
  } else if (nullity <= 36) {
    options.search = options.search == Search::walsh ? Search::automatic : Search::walsh;
  }
  options.use_symmetry = !options.use_symmetry;
  return options;
}

}  // namespace

std::vector<Option> search_options() {
  return {
      {"search", "NAME", "for the fewest presses: auto (default), gray, walsh or split"},
      {"no-symmetry", "", "search without using the board's symmetry; the result is the same"},
      {"method", "NAME", "auto (default), dense, chase, gcd (plus grid) or formula (row-col)"},
      {"check", "", "replay each answer, compute by a second method too, and fail if they differ"}};
}

SolveRequest::SolveRequest(const Arguments& arguments)
    : method(method_option(arguments)),
      check(arguments.has("check")),
      sharded(arguments.has("shard")) {
  search.search = arguments.parse("search", search_named).value_or(Search::automatic);
  search.use_symmetry = !arguments.has("no-symmetry");
}

Plan plan_workshop(const Puzzle& puzzle, const SolveRequest& request) {
  Plan plan = plan_solving(puzzle, request.method);
  if (!request.check) return plan;
  const Plan second = plan_solving(puzzle, second_solving_method(puzzle, plan.method));
  return {plan.method, plan.seconds + second.seconds, std::max(plan.bytes, second.bytes)};
}

Workshop::Workshop(const Puzzle& puzzle, const SolveRequest& request, const Resources& resources,
                   const Context& context)
    : puzzle_(puzzle), solver_(puzzle, request.method, context), seconds_(board_seconds(puzzle)) {
  if (request.check)
    second_solver_.emplace(puzzle, second_solving_method(puzzle, solver_.method()), context);
  const std::uint64_t nullity = solver_.nullity();
  if (nullity == 0 || !(request.minimal || search_is_nearly_free(puzzle, nullity))) return;
  minimizer_.emplace(puzzle, request.search, solver_.method(), context);
  if (request.check)
    second_minimizer_.emplace(puzzle, second_search(request.search, nullity),
                              second_solver_->method(), context);
  const double search = minimizer_->seconds();
  seconds_ += std::isfinite(search) ? search : 10;
  if (!std::isfinite(search)) return;
  const std::string job = "proving the fewest presses for " + describe(puzzle);
  if (!resources.time_limit && !request.sharded) {
    const double threads = static_cast<double>(resources.threads) * Launch::of_this_process().ranks;
    detail::require_time(search / threads, "without --time-limit, " + job);
  }
  announce(job, request.check ? 2 * search : search, resources);
}

std::vector<Answer> Workshop::answer(std::vector<Board> changes, const Context& context) const {
  if (!second_solver_) return solver_.solve_all(std::move(changes), context);
  std::vector<Answer> answers = solver_.solve_all(changes, context);
  const std::vector<Answer> others = second_solver_->solve_all(changes, context);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const auto& [solvable, board] = answers[i];
    if (solvable)
      require_check(effect_of(puzzle_, board) == changes[i], puzzle_, "a solution does not replay");
    else
      require_check(is_witness(puzzle_, changes[i], board), puzzle_, "a witness proves nothing");
    require_check(solvable == others[i].solvable && solver_.nullity() == second_solver_->nullity(),
                  puzzle_, "a second method gives another verdict or nullity");
  }
  return answers;
}

Solved Workshop::complete(Answer answer, std::uint64_t changed_lights,
                          const Context& context) const {
  Solved solved{solver_.nullity(), {}, {}};
  Shortest& shortest = solved.shortest;
  if (!answer.solvable) {
    solved.witness = std::move(answer.board);
  } else if (minimizer_) {
    shortest = minimizer_->shorten(answer.board, context);
    if (second_minimizer_) check_shortest(answer.board, shortest, context);
  } else {
    shortest.presses = answer.board.count();
    shortest.complete = solved.nullity == 0;
    shortest.lower_bound =
        shortest.complete ? shortest.presses : presses_at_least(puzzle_, changed_lights);
    shortest.proven = shortest.lower_bound == shortest.presses;
    shortest.solutions.push_back(std::move(answer.board));
  }
  return solved;
}

void Workshop::check_shortest(const Board& first, const Shortest& shortest,
                              const Context& context) const {
  const Board change = effect_of(puzzle_, first);
  for (const Board& solution : shortest.solutions) {
    require_check(effect_of(puzzle_, solution) == change && solution.count() == shortest.presses,
                  puzzle_, "a shortened solution does not replay");
  }
  if (!shortest.complete) return;
  const Shortest other = second_minimizer_->shorten(first, context);
  require_check(
      other.complete ? other.solutions == shortest.solutions : other.presses >= shortest.presses,
      puzzle_, "a second search finds other shortest solutions");
  if (!other.complete)
    throw LimitError("--check: the second search of " + describe(puzzle_) + " was not finished");
}

}  // namespace lightsout::cli

#include "experiments/solve/workshop.hpp"

#include <cmath>

#include <fmt/core.h>

#include <lightsout/solve/verify.hpp>

#include "experiments/cli/puzzle_options.hpp"
#include "experiments/cluster/launch.hpp"
#include "experiments/output/status.hpp"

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
    : method(method_option(arguments)), check(arguments.has("check")) {
  search.search = arguments.parse("search", search_named).value_or(Search::automatic);
  search.use_symmetry = !arguments.has("no-symmetry");
}

Workshop::Workshop(const Puzzle& puzzle, const SolveRequest& request, const Resources& resources,
                   const Context& context)
    : puzzle_(puzzle), solver_(puzzle, request.method, context) {
  if (request.check)
    second_solver_.emplace(puzzle, second_solving_method(puzzle, solver_.method()), context);
  const std::uint64_t nullity = solver_.nullity();
  if (nullity == 0 || !(request.minimal || search_is_nearly_free(puzzle, nullity))) return;
  minimizer_.emplace(puzzle, request.search, solver_.method(), context);
  if (request.check)
    second_minimizer_.emplace(puzzle, second_search(request.search, nullity),
                              second_solver_->method(), context);
  const double needed = minimizer_->seconds() / resources.threads;
  if (std::isfinite(needed) && std::min(needed, resources.time_limit.value_or(needed)) > 1800 &&
      Launch::of_this_process().rank == 0) {
    print_message(fmt::format(
        "proving the fewest presses for {} may take {:.2g} hours; --time-limit sets a bound",
        describe(puzzle), needed / 3600));
  }
}

double Workshop::seconds() const {
  const double search = minimizer_ ? minimizer_->seconds() : 0;
  return 5e-7 +
         5e-9 * static_cast<double>(
                    puzzle_.grid() != nullptr && puzzle_.grid()->mask ? 1000 : puzzle_.buttons()) +
         (std::isfinite(search) ? search : 10);
}

std::vector<Answer> Workshop::answer(std::vector<Board> changes, const Context& context) const {
  if (!second_solver_) return solver_.solve_all(std::move(changes), context);
  std::vector<Answer> answers = solver_.solve_all(changes, context);
  const std::vector<Answer> others = second_solver_->solve_all(changes, context);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const auto& [solvable, board] = answers[i];
    const bool holds =
        solvable ? effect_of(puzzle_, board) == changes[i] : is_witness(puzzle_, changes[i], board);
    if (!holds || solvable != others[i].solvable ||
        solver_.nullity() != second_solver_->nullity()) {
      throw CheckError(fmt::format(
          "the check failed: {} and {} differ on {}, or an answer does not replay",
          name_of(solver_.method()), name_of(second_solver_->method()), describe(puzzle_)));
    }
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
  } else {
    shortest.presses = answer.board.count();
    shortest.complete = solved.nullity == 0;
    shortest.lower_bound =
        shortest.complete ? shortest.presses : presses_at_least(puzzle_, changed_lights);
    shortest.proven = shortest.lower_bound == shortest.presses;
    shortest.solutions.push_back(std::move(answer.board));
  }
  if (second_minimizer_ && shortest.complete) {
    const Shortest other = second_minimizer_->shorten(answer.board, context);
    if (other.complete ? other.solutions != shortest.solutions : other.presses < shortest.presses) {
      throw CheckError(fmt::format("the check failed: two searches on {} find {} and {} presses",
                                   describe(puzzle_), shortest.presses, other.presses));
    }
    if (!other.complete)
      throw LimitError("--check: the second search of " + describe(puzzle_) + " was not finished");
  }
  return solved;
}

}  // namespace lightsout::cli

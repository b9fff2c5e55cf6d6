#include <lightsout/solve/detail/cost.hpp>
#include <lightsout/solve/detail/engine.hpp>

namespace lightsout {

Solver::Solver(const Puzzle& puzzle, Method method, const Context& context)
    : method_(solving_method(puzzle, method)), lights_(Layout::of_lights(puzzle)) {
  detail::require_time(puzzle, detail::plan_solving(puzzle, method_));
  switch (method_) {
    case Method::gcd:
      engine_ = detail::polynomial_engine(lights_.shape(), context);
      break;
    case Method::formula:
      engine_ = detail::row_col_engine(lights_.shape());
      break;
    case Method::chase:
      engine_ = detail::chase_engine(puzzle, context);
      break;
    default:
      engine_ = detail::dense_engine(puzzle, context);
  }
}

std::uint64_t Solver::nullity() const { return engine_->nullity(); }

Answer Solver::solve(Board change, const Context& context) const {
  lights_.require_fit(change);
  Answer answer{false, std::move(change)};
  engine_->solve({&answer, 1}, context);
  return answer;
}

std::vector<Answer> Solver::solve_all(std::vector<Board> changes, const Context& context) const {
  std::vector<Answer> answers;
  answers.reserve(changes.size());
  for (Board& change : changes) {
    lights_.require_fit(change);
    answers.push_back({false, std::move(change)});
  }
  engine_->solve(answers, context);
  return answers;
}

}  // namespace lightsout

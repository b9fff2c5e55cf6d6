#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/methods/detail/engine.hpp>
#include <lightsout/solve/solver.hpp>

namespace lightsout {

Solver::Solver(const Puzzle& puzzle, Method method, const Context& context)
    : method_(solving_method(puzzle, method)), lights_(Layout::of_lights(puzzle)) {
  // The engine knows its memory better than the plan does.
  require_within_limits(puzzle, {method_, plan_solving(puzzle, method_).seconds}, context);
  engine_ = detail::row_of(method_).engine(puzzle, context);
}

std::uint64_t Solver::nullity() const {
  return detail::spoilable<"dimension">(engine_->nullity(), *this);
}

Answer Solver::solve(BitMatrix change, const Context& context) const {
  lights_.require_fit(change);
  Answer answer{false, std::move(change)};
  engine_->solve({&answer, 1}, context);
  return detail::spoilable<"answer">(std::move(answer));
}

std::vector<Answer> Solver::solve_all(std::vector<BitMatrix> changes,
                                      const Context& context) const {
  std::vector<Answer> answers;
  answers.reserve(changes.size());
  for (BitMatrix& change : changes) {
    lights_.require_fit(change);
    answers.push_back({false, std::move(change)});
  }
  engine_->solve(answers, context);
  return detail::spoilable<"answers">(std::move(answers), *this);
}

BitVector all_on_top_row(const Shape& shape, const Context& context) {
  if (Puzzle(Grid{shape}).shape()->layers > 1)
    throw InputError("a solid has no top row to chase from");
  return detail::gcd_top_row(shape, context);
}

}  // namespace lightsout

#include <lightsout/base/detail/seam.hpp>
#include <lightsout/gf2/detail/factorization.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/methods/detail/engine.hpp>

namespace lightsout::detail {
namespace {

class DenseEngine final : public Engine {
 public:
  DenseEngine(const Puzzle& puzzle, const Context& context)
      : lights_(Layout::of_lights(puzzle)),
        buttons_(Layout::of_buttons(puzzle)),
        factors_(puzzle.matrix(context), context) {}

  std::uint64_t nullity() const override { return factors_.nullity(); }

  void solve(std::span<Answer> answers, const Context& /*context*/) const override {
    for (Answer& answer : answers) {
      const BitVector change = lights_.to_vector(answer.board);
      const std::optional<std::size_t> failed = factors_.failed_check(change);
      answer = {!failed, failed ? lights_.to_board(factors_.checks().row_vector(*failed))
                                : buttons_.to_board(factors_.solution(change))};
    }
  }

 private:
  Layout lights_;
  Layout buttons_;
  Factorization factors_;
};

}  // namespace

std::unique_ptr<Engine> dense_engine(const Puzzle& puzzle, const Context& context) {
  return spoilable<"engine", std::unique_ptr<Engine>>(
      std::make_unique<DenseEngine>(puzzle, context));
}

BitMatrix dense_patterns(const Puzzle& puzzle, const Context& context) {
  return kernel(puzzle.matrix(context), context);
}

std::uint64_t dense_nullity(const Puzzle& puzzle, const Context& context) {
  return puzzle.buttons() - rank(puzzle.matrix(context), context);
}

}  // namespace lightsout::detail

#include <algorithm>
#include <mutex>

#include <lightsout/base/detail/random.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/methods/detail/projection.hpp>
#include <lightsout/puzzle/replay.hpp>

namespace lightsout::detail {
namespace {

BitVector random_pattern(const Puzzle& puzzle, const PressFinder& finder, std::uint64_t index,
                         const Context& context) {
  report_progress(context, 0);
  const Layout layout = Layout::of_buttons(puzzle);
  // Not the seeds of generated boards.
  Random random(0x7175696574, index);
  BitVector cells(layout.size(), true);
  for (Word& word : cells.words()) word &= random();
  const BitMatrix change = effect_of(puzzle, layout.to_board(cells));
  return cells ^ layout.to_vector(finder.presses(change, context).value());
}

class ProjectingEngine final : public Engine {
 public:
  ProjectingEngine(Puzzle puzzle, std::unique_ptr<PressFinder> finder, MakeFinder make)
      : puzzle_(std::move(puzzle)), finder_(std::move(finder)), make_(make) {}

  std::uint64_t nullity() const override { return finder_->nullity(); }

  void solve(std::span<Answer> answers, const Context& context) const override {
    for (Answer& answer : answers) {
      std::optional<BitMatrix> presses = finder_->presses(answer.board, context);
      answer = {presses.has_value(),
                presses ? std::move(*presses) : witness(answer.board, context)};
    }
  }

 private:
  // Half of the transposed puzzle's quiet patterns are witnesses of any one unsolvable board.
  BitMatrix witness(const BitMatrix& change, const Context& context) const {
    {
      const std::lock_guard lock(preparing_);
      if (!transposed_) transposed_ = transpose(puzzle_);
      if (!transposed_finder_) transposed_finder_ = make_(*transposed_, context);
    }
    const Layout lights = Layout::of_lights(puzzle_);
    const BitVector cells = lights.to_vector(change);
    for (std::uint64_t index = 0;; ++index) {
      const BitVector pattern = random_pattern(*transposed_, *transposed_finder_, index, context);
      if (dot(pattern, cells)) return lights.to_board(pattern);
    }
  }

  Puzzle puzzle_;
  std::unique_ptr<PressFinder> finder_;
  MakeFinder make_;
  mutable std::mutex preparing_;
  mutable std::optional<Puzzle> transposed_;
  mutable std::unique_ptr<PressFinder> transposed_finder_;
};

}  // namespace

std::unique_ptr<Engine> projecting_engine(const Puzzle& puzzle, std::unique_ptr<PressFinder> finder,
                                          MakeFinder make) {
  return std::make_unique<ProjectingEngine>(puzzle, std::move(finder), make);
}

BitMatrix projected_patterns(const Puzzle& puzzle, const PressFinder& finder,
                             const Context& context) {
  const std::size_t nullity = finder.nullity();
  require_memory(context,
                 matrix_bytes(static_cast<double>(nullity), static_cast<double>(puzzle.buttons())),
                 "the basis of quiet patterns");
  BitMatrix basis(nullity, puzzle.buttons());
  const Context part = stage(context, 0, 0);
  std::uint64_t drawn = 0;
  for (std::size_t rank = 0; rank < nullity; rank = echelonize(basis, Echelon::row, part).size()) {
    for (std::size_t row = rank; row < nullity; ++row)
      basis.set_row(row, random_pattern(puzzle, finder, drawn++, part));
  }
  return basis;
}

}  // namespace lightsout::detail

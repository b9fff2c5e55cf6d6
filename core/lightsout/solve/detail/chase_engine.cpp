// A first chase, with no free button pressed, leaves some checks wrong. The small system gives the
// free presses that put those right, and a second chase gives the rest. A witness is a quiet
// pattern of the transposed puzzle.
#include <mutex>
#include <utility>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/factorization.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/gf2/product.hpp>
#include <lightsout/solve/detail/chase.hpp>
#include <lightsout/solve/detail/engine.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

using kernels::kLineBits;
using kernels::kLineWords;

// Chases one board in each of the first lanes of a line. Row j of `free_presses` is lane j's.
class Lanes {
 public:
  Lanes(const Chase& chase, const Context& context)
      : chase_(chase), hooks_{.advanced = [&context](std::size_t) {
          report_progress(context, 0);
        }} {}

  void want(const std::vector<BitVector>& changes) {
    hooks_.wanted = [&changes](std::size_t light, Word* line) {
      Word bits = 0;
      for (std::size_t j = 0; j < changes.size(); ++j) bits |= Word{changes[j].get(light)} << j;
      *line = bits;
    };
  }

  // Row j is the checks that lane j leaves wrong.
  BitMatrix leftovers() const {
    return transpose(chase_.pass(BitMatrix(chase_.free_buttons(), kLineBits), hooks_));
  }

  std::vector<BitVector> presses(const BitMatrix& free_presses, std::size_t count) {
    std::vector<BitVector> all(count, BitVector(chase_.buttons()));
    hooks_.decided = [&all](std::size_t button, const Word* line) {
      for_each_one(*line, [&](std::size_t j) { all[j].flip(button); });
    };
    chase_.pass(transpose(free_presses), hooks_);
    return all;
  }

 private:
  const Chase& chase_;
  ChaseHooks hooks_;
};

class WitnessFinder {
 public:
  WitnessFinder(const Puzzle& puzzle, const Context& context)
      : chase_(plan_chase(transpose(puzzle), context)),
        quiet_(kernel(check_system(*chase_, context), context)) {}

  // The patterns are tried 512 at a time, without being stored.
  BitVector find(const BitVector& change, const Context& context) const {
    for (std::size_t first = 0;; first += kLineBits) {
      BitMatrix some(kLineBits, quiet_.cols());
      for (std::size_t i = first; i < std::min(first + kLineBits, quiet_.rows()); ++i) {
        some.set_row(i - first, quiet_.row_vector(i));
      }
      BitVector odd(kLineBits);
      chase_->pass(transpose(some), {.decided = [&](std::size_t light, const Word* line) {
                     if (change.get(light))
                       kernels::active().add(odd.words().data(), line, kLineWords);
                   }});
      if (!odd.any()) continue;
      BitMatrix chosen(kLineBits, quiet_.cols());
      chosen.set_row(0, some.row_vector(first_one(odd.words())));
      return std::move(Lanes(*chase_, context).presses(chosen, 1)[0]);
    }
  }

 private:
  std::unique_ptr<Chase> chase_;
  BitMatrix quiet_;
};

class ChaseEngine final : public Engine {
 public:
  ChaseEngine(const Puzzle& puzzle, const Context& context)
      : puzzle_(puzzle),
        lights_(Layout::of_lights(puzzle)),
        buttons_(Layout::of_buttons(puzzle)),
        chase_(plan_chase(puzzle, context)),
        factors_(check_system(*chase_, stage(context, 0, 0.6)), stage(context, 0.6, 1)) {}

  std::uint64_t nullity() const override { return factors_.nullity(); }

  void solve(std::span<Answer> answers, const Context& context) const override {
    for (std::size_t first = 0; first < answers.size(); first += kWordBits) {
      solve_some(answers.subspan(first, std::min(kWordBits, answers.size() - first)), context);
    }
  }

 private:
  void solve_some(std::span<Answer> answers, const Context& context) const {
    std::vector<BitVector> changes;
    for (Answer& answer : answers)
      changes.push_back(lights_.to_vector(std::exchange(answer.board, {})));
    Lanes lanes(*chase_, context);
    lanes.want(changes);
    const BitMatrix leftovers = lanes.leftovers();
    BitMatrix free_presses(kLineBits, chase_->free_buttons());
    for (std::size_t j = 0; j < answers.size(); ++j) {
      answers[j].solvable = !factors_.failed_check(leftovers.row_vector(j));
      free_presses.set_row(j, factors_.solution(leftovers.row_vector(j)));
    }
    const std::vector<BitVector> presses = lanes.presses(free_presses, answers.size());
    for (std::size_t j = 0; j < answers.size(); ++j) {
      answers[j].board = answers[j].solvable
                             ? buttons_.to_board(presses[j])
                             : lights_.to_board(witnesses(context).find(changes[j], context));
    }
  }

  const WitnessFinder& witnesses(const Context& context) const {
    const std::lock_guard lock(preparing_);
    if (!witnesses_) witnesses_.emplace(puzzle_, context);
    return *witnesses_;
  }

  Puzzle puzzle_;
  Layout lights_;
  Layout buttons_;
  std::unique_ptr<Chase> chase_;
  Factorization factors_;
  mutable std::mutex preparing_;
  mutable std::optional<WitnessFinder> witnesses_;
};

}  // namespace

std::unique_ptr<Engine> chase_engine(const Puzzle& puzzle, const Context& context) {
  return std::make_unique<ChaseEngine>(puzzle, context);
}

}  // namespace lightsout::detail

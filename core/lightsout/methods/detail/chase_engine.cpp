// A first chase, with no free button pressed, leaves some checks wrong. The small system gives the
// free presses that put those right, and a second chase gives the rest. A witness is a quiet
// pattern of the transposed puzzle.
#include <algorithm>
#include <deque>
#include <mutex>
#include <utility>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/factorization.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/methods/detail/chase.hpp>
#include <lightsout/methods/detail/components.hpp>
#include <lightsout/methods/detail/engine.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

using kernels::kLineBits;
using kernels::kLineWords;

ChaseHooks polling_hooks(const Context& context) {
  return {.advanced = [&context](std::size_t /*buttons*/) { report_progress(context, 0); }};
}

// Chases one board in each of the first lanes of a line. Row j of `free_presses` is lane j's.
class Lanes {
 public:
  Lanes(const Chase& chase, const Context& context)
      : chase_(chase), hooks_(polling_hooks(context)) {}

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
      : chase_(schedule_chase(transpose(puzzle), context)),
        quiet_(kernel(check_system(*chase_, context), context)) {}

  // The patterns are tried 512 at a time, without being stored.
  BitVector find(const BitVector& change, const Context& context) const {
    for (std::size_t first = 0;; first += kLineBits) {
      BitMatrix some(kLineBits, quiet_.cols());
      for (std::size_t i = first; i < std::min(first + kLineBits, quiet_.rows()); ++i) {
        some.set_row(i - first, quiet_.row_vector(i));
      }
      BitVector odd(kLineBits);
      ChaseHooks hooks = polling_hooks(context);
      hooks.decided = [&](std::size_t light, const Word* line) {
        if (change.get(light)) kernels::active().add(odd.words().data(), line, kLineWords);
      };
      chase_->pass(transpose(some), hooks);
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
  ChaseEngine(const Puzzle& puzzle, std::unique_ptr<Chase> chase, const Context& context)
      : puzzle_(puzzle),
        lights_(Layout::of_lights(puzzle)),
        buttons_(Layout::of_buttons(puzzle)),
        chase_(std::move(chase)),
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

// One part's witness is a witness of the whole.
class PartsEngine final : public Engine {
 public:
  PartsEngine(const Puzzle& puzzle, std::vector<Part> parts, const Context& context)
      : lights_(Layout::of_lights(puzzle)),
        buttons_(Layout::of_buttons(puzzle)),
        parts_(std::move(parts)) {
    for_each_part(parts_.size(), context, [&](std::size_t index, const Context& staged) {
      const Puzzle& part = parts_[index].puzzle;
      nullity_ += engines_.emplace_back(part, schedule_chase(part, staged), staged).nullity();
    });
  }

  std::uint64_t nullity() const override { return nullity_; }

  void solve(std::span<Answer> answers, const Context& context) const override {
    std::vector<Open> open;
    for (Answer& answer : answers)
      open.push_back({&answer, lights_.to_vector(answer.board), BitVector(buttons_.size())});
    for_each_part(parts_.size(), context, [&](std::size_t index, const Context& staged) {
      solve_part(index, open, staged);
    });
    for (const Open& board : open) *board.answer = {true, buttons_.to_board(board.presses)};
  }

 private:
  // A board that all the parts so far could solve.
  struct Open {
    Answer* answer;
    BitVector change;
    BitVector presses;
  };

  void solve_part(std::size_t index, std::vector<Open>& open, const Context& context) const {
    const Part& part = parts_[index];
    std::vector<Answer> found(open.size(), {false, BitMatrix(1, part.lights.size())});
    for (std::size_t j = 0; j < open.size(); ++j) {
      for (std::size_t i = 0; i < part.lights.size(); ++i)
        found[j].board.set(0, i, open[j].change.get(part.lights[i]));
    }
    engines_[index].solve(found, context);
    for (std::size_t j = 0; j < open.size(); ++j) {
      const auto cells = found[j].board.row(0);
      if (found[j].solvable) {
        for_each_one(cells, [&](std::size_t i) { open[j].presses.flip(part.buttons[i]); });
        continue;
      }
      BitVector witness(lights_.size());
      for_each_one(cells, [&](std::size_t i) { witness.flip(part.lights[i]); });
      *std::exchange(open[j].answer, nullptr) = {false, lights_.to_board(witness)};
    }
    std::erase_if(open, [](const Open& board) { return board.answer == nullptr; });
  }

  Layout lights_;
  Layout buttons_;
  std::vector<Part> parts_;
  std::deque<ChaseEngine> engines_;
  std::uint64_t nullity_ = 0;
};

std::uint64_t nullity_of(std::unique_ptr<Chase> chase, const Context& context) {
  const std::size_t unknowns = chase->free_buttons();
  BitMatrix system = check_system(*chase, stage(context, 0, 0.7));
  chase.reset();
  return unknowns - rank(std::move(system), stage(context, 0.7, 1));
}

// A tree frees a button at most of its branches. Only chasing shows that, so it is here that such a
// puzzle is handed to the narrow method.
std::unique_ptr<Engine> narrow_engine_instead(const Puzzle& puzzle, const Chase& chase,
                                              std::span<const Part> parts, const Context& context) {
  constexpr std::size_t kLargeSystem = 4096;
  const auto is_large = [](const Part& part) { return part.buttons.size() > 4 * kLargeSystem; };
  const bool is_lattice = puzzle.grid() != nullptr && !puzzle.grid()->mask;
  if (is_lattice || chase.free_buttons() < kLargeSystem ||
      (!parts.empty() && std::ranges::none_of(parts, is_large)))
    return nullptr;
  return try_narrow_engine(puzzle, stage(context, 0, 0));
}

}  // namespace

std::unique_ptr<Engine> chase_engine(const Puzzle& puzzle, const Context& context) {
  std::unique_ptr<Chase> chase = schedule_chase(puzzle, context);
  std::vector<Part> parts = parts_worth_splitting(puzzle, *chase, context);
  if (auto narrow = narrow_engine_instead(puzzle, *chase, parts, context)) return narrow;
  if (parts.empty()) return std::make_unique<ChaseEngine>(puzzle, std::move(chase), context);
  chase.reset();
  return std::make_unique<PartsEngine>(puzzle, std::move(parts), context);
}

BitMatrix chase_patterns(const Puzzle& puzzle, const Context& context) {
  const std::unique_ptr<Chase> chase = schedule_chase(puzzle, context);
  if (const auto narrow = narrow_engine_instead(puzzle, *chase, {}, context)) {
    // The narrow method pays for each pattern, and chasing for its whole system.
    const auto side = static_cast<double>(chase->free_buttons());
    const double drawn =
        static_cast<double>(narrow->nullity()) * static_cast<double>(puzzle.buttons());
    if (1e-6 * drawn < 1e-14 * side * side * side) return narrow_patterns(puzzle, context);
  }
  const BitMatrix free_presses =
      kernel(check_system(*chase, stage(context, 0, 0.5)), stage(context, 0.5, 0.7));
  return chase_out(*chase, free_presses, stage(context, 0.7, 1));
}

std::uint64_t chase_nullity(const Puzzle& puzzle, const Context& context) {
  std::unique_ptr<Chase> chase = schedule_chase(puzzle, context);
  const std::vector<Part> parts = parts_worth_splitting(puzzle, *chase, context);
  if (auto narrow = narrow_engine_instead(puzzle, *chase, parts, context)) return narrow->nullity();
  if (parts.empty()) return nullity_of(std::move(chase), context);
  chase.reset();
  std::uint64_t sum = 0;
  for_each_part(parts.size(), context, [&](std::size_t index, const Context& staged) {
    sum += nullity_of(schedule_chase(parts[index].puzzle, staged), staged);
  });
  return sum;
}

}  // namespace lightsout::detail

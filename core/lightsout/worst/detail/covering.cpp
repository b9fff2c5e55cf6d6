#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/puzzle/puzzle.hpp>
#include <lightsout/reach/detail/plain_search.hpp>
#include <lightsout/reach/state_space.hpp>
#include <lightsout/worst/detail/board_search.hpp>
#include <lightsout/worst/detail/bound_search.hpp>
#include <lightsout/worst/detail/covering.hpp>
#include <lightsout/worst/detail/moments.hpp>

namespace lightsout::detail {
namespace {

// The hardest coset of a component with few parity checks: each value of the checks is a state,
// each position a button, and a search of the states finds the farthest.

// The most of the component's checks that a search within the budget and the memory can take.
std::size_t affordable_checks(const Component& component, Work budget, const Context& context) {
  constexpr std::size_t kMostChecks = 40;
  const std::uint64_t positions = component.positions();
  const auto is_affordable = [&](std::size_t checks) {
    const Work states = Work{1} << checks;
    return (states / 256 + 4) * checks + positions * positions / 4096 <= budget / positions &&
           fits_in_memory(context, static_cast<double>(states) / 2);
  };
  std::size_t checks = 0;
  while (checks < std::min<std::uint64_t>(kMostChecks, positions - component.dimension()) &&
         is_affordable(checks + 1))
    ++checks;
  return checks;
}

// The balances of a vector that is the lightest of its coset. With all the checks, no coset is
// harder. With `confirm`, it is nothing if a plain search disagrees.
std::optional<Balances> farthest_by_checks(const Component& component, std::size_t checks,
                                           bool confirm, const Context& context) {
  std::vector<std::size_t> type_of;
  for (std::size_t type = 0; type < component.counts.size(); ++type)
    type_of.insert(type_of.end(), component.counts[type], type);
  BitMatrix columns(type_of.size(), component.dimension());
  for (std::size_t i = 0; i < type_of.size(); ++i)
    columns.set_row(i, component.types.row_vector(type_of[i]));
  const BitMatrix all = left_kernel(columns, context);
  BitMatrix chosen(checks, all.cols());
  for (std::size_t i = 0; i < checks; ++i) chosen.set_row(i, all.row_vector(i));

  const Puzzle puzzle(std::move(chosen));
  const BitMatrix zero(1, checks);
  const StateSpace space(puzzle, zero, Restriction::any, context);
  const std::vector<std::uint64_t> depths = space.depths(context);
  const BitMatrix farthest = space.at_depth(depths.size() - 1, 1, context).states[0];
  if (confirm &&
      depths != PlainSearch(puzzle, zero, Restriction::any, PlainSearch::Ways::to_anchor, context)
                    .depths())
    return std::nullopt;
  Balances balances(component.counts.begin(), component.counts.end());
  const std::vector<std::size_t> way = *space.shortest_sequence(farthest, context);
  for (const std::size_t position : way) balances[type_of[position]] -= 2;
  return balances;
}

constexpr Work kFirstBudget = Work{1} << 16;
constexpr Work kLastBudget = Work{1} << 56;
constexpr double kQuickSeconds = 0.5;

// One component's searches, and the bounds on its lowest peak that have been taken from them.
struct Part {
  explicit Part(Component given)
      : component(std::move(given)),
        positions(static_cast<std::int64_t>(component.positions())),
        checks(positions - static_cast<std::int64_t>(component.dimension())),
        boards(component),
        bounds(component.in_words()),
        best(boards.best()),
        peak(boards.peak()),
        // The mean score is zero, and a coset has a vector that is zero at every pivot.
        bound(std::max(positions % 2, positions - 2 * checks)) {}

  bool is_open() const { return bound < peak; }

  const Component component;
  const std::int64_t positions;
  const std::int64_t checks;
  BoardSearch boards;
  BoundSearch bounds;
  std::size_t checks_searched = 0;
  bool has_moment_bound = false;
  Balances best;
  std::int64_t peak;
  std::int64_t bound;
};

class Rounds {
 public:
  Rounds(const CoveringJob& job, const Context& context)
      : job_(job), columns_(ColumnTypes::of(job.basis, context)) {
    for (Component& component : components_of(columns_, context))
      parts_.emplace_back(std::move(component));
  }

  void run(const Context& context) {
    double spent = 0;
    for (Work budget = kFirstBudget; budget <= kLastBudget; budget *= 2) {
      const auto open = std::ranges::count_if(parts_, &Part::is_open);
      const double before = spent;
      spent += 2 * seconds_of(budget) * static_cast<double>(open);
      if (open == 0 || spent > job_.effort) return;
      if (before <= kQuickSeconds && spent > kQuickSeconds && job_.before_long_work)
        job_.before_long_work(weight_at(&Part::peak), weight_at(&Part::bound));
      const Context round = stage(context, before / job_.effort, before / job_.effort);
      for (std::size_t i = 0; i < parts_.size(); ++i) {
        if (!parts_[i].is_open()) continue;
        improve(parts_[i], budget,
                ScopedCheckpoint(round, [&] { return std::to_string(i); }).context());
      }
      rate_known_hard(budget, round);
    }
  }

  // What the searches had found when they were cancelled cannot be checked any more.
  void take_unchecked(const Context& context) {
    if (job_.check_vector) return;
    for (Part& part : parts_) take_board(part, context), take_bound(part, context);
  }

  Covering result() const {
    std::vector<std::uint64_t> ones(columns_.counts.size());
    for (const Part& part : parts_) count_ones(part, part.best, ones);
    return {vector_with(std::move(ones), true), weight_at(&Part::bound)};
  }

 private:
  void rate_known_hard(Work budget, const Context& context) {
    // Smaller rounds settle most puzzles with no search of a coset at all.
    constexpr Work kLeastBudget = 1 << 22;
    if (has_rated_known_hard_ || !job_.known_hard || budget < kLeastBudget ||
        job_.basis.rows() > 2 * kWordBits || std::ranges::none_of(parts_, &Part::is_open) ||
        job_.known_hard_seconds() > 32 * seconds_of(budget))
      return;
    has_rated_known_hard_ = true;
    const std::optional<BitVector> vector = job_.known_hard();
    if (!vector) return;
    BitVector lightest;
    try {
      lightest = job_.lightest(*vector, context);
    } catch (const Cancelled&) {
      // Unless all is to stop, the search was only short of memory.
      return report_progress(context, 0);
    }
    for (Part& part : parts_) {
      part.boards.offer(balances_of(part, lightest));
      take_board(part, context);
    }
  }

  void take_moment_bound(Part& part, const Context& context) const {
    part.has_moment_bound = true;
    const MomentBound found = moment_bound(part.component, context);
    const std::int64_t bound = found.peak + (found.peak + part.positions) % 2;
    if (bound <= part.bound) return;
    if (job_.check_bound) job_.check_bound(confirms_moment_bound(part.component, found, context));
    part.bound = bound;
  }

  void improve(Part& part, Work budget, const Context& context) {
    report_progress(context, 0);
    const std::size_t checks = affordable_checks(part.component, budget, context);
    const bool has_all_checks = std::cmp_equal(checks, part.checks);
    // Types tell little of a subspace that is most of the space.
    const bool is_large = 2 * part.checks < part.positions;
    if (has_all_checks || (is_large && checks > part.checks_searched)) {
      const std::optional<Balances> found =
          farthest_by_checks(part.component, checks, job_.check_bound != nullptr, context);
      if (!found) return job_.check_bound(false);
      part.checks_searched = checks;
      part.boards.offer(*found);
      take_board(part, context);
      if (has_all_checks)
        part.bound = std::accumulate(found->begin(), found->end(), std::int64_t{0});
    }
    if (part.is_open() && !part.has_moment_bound && moment_work(part.component) <= budget)
      take_moment_bound(part, context);
    if (!part.is_open() || (is_large && part.component.dimension() > kWordBits)) return;

    const auto lightest = [&](const Balances& balances, const Context& inner) {
      return balances_of(part, job_.lightest(vector_of(part, balances), inner));
    };
    part.boards.improve(part.bound, budget, {job_.lightest_seconds, lightest}, context);
    take_board(part, context);
    if (!part.is_open()) return;

    constexpr std::int64_t kHighestGoal = 2000;
    const std::optional<Balances> found =
        part.bounds.improve(static_cast<int>(std::min(part.peak, kHighestGoal)), budget, context);
    if (found) part.boards.offer(at_peak(part.component.in_words(), *found));
    take_bound(part, context);
    take_board(part, context);
  }

  void take_board(Part& part, const Context& context) const {
    if (job_.check_vector && part.boards.peak() < part.peak)
      job_.check_vector(vector_of(part, part.boards.best()), context);
    if (part.boards.peak() < part.peak)
      part.best = part.boards.best(), part.peak = part.boards.peak();
  }

  void take_bound(Part& part, const Context& context) const {
    const std::int64_t bound = part.bounds.bound() + (part.bounds.bound() + part.positions) % 2;
    if (bound <= part.bound) return;
    if (job_.check_bound)
      job_.check_bound(confirms_proof(part.component, part.bounds.proof(), context));
    part.bound = bound;
  }

  std::uint64_t weight_at(std::int64_t Part::*peak) const {
    std::uint64_t weight = columns_.zeros;
    for (const Part& part : parts_) weight += (part.positions - part.*peak) / 2;
    return weight;
  }

  static void count_ones(const Part& part, const Balances& balances,
                         std::vector<std::uint64_t>& ones) {
    for (std::size_t i = 0; i < balances.size(); ++i)
      ones[part.component.members[i]] = (part.component.counts[i] - balances[i]) / 2;
  }

  // The first positions of each type are its ones.
  BitVector vector_with(std::vector<std::uint64_t> ones, bool untyped) const {
    BitVector vector(columns_.type_of.size());
    for (std::size_t i = 0; i < vector.size(); ++i) {
      const std::uint32_t type = columns_.type_of[i];
      if (type == ColumnTypes::kZero ? untyped : ones[type] > 0 && ones[type]-- > 0) vector.flip(i);
    }
    return vector;
  }

  // It is zero outside the part.
  BitVector vector_of(const Part& part, const Balances& balances) const {
    std::vector<std::uint64_t> ones(columns_.counts.size());
    count_ones(part, balances, ones);
    return vector_with(std::move(ones), false);
  }

  Balances balances_of(const Part& part, const BitVector& vector) const {
    std::vector<std::int64_t> all(columns_.counts.size());
    for (std::size_t i = 0; i < vector.size(); ++i) {
      if (columns_.type_of[i] != ColumnTypes::kZero)
        all[columns_.type_of[i]] += vector.get(i) ? -1 : 1;
    }
    Balances balances;
    for (const std::uint32_t member : part.component.members)
      balances.push_back(static_cast<int>(all[member]));
    return balances;
  }

  const CoveringJob& job_;
  ColumnTypes columns_;
  // A part refers to itself, and so cannot move.
  std::deque<Part> parts_;
  bool has_rated_known_hard_ = false;
};

}  // namespace

Covering cover(const CoveringJob& job, const Context& context) {
  Rounds rounds(job, stage(context, 0, 0));
  try {
    rounds.run(context);
    return rounds.result();
  } catch (const Cancelled&) {
    rounds.take_unchecked(context);
    Covering so_far = rounds.result();
    so_far.was_cancelled = true;
    return so_far;
  }
}

}  // namespace lightsout::detail

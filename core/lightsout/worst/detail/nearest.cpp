#include <lightsout/base/detail/random.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/reach/state_space.hpp>
#include <lightsout/worst/detail/nearest.hpp>
#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {
namespace {

// Each bit of `total` stands for the term that is that bit alone.
std::vector<std::size_t> single_bits(std::span<const Word> terms, Word total) {
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (std::has_single_bit(terms[i]) && (terms[i] & total) != 0) chosen.push_back(i);
  }
  return chosen;
}

}  // namespace

FewestTerms::FewestTerms(std::vector<Word> terms, const Context& context)
    : terms_(std::move(terms)), last_term_{{0, 0}} {
  constexpr std::size_t kMostSteps = 1 << 22;
  Poller poller(context);
  for (std::vector<Word> newest{0};
       !newest.empty() && (depth_ == 0 || newest.size() * terms_.size() <= kMostSteps); ++depth_) {
    const std::size_t sums = last_term_.size() + newest.size() * terms_.size() / (depth_ + 1);
    require_memory(context, 56 * static_cast<double>(sums), "the search for the closest state");
    std::vector<Word> next;
    for (const Word sum : newest) {
      poller.count(terms_.size());
      for (std::uint32_t i = 0; i < terms_.size(); ++i) {
        if (last_term_.try_emplace(sum ^ terms_[i], i).second) next.push_back(sum ^ terms_[i]);
      }
    }
    newest = std::move(next);
  }
}

bool FewestTerms::complete(Word total, std::size_t more, std::size_t end,
                           std::vector<std::size_t>& chosen, Poller& poller) const {
  if (more == 0) {
    if (!last_term_.contains(total)) return false;
    for (; total != 0; total ^= terms_[chosen.back()]) chosen.push_back(last_term_.at(total));
    return true;
  }
  poller.count(end);
  for (std::size_t i = more - 1; i < end; ++i) {
    if (complete(total ^ terms_[i], more - 1, i, chosen, poller)) return chosen.push_back(i), true;
  }
  return false;
}

// In a random basis of terms, tries each other term with the basis vectors that it leaves wanting.
void FewestTerms::shorten_at_random(Word total, Sum& best, const Context& context) const {
  constexpr std::size_t kSteps = 1 << 28;
  Random random(total, 0);
  Poller poller(context);
  std::vector<Word> terms = terms_;
  for (std::size_t round = 0; round < kSteps / (terms.size() + 256); ++round) {
    poller.count(terms.size());
    // This term takes the place of one of its bits.
    const Word entering = terms[random.below(terms.size())];
    const int turn = static_cast<int>(random() % kWordBits);
    const int bit = (std::countr_zero(std::rotr(entering, turn)) + turn) % 64;
    const auto exchange = [&](Word& word) {
      word ^= (entering ^ Word{1} << bit) & -(word >> bit & 1);
    };
    exchange(total);
    std::ranges::for_each(terms, exchange);
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (std::has_single_bit(terms[i]) ||
          std::popcount(total ^ terms[i]) + 1 >= std::ssize(best.terms))
        continue;
      best.terms = single_bits(terms, total ^ terms[i]);
      best.terms.push_back(i);
    }
  }
}

FewestTerms::Sum FewestTerms::find(Word total, const Context& context) const {
  constexpr double kQuickSteps = 3e7;
  constexpr double kMostSteps = 1e10;
  Sum best{single_bits(terms_, total), 0};
  Poller poller(context);
  try {
    double steps = 1;
    bool has_shortened = false;
    for (std::size_t more = 0; best.lower_bound < best.terms.size() && steps < kMostSteps; ++more) {
      if (std::vector<std::size_t> chosen; complete(total, more, terms_.size(), chosen, poller))
        return {chosen, chosen.size()};
      best.lower_bound = depth_ + more + 1;
      steps *= static_cast<double>(terms_.size() - more) / static_cast<double>(more + 1);
      // A long search may be cut short, so a good sum is found first.
      if (steps > kQuickSteps && !has_shortened)
        has_shortened = true, shorten_at_random(total, best, context);
    }
  } catch (const Cancelled&) {
    return best;
  }
  return best;
}

namespace {

BitMatrix change_basis(const Puzzle& puzzle, const Context& context) {
  BitMatrix buttons = transpose(puzzle).matrix(context);
  BitMatrix basis(echelonize(buttons, Echelon::reduced, context).size(), buttons.cols());
  for (std::size_t i = 0; i < basis.rows(); ++i) basis.set_row(i, buttons.row_vector(i));
  return basis;
}

BitMatrix parity_checks(const Puzzle& puzzle, const Context& context) {
  return quiet_patterns_by(transpose(puzzle), Method::automatic, context);
}

std::vector<std::size_t> first_of_each_type(const ColumnTypes& columns) {
  std::vector<std::size_t> firsts;
  for (std::size_t i = 0; i < columns.type_of.size(); ++i) {
    if (columns.type_of[i] == firsts.size()) firsts.push_back(i);
  }
  return firsts;
}

}  // namespace

ReducedChanges ReducedChanges::of(const Puzzle& puzzle, std::uint64_t nullity,
                                  const Context& context) {
  if (2 * (puzzle.buttons() - nullity) <= puzzle.lights()) {
    ReducedChanges whole{change_basis(puzzle, context), {}};
    while (whole.lights.size() < puzzle.lights()) whole.lights.push_back(whole.lights.size());
    return whole;
  }
  const ColumnTypes columns = ColumnTypes::of(parity_checks(puzzle, context), context);
  const auto types = static_cast<double>(columns.counts.size());
  require_memory(context, 6 * matrix_bytes(types, types), "the changes of " + describe(puzzle));
  return {left_kernel(columns.types, context), first_of_each_type(columns)};
}

NearestSearch::NearestSearch(const Puzzle& puzzle, std::uint64_t nullity, const Context& context)
    : puzzle_(puzzle), rank_(puzzle.buttons() - nullity) {
  const std::uint64_t checks = puzzle.lights() - rank_;
  if (checks > kWordBits || (checks > 16 && 2 * rank_ <= checks + 24)) {
    changes_.emplace(change_basis(puzzle, context),
                     SearchOptions{rank_ <= 30 ? Search::walsh : Search::automatic}, Structure(),
                     context);
  } else if (checks > 0) {
    checks_ = parity_checks(puzzle, context);
    const ColumnTypes columns = ColumnTypes::of(checks_, context);
    lights_ = first_of_each_type(columns);
    std::vector<Word> terms;
    for (std::size_t i = 0; i < lights_.size(); ++i) terms.push_back(columns.types.row(i)[0]);
    terms_.emplace(std::move(terms), context);
  }
}

Minimum NearestSearch::find(const BitVector& change, const Context& context) const {
  if (changes_) return spoilable<"nearest">(changes_->find(change, context), change);
  BitVector wrong(change.size());
  if (!terms_) return {{wrong}, 0, 0, true};
  const FewestTerms::Sum sum = terms_->find(multiply(checks_, change).words()[0], context);
  for (const std::size_t term : sum.terms) wrong.flip(lights_[term]);
  return spoilable<"nearest">(
      Minimum{{wrong}, sum.terms.size(), sum.lower_bound, sum.lower_bound == sum.terms.size()},
      change);
}

std::uint64_t NearestSearch::count_again(const BitVector& change, const Context& context) const {
  if (puzzle_.lights() - rank_ <= 32) {
    const BitMatrix checks = terms_ ? checks_ : parity_checks(puzzle_, context);
    BitMatrix values(1, checks.rows());
    values.set_row(0, multiply(checks, change));
    const StateSpace space(Puzzle(checks), BitMatrix(1, checks.rows()), Restriction::any, context);
    return space.shortest_sequence(values, context)->size();
  }
  if (rank_ > 32)
    throw LimitError(worded("`check`: no second search for the closest state of {} is within reach",
                            describe(puzzle_)));
  const Minimum found = LeastWeight(change_basis(puzzle_, context), {Search::gray}, {}, context)
                            .find(change, context);
  if (!found.proven)
    throw LimitError(
        worded("`check`: the second search of {} was not finished", describe(puzzle_)));
  return found.weight;
}

}  // namespace lightsout::detail

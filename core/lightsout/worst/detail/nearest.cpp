#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/storage.hpp>
#include <lightsout/gf2/echelon.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/gf2/product.hpp>
#include <lightsout/nullity/detail/by_method.hpp>
#include <lightsout/reach/state_space.hpp>
#include <lightsout/worst/detail/nearest.hpp>
#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {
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
    Board values(1, checks.rows());
    values.set_row(0, multiply(checks, change));
    const StateSpace space(Puzzle(checks), Board(1, checks.rows()), Restriction::any, context);
    return space.shortest_sequence(values, context)->size();
  }
  if (rank_ > 32)
    throw LimitError("--check: no second search for the closest state of " + describe(puzzle_) +
                     " is within reach");
  const Minimum found = LeastWeight(change_basis(puzzle_, context), {Search::gray}, {}, context)
                            .find(change, context);
  if (!found.proven)
    throw LimitError("--check: the second search of " + describe(puzzle_) + " was not finished");
  return found.weight;
}

}  // namespace lightsout::detail

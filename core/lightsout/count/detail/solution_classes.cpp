#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include <lightsout/base/cost.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/count/detail/solution_classes.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>

namespace lightsout::detail {
namespace {

constexpr double kMostSymmetries = 1e8;
constexpr std::size_t kMostJoinedNullity = 22;

}  // namespace

SolutionClasses::SolutionClasses(const Puzzle& puzzle, const BitMatrix& basis,
                                 const BitVector& change, BitVector solution,
                                 const Context& context)
    : puzzle_(puzzle),
      by_button_(transpose(basis)),
      origin_(std::move(solution)),
      context_(context),
      symmetries_(puzzle.grid() != nullptr ? grid_symmetries(puzzle, change, context)
                                           : graph_symmetries(puzzle, change, context)) {
  for (std::size_t i = 0; i < basis.rows(); ++i) {
    pivots_.push_back(first_one(basis.row(i)));
    if (origin_.get(pivots_[i])) origin_ ^= basis.row_vector(i);
  }
}

bool SolutionClasses::can_take_mean() const { return symmetries_.most <= kMostSymmetries; }

bool SolutionClasses::can_join() const {
  const std::size_t nullity = pivots_.size();
  return nullity <= kMostJoinedNullity &&
         (puzzle_.grid() == nullptr ||
          std::ldexp(symmetries_.most, static_cast<int>(nullity)) < 1e8);
}

BitMatrix SolutionClasses::affine_map(const CellMap& map) const {
  const std::size_t nullity = pivots_.size();
  BitMatrix by_pivot(nullity, nullity + 1);
  for (std::size_t j = 0; j < nullity; ++j) {
    const std::size_t source = map(pivots_[j]);
    std::ranges::copy(by_button_.row(source), by_pivot.row(j).begin());
    by_pivot.set(j, nullity, origin_.get(source));
  }
  return by_pivot;
}

void SolutionClasses::require_few_symmetries() const {
  if (!can_take_mean())
    throw LimitError(
        fmt::format("{} has {:.2g} symmetries and nullity {}; classes are counted for "
                    "up to 1e8 symmetries, or up to nullity {}",
                    describe(puzzle_), symmetries_.most, pivots_.size(), kMostJoinedNullity));
}

FixedSolutions SolutionClasses::fixed() const {
  require_few_symmetries();
  const std::size_t nullity = pivots_.size();
  const auto side = static_cast<double>(nullity);
  announce("counting the classes of " + describe(puzzle_),
           symmetries_.most * (1e-6 + 5e-8 * side + 1e-12 * side * side * side), context_);
  FixedSolutions result;
  Poller poller(context_);
  symmetries_.for_each([&](const CellMap& map) {
    poller.count(nullity);
    ++result.symmetries;
    BitMatrix system = affine_map(map);
    for (std::size_t j = 0; j < nullity; ++j) system.flip(j, j);
    const std::vector<std::size_t> pivots = echelonize(system, Echelon::row, {.threads = 1});
    if (pivots.empty() || pivots.back() < nullity) ++result.by_dimension[nullity - pivots.size()];
  });
  return result;
}

std::uint64_t SolutionClasses::joined() const {
  std::vector<Word> all(Word{1} << pivots_.size());
  std::iota(all.begin(), all.end(), 0);
  return spoilable<"joined">(join(all));
}

std::uint64_t SolutionClasses::join(const std::vector<Word>& sorted) const {
  std::vector<std::size_t> parents(sorted.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](std::size_t at) {
    while (parents[at] != at) at = parents[at] = parents[parents[at]];
    return at;
  };
  const bool is_all = sorted.back() == sorted.size() - 1;
  std::uint64_t classes = sorted.size();
  symmetries_.for_each_generator([&](const CellMap& map) {
    report_progress(context_, 0);
    const BitMatrix images = transpose(affine_map(map));
    for (std::size_t i = 0; i < sorted.size(); ++i) {
      Word image = images.row(pivots_.size())[0];
      for_each_one(sorted[i], [&](std::size_t bit) { image ^= images.row(bit)[0]; });
      const std::size_t at =
          is_all ? image : std::ranges::lower_bound(sorted, image) - sorted.begin();
      if (at >= sorted.size() || sorted[at] != image)
        throw CheckError("the check failed: a symmetry leads out of a list of solutions");
      const std::size_t first = root(i);
      const std::size_t second = root(at);
      classes -= first != second ? 1 : 0;
      parents[first] = second;
    }
  });
  return classes;
}

std::uint64_t SolutionClasses::among(std::span<const BitVector> solutions, bool check) const {
  const bool is_grid = puzzle_.grid() != nullptr;
  const bool joins = pivots_.size() <= kWordBits && (check || !is_grid);
  const bool takes_mean = !joins || (check && (is_grid || symmetries_.most < 1e5));
  std::uint64_t by_joining = 0;
  if (joins) {
    std::vector<Word> keys(solutions.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      for (std::size_t j = 0; j < pivots_.size(); ++j)
        keys[i] |= Word{solutions[i].get(pivots_[j]) ? 1U : 0U} << j;
    }
    std::ranges::sort(keys);
    by_joining = join(keys);
  }
  if (!takes_mean) return by_joining;
  require_few_symmetries();
  std::uint64_t fixed_count = 0;
  std::uint64_t order = 0;
  Poller poller(context_);
  symmetries_.for_each([&](const CellMap& map) {
    poller.count(solutions.size());
    ++order;
    fixed_count += std::ranges::count_if(solutions, [&](const BitVector& presses) {
      return std::ranges::all_of(pivots_, [&](std::size_t pivot) {
        return presses.get(map(pivot)) == presses.get(pivot);
      });
    });
  });
  const std::uint64_t mean = fixed_count / std::max<std::uint64_t>(order, 1);
  if (mean * order != fixed_count || (joins && mean != by_joining))
    throw CheckError("the check failed on " + describe(puzzle_) + ": two counts of classes differ");
  return mean;
}

}  // namespace lightsout::detail

// Where a pack's boards come from. Each source gives changes in a random order, and may give some
// that are not wanted, or the same one twice.
#pragma once

#include <lightsout/base/detail/random.hpp>
#include <lightsout/minimal/minimizer.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/reach/detail/state_graph.hpp>

namespace lightsout::detail {

/// The changes that presses can make, and that have a symmetry. They are a subspace.
class SymmetricBoards {
 public:
  /// Throws InputError if the cells or the target lack the symmetry, and LimitError past 40,000
  /// cells.
  SymmetricBoards(const Game& game, BoardSymmetry symmetry, const Context& context);

  /// The sets of cells that the symmetry maps to each other.
  const std::vector<std::vector<std::size_t>>& groups() const { return groups_; }
  bool has_symmetry(const BitVector& lights) const;

  std::size_t dimension() const { return basis_.rows(); }
  /// `picks` has a bit for each dimension.
  BitVector change(const BitVector& picks) const;

 private:
  std::size_t lights_;
  std::vector<std::vector<std::size_t>> groups_;
  BitMatrix basis_;  // A column for each group.
};

/// The references that make a source must outlive it.
struct Candidates {
  /// A source of more than this is sampled, and never ends.
  static constexpr double kMostListed = 1 << 22;

  /// Nothing at the end.
  std::function<std::optional<BitMatrix>(Random&)> next;
  /// Whether it gives every wanted change before it ends.
  bool is_whole = false;
};

/// n choose k, or some number above Candidates::kMostListed.
double choices(std::uint64_t n, std::uint64_t k);

Candidates any_change(const Puzzle& puzzle);
Candidates changes_in(const SymmetricBoards& boards, const Layout& layout);
Candidates changes_in(const StateSet& states, const StateGraph& graph, const Game& game);
/// Of every set of that many buttons, where `choices` is small.
Candidates changes_by_presses(const Puzzle& puzzle, std::uint64_t presses);
/// Of whole groups of cells, with that many in all.
Candidates changes_by_groups(const Puzzle& puzzle, const SymmetricBoards& boards,
                             std::uint64_t presses);
/// By `random_with_minimum`.
Candidates changes_by_search(const Puzzle& puzzle, const Minimizer& minimizer,
                             std::uint64_t presses, const Context& context);

}  // namespace lightsout::detail

// Where a pack's boards come from. Each source gives changes in a random order, and may give some
// that are not wanted, or the same one twice.
#pragma once

#include <lightsout/base/detail/random.hpp>
#include <lightsout/minimal/minimizer.hpp>
#include <lightsout/questions/detail/symmetric_boards.hpp>
#include <lightsout/reach/detail/state_graph.hpp>

namespace lightsout::detail {

/// The references that make a source must outlive it.
struct Candidates {
  /// A source of more than this is sampled, and never ends.
  static constexpr double kMostListed = 1 << 22;

  /// Nothing at the end.
  std::function<std::optional<Board>(Random&)> next;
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

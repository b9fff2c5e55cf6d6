// The searches that fill tables. Their time does not depend on the nullity, they need no basis of
// quiet patterns, and they have nothing to show until they finish.
#pragma once

#include <memory>
#include <vector>

#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/puzzle/game.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout::detail {

class TableSearch {
 public:
  TableSearch() = default;
  TableSearch(const TableSearch&) = delete;
  TableSearch& operator=(const TableSearch&) = delete;
  virtual ~TableSearch() = default;

  /// A rough time for one coset on one thread, and the memory that it takes.
  virtual double seconds() const = 0;
  virtual double bytes() const = 0;
  /// Of the coset's lightest members, the first `keep` in the order of their strings. Several
  /// threads may call it at once.
  virtual std::vector<BitVector> lightest(const BitVector& member, std::size_t keep,
                                          const Context& context) const = 0;
};

inline constexpr std::size_t kMostStateBits = 32;

/// What `state_search` takes with this many checks on vectors of this size.
double state_search_seconds(std::size_t checks, std::size_t size);

/// For the cosets of the kernel of `checks`, whose rank is at most kMostStateBits.
std::unique_ptr<TableSearch> state_search(BitMatrix checks, const Context& context);

/// For the solutions of a puzzle's boards; null if it is not narrow. With `backward`, it starts
/// from the other end.
std::unique_ptr<TableSearch> narrow_search(const Puzzle& puzzle, bool backward,
                                           const Context& context);

/// A rough time for `row_col_minimum` on one thread; infinite where it attempts no proof.
double row_col_seconds(const Shape& shape);

/// Whether both sides are odd and these presses change every light, which needs no search.
bool row_col_is_settled(const BitMatrix& solution);

/// The lightest solutions under the row-col rule that have the effect of this one.
Minimum row_col_minimum(const Layout& layout, const BitMatrix& solution, std::size_t keep,
                        const Context& context);

}  // namespace lightsout::detail

// The terms of the worst case; docs/worst-case.md has the reasoning.
//
// A position's *type* is its column in the basis of a subspace. A vector matters only through the
// *balance* of each type: its zeros less its ones there. Adding the basis rows that u picks gives a
// vector whose *score*, all its zeros less all its ones, is the Walsh-Hadamard transform of the
// balances at u. The greatest score is the coset's *peak*, and belongs to its lightest vector. So
// the hardest coset is the one with the lowest peak.
#pragma once

#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout::detail {

/// One for each type. It has the parity of the type's count, and no greater magnitude.
using Balances = std::vector<int>;

/// Work is counted, and not timed, so that a search ends at the same point on every machine.
using Work = std::uint64_t;
inline constexpr double kWorkPerSecond = 1e9;

inline double seconds_of(Work work) { return static_cast<double>(work) / kWorkPerSecond; }

/// Types that fit a word, each with its number of positions.
struct TypeCounts {
  unsigned dimension = 0;
  std::vector<Word> types = {};
  std::vector<std::uint64_t> counts = {};

  std::size_t size() const { return types.size(); }
  void add(Word type, std::uint64_t count) { types.push_back(type), counts.push_back(count); }
};

/// The distinct columns of a matrix.
struct ColumnTypes {
  static constexpr std::uint32_t kZero = UINT32_MAX;

  /// Throws LimitError if memory is short.
  static ColumnTypes of(const BitMatrix& matrix, const Context& context);

  /// One to a row, in the order of their first columns. Zero is not among them.
  BitMatrix types;
  std::vector<std::uint64_t> counts;
  /// For each column, its row of `types`, or kZero.
  std::vector<std::uint32_t> type_of;
  std::uint64_t zeros = 0;
};

/// Types that share no basis row with any others. Peaks add over the components.
struct Component {
  /// The types' numbers among the ColumnTypes.
  std::vector<std::uint32_t> members;
  /// One to a row, cut to the component's own basis rows.
  BitMatrix types;
  std::vector<std::uint64_t> counts;

  std::size_t dimension() const { return types.cols(); }
  std::uint64_t positions() const;
  /// Past 64 dimensions the rest are cut off, so types may repeat or be zero.
  TypeCounts in_words() const;
};

/// There are the most components if the basis was in reduced echelon form.
std::vector<Component> components_of(const ColumnTypes& columns, const Context& context);

}  // namespace lightsout::detail

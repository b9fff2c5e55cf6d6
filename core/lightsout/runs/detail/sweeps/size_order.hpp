// Sizes as the terms of a sequence: what names each, and whether one list starts another.
#pragma once

#include <lightsout/runs/sweep.hpp>

namespace lightsout::runs {

/// The n of a formula, or a place among antidiagonals.
inline std::uint64_t term_at(const SizeRange& range, std::uint64_t index) {
  return range.family ? range.family->first_n + range.family->step * index : 0;
}

/// Whether a table of these sizes has the column layers; and the column n.
bool has_solids(const std::vector<SizeRange>& sizes);
bool has_formula(const std::vector<SizeRange>& sizes);

/// What a b-file calls a size: the one side that tells the sizes apart, or else its term.
class BfileIndex {
 public:
  /// Throws InputError if there is no such thing.
  explicit BfileIndex(const std::vector<SizeRange>& sizes);

  std::uint64_t of(const Shape& shape, std::uint64_t term) const {
    return side_ != nullptr ? shape.*side_ : term;
  }
  std::uint64_t at(const SizeRange& range, std::uint64_t index) const {
    return of(range.at(index), term_at(range, index));
  }

 private:
  std::uint64_t Shape::*side_ = nullptr;
};

/// If the sweep writes a b-file whose indices would not rise by one: why, and what would mend that.
std::optional<std::string> gaps_in_bfile(const Sweep& sweep);

/// How many sizes the first sweep has. Throws InputError unless the second starts with those, and
/// names them in the same way.
std::uint64_t sizes_in_common(const Sweep& shorter, const Sweep& longer);

}  // namespace lightsout::runs

// Lists of sizes in which a side may pass 2^62.
#pragma once

#include <array>
#include <string>
#include <vector>

#include <lightsout/gf2/word.hpp>
#include <lightsout/puzzle/size_range.hpp>

namespace lightsout::runs {

struct LongSize {
  /// The rows and the columns, in digits.
  std::array<std::string, 2> sides;
  /// The words of the side that passes 2^62, from the lowest; or none.
  std::vector<Word> length;
};

struct LongSizes {
  /// Reads what `parse_sizes` does, for flat boards with one side of up to 1,000 digits. Throws
  /// InputError, or LimitError past 10^5 sizes.
  static LongSizes parse(std::string_view text);

  /// Whether only `parse` can read the text, or tell what is wrong with it.
  static bool are_in(std::string_view text);

  /// The same sizes, with 2^62 for each longer side.
  std::vector<SizeRange> shortened = {};
  std::vector<LongSize> sizes = {};
};

}  // namespace lightsout::runs

// One row of a board in text, in whichever way people write its cells.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lightsout/gf2/word.hpp>

namespace lightsout::detail {

struct TextRow {
  std::size_t cells = 0;
  std::vector<Word> lit;
  /// A bit for each cell, up to the word of the last hole.
  std::vector<Word> holes;
  bool has_hash = false;
  bool has_cross = false;
  bool has_letter_o = false;
};

struct TextFault {
  std::size_t offset;
  std::string cause;
};

class TextRowParser {
 public:
  /// If `lit_symbols` is given, those are lit, and every other symbol is off.
  explicit TextRowParser(std::string_view lit_symbols);

  /// Replaces `row` with the cells in `text`, up to the first fault.
  std::optional<TextFault> parse(std::string_view text, TextRow& row) const;

  /// Whether a line that is no row reads as words, and not as a row with a slip in it.
  bool is_prose(std::string_view line) const;

 private:
  enum class Meaning : unsigned char { stray, off, lit, hole, separator };

  Meaning meaning(char c) const { return meanings_[static_cast<unsigned char>(c)]; }

  std::array<Meaning, 256> meanings_{};
};

}  // namespace lightsout::detail

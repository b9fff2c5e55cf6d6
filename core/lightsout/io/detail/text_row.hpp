// One row of a picture in text.
//
//   row   = field {separator field}, the separator being the first found of ';', ',' and blanks
//   field = one cell, or a group of as many cells as the other fields have
//   cell  = a symbol, or a word such as 1.0 or true
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lightsout/gf2/word.hpp>

namespace lightsout::detail {

/// Which symbols a text uses. Letters count in lower case, and those past ASCII by their last byte.
using Symbols = std::bitset<256>;

struct TextFault {
  std::size_t offset;
  std::string cause;
};

struct TextRow {
  std::size_t cells = 0;
  /// A bit for each cell. The last two end with their last one.
  std::vector<Word> lit;
  std::vector<Word> holes;
  /// The cells that are lit unless they are all that the picture has for off: see TextRowParser.
  std::vector<Word> doubtful;
  /// The cells to a field, as in "110 001"; 0 unless there are several fields of several cells.
  std::size_t group = 0;
  /// The empty fields at the end, as in "1,0,".
  std::size_t empty_columns = 0;
  Symbols symbols;
  /// The symbols that are neither usual nor named as lit, and how many cells have them.
  Symbols strays;
  std::size_t stray_cells = 0;
  /// The first reason why the text is no row.
  std::optional<TextFault> fault;

  bool is_plain() const { return !fault && stray_cells == 0; }
};

class TextRowParser {
 public:
  /// If `lit_symbols` is given, those are lit and every other symbol is off. But 1, and a lit
  /// letter in the other case, are doubtful.
  explicit TextRowParser(std::string_view lit_symbols);

  bool has_lit_symbols() const { return !lit_symbols_.empty(); }
  const std::string& lit_symbols() const { return lit_symbols_; }
  /// Whether a symbol is one of those that are usually off, and is off here.
  bool is_usual_off(char c) const { return meaning(c) == Meaning::off; }
  bool is_stray(char c) const { return meaning(c) == Meaning::stray; }

  /// Replaces `row` with the cells in `text`. It goes on past a fault, to count them.
  void parse(std::string_view text, TextRow& row) const;
  TextRow parse(std::string_view text) const;
  /// The same if the text is 0 and 1 alone, in their usual meaning; returns whether it is.
  bool parse_digits(std::string_view text, TextRow& row) const;

 private:
  enum class Meaning : unsigned char { stray, off, lit, doubtful, hole };

  Meaning meaning(char c) const { return meanings_[static_cast<unsigned char>(c)]; }
  void parse_fields(std::string_view text, TextRow& row) const;
  bool parse_word(std::string_view word, std::size_t offset, bool alone, TextRow& row) const;
  void parse_symbols(std::string_view word, std::size_t offset, TextRow& row) const;

  std::string lit_symbols_;
  std::array<Meaning, 256> meanings_{};
};

/// The separator between the fields of a line: ';', ',', or else ' ' for any blanks.
char separator_in(std::string_view line);

}  // namespace lightsout::detail

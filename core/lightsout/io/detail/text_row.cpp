#include <algorithm>
#include <cstring>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/text_row.hpp>

namespace lightsout::detail {
namespace {

constexpr bool separates(char c) { return is_blank(c) || c == ',' || c == ';' || c == '"'; }

// Appends `count` cells, which must not cross a word.
void append(TextRow& row, Word lit, std::size_t count = 1) {
  if (row.cells % kWordBits == 0) row.lit.push_back(0);
  row.lit.back() |= lit << (row.cells % kWordBits);
  row.cells += count;
}

void mark_next_cell(const TextRow& row, std::vector<Word>& marks) {
  marks.resize(row.cells / kWordBits + 1);
  marks.back() |= Word{1} << (row.cells % kWordBits);
}

void note_fault(TextRow& row, std::size_t offset, std::string_view part, std::string_view cause) {
  if (row.fault) return;
  row.fault = {offset, part.empty() ? std::string(cause) : quoted(part).append(cause)};
}

// Takes the run of 0 and 1 at the start of the text, eight at a time, and returns its length.
std::size_t append_digits(std::string_view text, TextRow& row) {
  constexpr Word kBytes = 0x0101010101010101;
  std::size_t at = 0;
  for (Word eight = 0; at + 8 <= text.size(); at += 8) {
    std::memcpy(&eight, &text[at], 8);
    if ((eight & ~kBytes) != '0' * kBytes) break;
    append(row, (eight & kBytes) * 0x0102040810204080 >> 56, 8);
  }
  for (; at < text.size() && (text[at] | 1) == '1'; ++at) append(row, text[at] & 1);
  return at;
}

// Under --on these would be cells that nobody sees: wide and unbreakable spaces, joiners, marks.
bool is_invisible(std::string_view symbol) {
  return static_cast<unsigned char>(symbol[0]) < ' ' || symbol == "\u00a0" || symbol == "\u3000" ||
         symbol == "\ufeff" || (symbol >= "\u2000" && symbol <= "\u200f") || symbol == "\u202f";
}

}  // namespace

char separator_in(std::string_view line) {
  for (const char separator : {';', ','}) {
    if (line.find(separator) != std::string_view::npos) return separator;
  }
  return ' ';
}

TextRowParser::TextRowParser(std::string_view lit_symbols) : lit_symbols_(lit_symbols) {
  const auto give = [this](std::string_view characters, Meaning given) {
    for (const unsigned char c : characters) {
      if (c < 0x80) meanings_[c] = given;
    }
  };
  give("0.-", Meaning::off);
  give("1xX*oO#", lit_symbols.empty() ? Meaning::lit : Meaning::off);
  give("_", Meaning::hole);
  if (!lit_symbols.empty() && std::ranges::none_of(lit_symbols, is_digit))
    give("1", Meaning::doubtful);
  for (const char c : lit_symbols) {
    if (is_letter(c)) meanings_[c ^ 32] = Meaning::doubtful;
  }
  give(lit_symbols, Meaning::lit);
}

TextRow TextRowParser::parse(std::string_view text) const {
  TextRow row;
  parse(text, row);
  return row;
}

bool TextRowParser::parse_digits(std::string_view text, TextRow& row) const {
  row.cells = row.group = row.empty_columns = row.stray_cells = 0;
  row.lit.clear();
  row.holes.clear();
  row.doubtful.clear();
  row.symbols = row.strays = {};
  row.fault.reset();
  if (has_lit_symbols() || append_digits(text, row) < text.size()) return false;
  row.symbols.set('0').set('1');
  return true;
}

void TextRowParser::parse(std::string_view text, TextRow& row) const {
  if (parse_digits(text, row)) return;
  row.cells = 0;
  row.lit.clear();
  parse_fields(text, row);
}

void TextRowParser::parse_fields(std::string_view text, TextRow& row) const {
  constexpr std::string_view kEmpty = "a cell is empty; write 0 for off";
  const char separator = separator_in(text);
  const std::size_t length = trim(text).size();
  std::size_t fields = 0;
  std::size_t group = 0;
  bool was_short = false;
  // Fields between blanks are never empty, but a spreadsheet leaves two tabs round an empty cell.
  std::size_t tabs = 0;
  std::optional<std::size_t> empty_at;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_blank(text[at])) {
      if (text[at] == '\t' && separator == ' ' && fields > 0 && ++tabs == 2) empty_at = at;
      continue;
    }
    // Digits with one separator after each need none of what follows.
    for (; group == 1 && !empty_at && at + 2 < text.size() && (text[at] | 1) == '1' &&
           text[at + 1] == separator && !has_lit_symbols();
         ++fields) {
      row.symbols.set(static_cast<unsigned char>(text[at]));
      append(row, text[at] & 1);
      at += text[at + 2] == ' ' && at + 3 < text.size() ? 3 : 2;
      tabs = 0;
    }
    if (is_blank(text[at])) {
      --at;
      continue;
    }
    const std::size_t start = at;
    const std::size_t before = row.cells;
    const auto ends_field = [&](char c) { return separator == ' ' ? is_blank(c) : c == separator; };
    while (at < text.size() && !ends_field(text[at])) {
      const std::size_t first = at;
      while (at < text.size() && !separates(text[at])) ++at;
      if (at == first) {
        ++at;
        continue;
      }
      if (empty_at) note_fault(row, *empty_at, {}, kEmpty);
      const std::string_view word = text.substr(first, at - first);
      if (word.size() == 1 || !parse_word(word, first, word.size() == length, row))
        parse_symbols(word, first, row);
    }
    const std::size_t cells = row.cells - before;
    if (cells == 0) {
      empty_at = empty_at.value_or(start);
      continue;
    }
    tabs = at < text.size() && text[at] == '\t' ? 1 : 0;
    if (fields++ == 0) group = cells;
    // Only long groups, as in "10110 01101 10", may end with a shorter one.
    const std::string_view field = trim(text.substr(start, at - start));
    if (was_short || cells > group || (cells < group && group < 4)) {
      note_fault(row, start, field,
                 field == "..." ? " stands for cells that were left out; print the whole matrix"
                 : group == 1   ? " is neither 0 nor 1"
                                : " has not as many cells as the group before it");
    }
    if (separator == ';' && (field == "0,0" || field == "1,0") && cells == 2 && start == 0)
      note_fault(row, start, field, " is one cell or two; write 1.0 for one, or join rows by '/'");
    was_short = cells < group;
  }
  row.group = fields > 1 && group > 1 ? group : 0;
  // A group, or a whole row, may end with a separator, as MATLAB's do.
  if (separator != ' ' && group == 1) {
    const std::string_view tail = text.substr(text.find_last_not_of(" \t,;\"") + 1);
    row.empty_columns = std::ranges::count(tail, separator);
  }
}

// A cell written as a word: 1.0, -0., 1.000e+00, True, FALSE. Returns whether it is one.
bool TextRowParser::parse_word(std::string_view word, std::size_t offset, bool alone,
                               TextRow& row) const {
  std::optional<std::uint64_t> value;
  if (const std::string lower = word.size() <= 5 ? to_lower(word) : "";
      lower == "true" || lower == "false") {
    value = lower == "true" ? 1 : 0;
  } else {
    // Where 1 is drawn on dots or dashes, as in "1.1" or "-1", there are no zeros or separators.
    if (alone && word.find_first_not_of("1.-") == std::string_view::npos) return false;
    const bool marked = word.find_first_of(".eE") != std::string_view::npos;
    const auto number = marked || (word[0] == '-' && !alone) ? parse_decimal(word) : std::nullopt;
    if (!number) return false;
    value = number->natural();
  }
  if (value.value_or(2) > 1) note_fault(row, offset, word, " is neither 0 nor 1");
  parse_symbols(value == 1 ? "1" : "0", offset, row);
  return true;
}

void TextRowParser::parse_symbols(std::string_view word, std::size_t offset, TextRow& row) const {
  for (std::size_t at = 0, bytes = 1; at < word.size(); at += bytes) {
    Meaning given = meaning(word[at]);
    bytes = 1;
    if (given == Meaning::stray) {
      const std::size_t valid = character_bytes(word.substr(at));
      bytes = std::max<std::size_t>(valid, 1);
      const std::string_view symbol = word.substr(at, bytes);
      // These choose how an emoji is drawn.
      if (symbol == "\ufe0e" || symbol == "\ufe0f") continue;
      if (valid > 1 && lit_symbols_.find(symbol) != std::string::npos) {
        given = Meaning::lit;
      } else {
        row.strays.set(static_cast<unsigned char>(to_lower(symbol.back())));
        ++row.stray_cells;
        if (valid == 0 || is_invisible(symbol) || symbol.find_first_of("[]{}()") == 0) {
          note_fault(row, offset + at, symbol, " is not a cell");
        } else if (!has_lit_symbols()) {
          note_fault(row, offset + at, symbol,
                     " is not a cell; for other symbols, name the lit ones with --on");
        }
      }
    }
    if (given == Meaning::hole) mark_next_cell(row, row.holes);
    if (given == Meaning::doubtful) mark_next_cell(row, row.doubtful);
    row.symbols.set(static_cast<unsigned char>(to_lower(word[at + bytes - 1])));
    append(row, given == Meaning::lit ? 1 : 0);
  }
}

}  // namespace lightsout::detail

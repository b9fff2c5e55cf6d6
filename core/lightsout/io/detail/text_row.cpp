#include <algorithm>
#include <charconv>
#include <cstring>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/parts.hpp>
#include <lightsout/io/detail/text_row.hpp>

namespace lightsout::detail {
namespace {

// Appends `count` cells, which must not cross a word.
void append(TextRow& row, Word lit, std::size_t count = 1) {
  if (row.cells % kWordBits == 0) row.lit.push_back(0);
  row.lit.back() |= lit << (row.cells % kWordBits);
  row.cells += count;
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

// A cell written as a word: 1.0, -0., 1.000e+00, True, FALSE.
std::optional<double> word_value(std::string_view word) {
  if (word.size() == 4 && to_lower(word) == "true") return 1;
  if (word.size() == 5 && to_lower(word) == "false") return 0;
  if (std::ranges::none_of(word, [](char c) { return c == '.' || to_lower(c) == 'e'; }))
    return std::nullopt;
  double value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return value;
}

// A spreadsheet leaves a blank cell between two separators. Tabs may also indent, or pad the end.
std::optional<std::size_t> empty_cell(std::string_view text) {
  const std::size_t last = text.find_last_not_of(" \t,;");
  const std::string_view separators =
      text.find_first_of(",;") == std::string_view::npos ? "\t" : ",;";
  bool filled = false;
  for (std::size_t at = text.find_first_not_of(" \t"); last != std::string_view::npos && at < last;
       ++at) {
    const bool separates = separators.find(text[at]) != std::string_view::npos;
    if (separates && !filled) return at;
    filled = !separates && (filled || !is_blank(text[at]));
  }
  return std::nullopt;
}

}  // namespace

TextRowParser::TextRowParser(std::string_view lit_symbols) {
  const auto give = [this](std::string_view characters, Meaning given) {
    for (const char c : characters) {
      meanings_[static_cast<unsigned char>(to_lower(c))] = given;
      meanings_[static_cast<unsigned char>(is_letter(c) ? c & ~32 : c)] = given;
    }
  };
  give(" \t,;\"", Meaning::separator);
  give("0.-", Meaning::off);
  give("x*o#", lit_symbols.empty() ? Meaning::lit : Meaning::off);
  give("_", Meaning::hole);
  give(lit_symbols, Meaning::lit);
  give("1", Meaning::lit);
}

std::optional<TextFault> TextRowParser::parse(std::string_view text, TextRow& row) const {
  const auto clear = [&] {
    row.cells = 0;
    row.lit.clear();
    row.holes.clear();
    row.has_hash = row.has_cross = row.has_letter_o = false;
  };
  clear();
  if (append_digits(text, row) == text.size()) return std::nullopt;
  clear();

  if (const auto at = empty_cell(text)) return TextFault{*at, "a cell is empty; write 0 for off"};

  // Where 1 is drawn on dots, as in "1.1" or "..1.", there are no zeros and no separators.
  const std::string_view trimmed = trim(text);
  const bool drawn = trimmed.find_first_not_of("1.") == std::string_view::npos;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at;
    while (end < text.size() && meaning(text[end]) != Meaning::separator) ++end;
    const std::string_view word = text.substr(at, end - at);
    if (const auto value = word.size() > 1 && !drawn ? word_value(word) : std::nullopt) {
      if (*value != 0 && *value != 1) {
        return TextFault{at, fmt::format("{} is neither 0 nor 1", quoted(word))};
      }
      append(row, *value == 1 ? 1 : 0);
      at = end;
    }
    for (; at < end; ++at) {
      const char c = text[at];
      if (meaning(c) == Meaning::stray) {
        // The continuation bytes of a UTF-8 character belong in the message.
        std::size_t bytes = 1;
        while (at + bytes < end && (text[at + bytes] & 0xc0) == 0x80) ++bytes;
        return TextFault{at, fmt::format("{} is not a cell", quoted(text.substr(at, bytes)))};
      }
      if (meaning(c) == Meaning::hole) {
        row.holes.resize(row.cells / kWordBits + 1);
        row.holes.back() |= Word{1} << (row.cells % kWordBits);
      }
      row.has_hash = row.has_hash || c == '#';
      row.has_cross = row.has_cross || to_lower(c) == 'x' || c == '*';
      row.has_letter_o = row.has_letter_o || to_lower(c) == 'o';
      append(row, meaning(c) == Meaning::lit ? 1 : 0);
    }
    ++at;
  }
  return std::nullopt;
}

bool TextRowParser::is_prose(std::string_view line) const {
  // A spreadsheet's row with "NaN" in it is still a row.
  const auto is_bit = [](std::string_view field) {
    return trim(field) == "0" || trim(field) == "1" || word_value(trim(field));
  };
  const std::size_t length = trim(line).size();
  const Parts fields(line, "\t,;");
  const Parts words(trim(line), " ");
  const std::ptrdiff_t word_count = std::ranges::distance(words);
  if (line.find_first_of("\t,;") != std::string_view::npos && std::ranges::any_of(fields, is_bit))
    return false;
  if (word_count > 2 && std::ranges::count_if(words, is_bit) + 1 >= word_count) return false;

  // A header names every column; anything else needs a word that cannot be cells with a slip.
  const auto is_text = [this](char c) { return is_letter(c) && meaning(c) == Meaning::stray; };
  if (std::ranges::count_if(fields,
                            [&](auto field) { return std::ranges::any_of(field, is_text); }) > 1)
    return true;
  for (std::size_t at = 0, end = 0; at < line.size(); at = end + 1) {
    end = std::find_if_not(line.begin() + at, line.end(), is_letter) - line.begin();
    const std::string_view word = line.substr(at, end - at);
    const bool capitalised =
        word.size() >= 3 && is_text(word[0]) && word[0] < 'a' && word[1] >= 'a';
    const bool stands_apart = word.size() >= 3 || word_count > 1 || word.size() == length;
    if (capitalised || (stands_apart && std::ranges::count_if(word, is_text) >= 2)) return true;
  }
  return false;
}

}  // namespace lightsout::detail

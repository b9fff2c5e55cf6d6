#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/modular/detail/number_grid.hpp>

namespace lightsout::modular {

using namespace lightsout::detail;

namespace {

constexpr std::size_t kDeepest = 8;

bool has_only(std::string_view text, std::string_view symbols) {
  return text.find_first_not_of(symbols) == std::string_view::npos;
}

std::string_view unquoted(std::string_view field) {
  field = trim(field);
  const bool is_quoted = field.size() >= 2 && field.front() == '"' && field.back() == '"';
  return is_quoted ? trim(field.substr(1, field.size() - 2)) : field;
}

// Between commas or semicolons, a field may be empty.
std::vector<std::string_view> fields_in(std::string_view row) {
  const std::size_t separator =
      row.find(';') != std::string_view::npos ? row.find(';') : row.find(',');
  const bool by_blanks = separator == std::string_view::npos;
  std::vector<std::string_view> fields = split(row, !by_blanks ? row.substr(separator, 1)
                                                    : row.starts_with('|') ? " \t|"
                                                                           : " \t");
  if (by_blanks) std::erase(fields, "");
  std::ranges::transform(fields, fields.begin(), unquoted);
  return fields;
}

std::optional<std::int64_t> symbol_value(std::string_view word) {
  const std::string lower = word.size() <= 5 ? to_lower(word) : "";
  if (lower == "." || lower == "false") return 0;
  if (lower == "x" || lower == "*" || lower == "true") return 1;
  return lower == "_" ? std::optional(NumberGrid::kHole) : std::nullopt;
}

// As in "012" or ".x2". With a 0 in it, "1.0" is a number.
bool is_run_of_cells(std::string_view word) {
  return has_only(word, "0123456789_xX*") || has_only(word, "123456789._xX*");
}

// As in "#N/A" or "#DIV/0!", which would pass for a comment.
bool is_sheet_error(std::string_view word) {
  return word == "#N/A" || (word.size() > 3 && (word.ends_with('!') || word.ends_with('?')) &&
                            has_only(word, "#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0!?"));
}

// A title, or the names of columns. A row with a slip in it is neither.
bool is_heading(std::string_view text) {
  std::size_t cells = 0;
  std::size_t words = 0;
  std::size_t longest = 0;
  for (std::string_view rest = text, field; !(field = take_field(rest)).empty();) {
    const std::string lower = to_lower(field);
    if (lower == "nan" || lower == "na" || lower == "null" || lower == "none" || lower == "inf")
      return false;
    const bool is_cell =
        parse_decimal(field) || symbol_value(field) || has_only(field, "0123456789._xX*/");
    if (cells + words == 0 && (is_cell || !is_letter(field[0]))) return false;
    ++(is_cell ? cells : words);
    longest = std::max<std::size_t>(longest, is_cell ? 0 : std::ranges::count_if(field, is_letter));
  }
  return longest >= 3 ? cells <= words + 1 : cells == 0 && words > 1;
}

// Where the first bracket stands, after any name and call.
std::optional<std::size_t> literal_start_in(std::string_view text) {
  const std::size_t bracket = text.find_first_of("[{");
  if (bracket == std::string_view::npos) return std::nullopt;
  const std::string_view before = trim(text.substr(0, bracket));
  const bool fits =
      before.empty() || std::string_view("=(,").find(before.back()) != std::string_view::npos;
  return fits && (before.empty() || is_letter(before[0])) ? std::optional(bracket) : std::nullopt;
}

std::int64_t reduced(std::string_view digits, Residue modulus) {
  std::uint64_t rest = 0;
  for (const char digit : digits) rest = (10 * rest + (digit - '0')) % modulus;
  return static_cast<std::int64_t>(rest);
}

}  // namespace

std::int64_t parse_cell(std::string_view word, const CellRange& range) {
  if (std::string_view rest = word; consume(rest, "\u2212") && !rest.empty() && is_digit(rest[0]))
    return parse_cell(fmt::format("-{}", rest), range);
  const std::optional<Decimal> number = parse_decimal(word);
  if (!number) {
    if (const std::optional<std::int64_t> value = symbol_value(word)) return *value;
    throw InputError(word.empty() ? "a cell is empty" : in_quotes(word) + " is not a number");
  }
  const std::string_view digits = word.substr(word[0] == '-' || word[0] == '+' ? 1 : 0);
  const bool is_digits = std::ranges::all_of(digits, is_digit);
  if (range.is_board) {
    const Residue modulus = *range.modulus;
    const bool looks_joined = modulus > 10 && is_digits && digits.size() > 1 && digits[0] == '0';
    if (number->natural().value_or(modulus) < modulus && !looks_joined)
      return static_cast<std::int64_t>(*number->whole);
    if (looks_joined)
      throw InputError(in_quotes(word) + " starts with 0; above 10 states, cells need separators");
    throw InputError(fmt::format("{} is not a state: mod {}, a cell is from 0 to {}",
                                 in_quotes(word), modulus, modulus - 1));
  }
  const std::int64_t sign = number->negative ? -1 : 1;
  if (number->whole.value_or(UINT64_MAX) <= INT64_MAX)
    return sign * static_cast<std::int64_t>(*number->whole);
  if (range.modulus && is_digits) return sign * reduced(digits, *range.modulus);
  throw InputError(in_quotes(word) + " is not a whole number below 2^63");
}

std::optional<NumberGrid> NumberGridReader::next() {
  while (done_.empty()) {
    const std::optional<std::string_view> line = input_.read_line();
    if (line) {
      read_line(trim(line_ = *line));
      continue;
    }
    if (!holds_rows_.empty()) input_.fail("a bracket is never closed");
    end_block();
    if (done_.empty()) return std::nullopt;
  }
  NumberGrid grid = std::move(done_.front());
  done_.pop_front();
  if (done_.empty()) held_cells_ = 0;
  return grid;
}

void NumberGridReader::fail(std::string_view part, std::string_view cause) const {
  input_.fail(cause, is_field_ ? 0 : part.data() - line_.data() + 1);
}

void NumberGridReader::read_line(std::string_view text) {
  if (!holds_rows_.empty()) return read_literal(text);
  const bool is_rule = text.size() >= 3 && has_only(text, "-=+|: ");
  if (is_rule && text.find_first_of("|+") != std::string_view::npos) return;
  if (is_rule || is_empty_line(text)) return end_block();
  if (is_comment(unquoted(text))) return read_comment(unquoted(text));
  if (const std::optional<std::size_t> start = literal_start_in(text))
    return read_literal(text.substr(*start));
  if (is_field_) return read_rows(text);
  // A table's corner is empty, and its columns are named or numbered.
  const bool has_corner = text[0] == ',' || text[0] == ';' || text.starts_with("\"\"");
  const std::vector<std::string_view> labels =
      has_corner ? fields_in(text) : std::vector<std::string_view>();
  const bool names_columns = labels.size() > 1 && block_.rows.empty() &&
                             (count_up(std::span(labels).subspan(1)) || is_heading(text));
  if (!names_columns && !is_heading(text)) return read_rows(text);
  end_block();
  has_labels_ = names_columns;
  first_label_ = names_columns ? parse_digits(labels[1]) : std::nullopt;
}

void NumberGridReader::read_comment(std::string_view text) {
  if (has_only(text, "#. ") && text.find('.') != std::string_view::npos)
    fail(text, "'#' starts a comment here; write the cells as digits");
  if (const std::string_view first = fields_in(text)[0]; is_sheet_error(first))
    fail(text, in_quotes(first) + " is not a number");
  const bool is_ours = text.starts_with("# board ");
  if (is_ours || is_numbered_heading(text)) end_block();
  if (is_ours) block_.is_witness = text.ends_with(": unsolvable");
}

void NumberGridReader::read_rows(std::string_view text) {
  if (text.find('/') == std::string_view::npos) return add_row(text);
  end_block();
  if (std::ranges::count(text, '"') == 2) text = unquoted(text);
  for (const std::string_view row : split(text, "/")) add_row(trim(row));
  end_block();
}

void NumberGridReader::add_row(std::string_view text) {
  input_.require_room(24 * text.size(), "the row");
  std::vector<std::string_view> fields = fields_in(text);
  // Otherwise the numbers above were a row, with its first cell left empty.
  if (first_label_ && !fields.empty() &&
      parse_digits(fields[0]) != *first_label_ + block_.rows.size())
    fail(text, "the first row has an empty cell; as a header, it needs rows numbered as it is");
  if (has_labels_ && !fields.empty()) fields.erase(fields.begin());
  for (; fields.size() > 1 && fields.back().empty(); fields.pop_back())
    block_.has_empty_column = true;
  if (fields.empty()) fail(text, "a row is empty");
  const bool takes_digits = !has_labels_ && (!range_.is_board || *range_.modulus <= 10);
  if (fields.size() == 1 && takes_digits && !fields[0].empty() && is_run_of_cells(fields[0])) {
    for (std::size_t at = 0; at < fields[0].size(); ++at) add_cell(fields[0].substr(at, 1));
  } else {
    for (const std::string_view field : fields) add_cell(field);
  }
  end_row();
}

void NumberGridReader::add_cell(std::string_view word) {
  if (row_.cells.empty()) row_.line = input_.line_number();
  if (++held_cells_ % (1 << 16) == 0) input_.require_room(32 * held_cells_, "the picture");
  try {
    row_.cells.push_back(parse_cell(word, range_));
  } catch (const InputError& error) {
    fail(word, error.what());
  }
}

void NumberGridReader::end_row() {
  if (row_.cells.empty()) return;
  held_cells_ += 4;
  input_.require_room(64 * block_.rows.size(), "the picture");
  block_.rows.push_back(std::exchange(row_, {}));
}

void NumberGridReader::end_block() {
  if (block_.rows.empty()) return;
  block_.is_list = block_.is_list && block_.rows.size() == 1;
  done_.push_back(std::exchange(block_, {}));
  has_labels_ = false;
  first_label_.reset();
}

// Within one pair of brackets, as MATLAB has it.
void NumberGridReader::end_list_of_cells() {
  if (!row_.cells.empty()) holds_rows_.back() = true;
  end_row();
}

std::string_view NumberGridReader::read_string(std::string_view text) {
  const std::size_t end = text.find(text[0], 1);
  if (end == std::string_view::npos) fail(text, "a quote is never closed");
  if (!row_.cells.empty()) fail(text, "a list holds both numbers and strings");
  const std::string_view rows = text.substr(1, end - 1);
  read_rows(rows);
  if (rows.find('/') == std::string_view::npos) holds_rows_.back() = true;
  return text.substr(end + 1);
}

void NumberGridReader::read_literal(std::string_view text) {
  const bool continues = text.ends_with(',');
  while (!text.empty()) {
    const char c = text[0];
    if (c == '[' || c == '{') {
      if (!row_.cells.empty()) fail(text, "a list holds both numbers and lists");
      if (holds_rows_.size() == kDeepest) fail(text, "brackets are nested more than 8 deep");
      holds_rows_.push_back(false);
    } else if (holds_rows_.empty()) {
      // What follows a literal ends its call or its statement.
      if (c == ')' || c == '#' || c == '%' || text.starts_with("dtype")) return;
      if (!is_blank(c) && c != ',' && c != ';') fail(text, "this follows the last bracket");
    } else if (c == ']' || c == '}') {
      const bool is_board = holds_rows_.back();
      holds_rows_.pop_back();
      if (holds_rows_.empty() && !is_board && !row_.cells.empty()) block_.is_list = true;
      holds_rows_.empty() || is_board ? end_row() : end_list_of_cells();
      if (is_board) end_block();
    } else if (c == '"' || c == '\'') {
      text = read_string(text);
      continue;
    } else if (c == '#' || c == '%' || text.starts_with("//")) {
      break;
    } else if (c == ';') {
      end_list_of_cells();
    } else if (!is_blank(c) && c != ',') {
      const std::string_view word = text.substr(0, text.find_first_of(" \t,;[]{}"));
      add_cell(word);
      text.remove_prefix(word.size() - 1);
    }
    text.remove_prefix(1);
  }
  if (holds_rows_.size() == 1 && !continues &&
      (row_.line == input_.line_number() || holds_rows_[0]))
    end_list_of_cells();
}

void require_rectangle(const NumberGrid& grid, const std::string& name) {
  const std::size_t cols = grid.rows[0].cells.size();
  for (const auto& [cells, line] : grid.rows) {
    if (cells.size() == cols) continue;
    throw InputError(fmt::format("{}, line {}: this row has {}, and the rows above have {}", name,
                                 line, counted(cells.size(), "cell", "cells"), cols));
  }
}

}  // namespace lightsout::modular

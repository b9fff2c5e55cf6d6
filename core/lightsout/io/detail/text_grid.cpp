#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/parts.hpp>
#include <lightsout/io/detail/text_grid.hpp>

namespace lightsout::detail {
namespace {

// A spreadsheet writes an empty row as its separators alone.
bool is_empty_line(std::string_view line) {
  return line.find_first_not_of(" \t,;") == std::string_view::npos;
}

constexpr std::string_view kBetweenNumbers = " \t,;xX";

// A number has no leading zero, as a row might.
std::optional<std::size_t> plain_number(std::string_view word) {
  std::size_t number = SIZE_MAX;
  const char* end = std::from_chars(word.data(), word.data() + word.size(), number).ptr;
  if (word.empty() || end != word.data() + word.size() || (word[0] == '0' && word.size() > 1))
    return std::nullopt;
  return number;
}

// As in "#1" or "# 12". Nobody draws one row with both '#' and '1' for on.
bool is_numbered_heading(std::string_view line) {
  line = trim(line);
  if (!consume(line, "#")) return false;
  if (line.ends_with(':')) line.remove_suffix(1);
  return plain_number(trim(line)).value_or(0) > 0;
}

// pandas heads its columns 0, 1, 2, ...
bool numbers_the_columns(std::string_view line) {
  std::size_t count = 0;
  for (const std::string_view word : Parts(line, kBetweenNumbers)) {
    if (!word.empty() && plain_number(word) != count++) return false;
  }
  return count >= 3 && line.starts_with('0');
}

}  // namespace

TextGridReader::TextGridReader(Input& input, std::string_view lit_symbols)
    : input_(input), builder_(input, lit_symbols) {}

std::optional<Problem> TextGridReader::next(std::size_t least_rows) {
  while (const auto line = input_.read_line()) {
    if (read_line(*line) && builder_.rows() >= least_rows) return take_board();
  }
  settle_heading(0);
  return builder_.rows() > 0 ? std::optional(take_board()) : std::nullopt;
}

// Returns whether the line ends a block.
bool TextGridReader::read_line(std::string_view line) {
  if (is_empty_line(line) || is_fence(line)) {
    // A size line may stand apart from its rows, but a row of digits alone is a board.
    if (heading_ && !builder_.parser().parse(heading_->text, row_)) settle_heading(0);
    return block_ended_ = true;
  }
  // The comments that we write ourselves are common enough to be spared the parser.
  if (line.starts_with("# board ")) {
    (builder_.rows() == 0 ? unsolvable_ : next_unsolvable_) = trim(line).ends_with(": unsolvable");
    return pass_comment(line);
  }
  const bool starts_block = builder_.rows() == 0 || block_ended_;
  if (is_numbered_heading(line) && (starts_block || trim(heading_opening_) == "#"))
    return pass_comment(line);
  const std::size_t first_joint = line.find_first_of("/|");
  if (builder_.rows() == 0 && first_joint == std::string_view::npos && hold_heading(line))
    return false;

  for (std::size_t at = 0; at < line.size();) {
    const std::size_t end = at == 0 ? first_joint : line.find_first_of("/|", at);
    const std::string_view text = line.substr(at, end - at);
    if (const auto fault = builder_.parser().parse(text, row_);
        fault || (at == 0 && row_.cells == 0)) {
      if (at == 0 && is_comment(line)) return pass_comment(line);
      if (at == 0 && starts_block &&
          (builder_.parser().is_prose(line) || numbers_the_columns(line))) {
        return false;
      }
      if (fault) builder_.fail_at(input_.line_number(), at + fault->offset + 1, fault->cause);
    }
    if (row_.cells > 0) {
      settle_heading(row_.cells);
      builder_.add_row(row_, input_.line_number(), at + 1);
    }
    at += text.size() + 1;
  }
  block_ended_ = first_joint != std::string_view::npos || builder_.rows() == promised_rows_;
  return block_ended_;
}

// A comment like the one above the board heads the next board. Any other stands inside this one.
bool TextGridReader::pass_comment(std::string_view line) {
  const std::string_view text = trim(line);
  const std::string_view opening = text.substr(0, text.find_first_of("0123456789:"));
  const bool ends_block = builder_.rows() > 0 && opening == heading_opening_;
  if (builder_.rows() == 0 || ends_block) heading_opening_ = opening;
  block_ended_ = block_ended_ || ends_block;
  return ends_block;
}

bool TextGridReader::is_comment(std::string_view line) const {
  line = trim(line);
  if (line.starts_with("//") || line.starts_with('%')) return true;
  // '#' is also a cell, so "##q#" and "# . q" are rows with a slip in them.
  if (!line.starts_with('#')) return false;
  const Parts words(line, " ");
  if (std::ranges::distance(words) > 2 &&
      std::ranges::all_of(words, [](auto word) { return word.size() <= 1; }))
    return false;
  return (line.starts_with("# ") && line.find('#', 1) == std::string_view::npos) ||
         builder_.parser().is_prose(line.substr(1));
}

bool TextGridReader::hold_heading(std::string_view line) {
  line = trim(line);
  if (line.size() > 48 || !is_digit(line.front()) || !is_digit(line.back())) return false;
  std::vector<std::size_t> numbers;
  for (const std::string_view word : Parts(line, kBetweenNumbers)) {
    if (!word.empty() && numbers.emplace_back(plain_number(word).value_or(0)) == 0) return false;
  }
  if (heading_ || numbers.size() > 2) return false;
  heading_ = Heading{std::string(line), input_.line_number(), numbers.front(), numbers.back()};
  return true;
}

// "10" is a size above a row of ten cells, and a row above a row of two.
void TextGridReader::settle_heading(std::size_t next_row_cells) {
  if (!heading_) return;
  const Heading heading = std::move(*heading_);
  heading_.reset();
  TextRow row;
  const auto fault = builder_.parser().parse(heading.text, row);
  const bool fits = next_row_cells == heading.first || next_row_cells == heading.second;
  if (!fault && (row.cells == next_row_cells || !fits))
    return builder_.add_row(row, heading.line, 1);
  if (fits) {
    promised_rows_ = next_row_cells == heading.second ? heading.first : heading.second;
    return;
  }
  if (heading.text.size() == next_row_cells ||
      heading.text.find_first_of("23456789") == std::string::npos)
    builder_.fail_at(heading.line, fault->offset + 1, fault->cause);
  builder_.fail_at(heading.line, fault->offset + 1,
                   fmt::format("{} is neither a row nor the size of the rows under it",
                               detail::quoted(heading.text)));
}

Problem TextGridReader::take_board() {
  if (const std::size_t promised = std::exchange(promised_rows_, 0);
      promised != 0 && promised != builder_.rows()) {
    builder_.fail_at(
        builder_.first_line(), 1,
        fmt::format("the size line promises {} rows, and there are {}", promised, builder_.rows()));
  }
  return {.picture = builder_.take(),
          .unsolvable = std::exchange(unsolvable_, std::exchange(next_unsolvable_, false))};
}

}  // namespace lightsout::detail

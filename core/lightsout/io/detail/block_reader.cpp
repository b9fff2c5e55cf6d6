#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/block_reader.hpp>
#include <lightsout/io/detail/blocks.hpp>
#include <lightsout/io/detail/brackets.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/lines.hpp>

namespace lightsout::detail {
namespace {

std::string_view opening_of(std::string_view heading) {
  heading = trim(heading);
  return heading.substr(0, heading.find_first_of("0123456789:"));
}

bool has_joiner(std::string_view text) { return text.find('/') != npos || text.find('|') != npos; }

// The comments that we write ourselves are common enough to be spared the parser.
bool is_our_heading(std::string_view line) { return line.starts_with("# board "); }

}  // namespace

std::optional<Preamble> BlockReader::read_preamble() {
  Preamble above;
  while (lines_.peek() != nullptr && pass_line(above)) lines_.pop();
  if (lines_.peek() != nullptr) {
    had_block_ = true;
    had_size_ = had_size_ || !above.sizes.empty();
    return above;
  }
  if (!above.sizes.empty()) {
    const SizeLine& size = above.sizes[0];
    builder_.fail_at(size.line, 1,
                     detail::quoted(size.text) + " is neither a row nor the size of any rows");
  }
  if (had_block_ || first_title_.empty()) return std::nullopt;
  throw InputError(fmt::format(
      "{} holds no board: {} reads as a title; if it is a row, name the lit symbols with --on",
      lines_.input().name(), first_title_));
}

// Takes note of the next line, and returns whether it stands above the block.
bool BlockReader::pass_line(Preamble& above) {
  const Line& line = *lines_.peek();
  if (is_empty_line(line.text)) {
    above.header.clear();
    return true;
  }
  if (is_our_heading(line.text) || is_numbered_heading(line.text) ||
      is_picture_comment(line.text, parser_)) {
    if (is_our_heading(line.text)) above.unsolvable = trim(line.text).ends_with(": unsolvable");
    above.opening = opening_of(line.text);
    if (keeps_titles_) above.title = title_of(line.text);
    return true;
  }
  if (above.sizes.size() < 2 && next_.is_size(!had_block_ && (shape_ || !above.opening))) {
    const bool stands_alone = lines_.peek(1) != nullptr && is_empty_line(lines_.peek(1)->text);
    above.sizes.push_back(
        {size_numbers(line.text), std::string(trim(line.text)), line.number, stands_alone});
    return true;
  }
  // Contests end their input with a size of zero.
  if (had_size_ && above.sizes.empty() && line.text.find_first_not_of("0 ") == npos &&
      !size_numbers(line.text).empty() && next_.line_under() == nullptr)
    return true;
  if (line.text.size() > 1 && is_digit(line.text[0]) &&
      line.text.substr(0, 64).find_first_not_of("01/") == npos)
    return false;

  if (next_.cells_of(line).text.data() == line.text.data())
    above.literal = literal_start(line.text, parser_);
  if (above.literal) return false;
  if (is_rule_above(above)) return true;
  if (!next_.is_heading()) return false;
  next_.require_no_row_in_title();
  above.header_indent = line.text.find_first_not_of(" \t");
  const std::vector<std::string_view> labels = labels_in(next_.cells_of(line).text);
  above.header.assign(labels.begin(), labels.end());
  above.opening = opening_of(line.text);
  if (keeps_titles_) above.title = title_of(line.text);
  if (first_title_.empty())
    first_title_ = fmt::format("line {}, {},", line.number, quoted(trim(line.text)));
  return true;
}

// "---" is a row of a picture in dashes, but not among pictures in digits or of another width.
bool BlockReader::is_rule_above(const Preamble& above) {
  const std::string_view text = trim(lines_.peek()->text);
  if (!above.header.empty() && text.find("--") != npos && text.starts_with('|') &&
      text.find_first_not_of("-|: ") == npos)
    return true;
  if (!is_rule(text)) return false;
  if (had_zeros_ || !parser_.parse(text).is_plain()) return true;
  const std::size_t width = text.size();
  const auto symbol = static_cast<unsigned char>(text[0]);
  const Line* next = lines_.peek(1);
  const TextRow under =
      next == nullptr || is_empty_line(next->text) ? TextRow() : parser_.parse(next->text);
  return under.cells > 0 && !under.symbols[symbol] &&
         (under.cells != width ||
          (had_block_ && shape_ && (under.symbols['0'] || under.symbols['1'])));
}

bool BlockReader::at_board_end() const { return shape_ && builder_.rows() == board_rows(*shape_); }

// PARI/GP prints a blank line under each row in brackets.
bool BlockReader::is_double_spaced() {
  const Line* next = lines_.peek(1);
  return next != nullptr && next_.cells_of(*next).in_brackets &&
         next->number == builder_.first_line() + 2 * builder_.rows();
}

// A drawn table has "+---+" between its rows.
bool BlockReader::is_rule_in_table() {
  const std::string_view text = trim(lines_.peek()->text);
  return text.starts_with('+') && is_rule(text) && lines_.peek(1) != nullptr &&
         trim(lines_.peek(1)->text).starts_with('|');
}

// Parses the next line into `row_`, less its frame and its label. `label` is that of the row above.
Cells BlockReader::parse_row(bool labelled, std::optional<std::uint64_t>& label) {
  Cells cells = next_.cells_of(*lines_.peek());
  // A joiner at the end of a line only says that another row follows.
  if (const std::size_t joiner = cells.text.find_first_of("/|");
      joiner != npos && joiner > 0 && trim(cells.text.substr(joiner + 1)).empty())
    cells.text = cells.text.substr(0, joiner);
  const std::optional<std::uint64_t> above = std::exchange(label, std::nullopt);
  if (const auto fields = labelled ? labels_in(cells.text) : std::vector<std::string_view>();
      fields.size() > 1) {
    label = parse_digits(fields[0]);
    const std::size_t length = fields[1].data() - cells.text.data();
    cells = {cells.text.substr(length), cells.column + length};
  }
  parser_.parse(cells.text, row_);
  if (has_joiner(cells.text)) {
    row_.fault = {0, "a whole board stands under rows; put a blank line between them"};
  } else if (cells.in_brackets && row_.group > 0) {
    row_.fault = {0, "a cell in brackets is 0 or 1"};
  } else if (!row_.fault && above && label != *above + 1) {
    row_.fault = {0, "this row's label does not follow the one above it"};
  }
  return cells;
}

// Whether the next line, which stands under rows and is parsed in `row_`, belongs to the next
// block.
bool BlockReader::ends_block(const Preamble& above, bool labelled) {
  const Line& line = *lines_.peek();
  const bool is_row =
      !row_.fault && row_.cells == builder_.cols() && (row_.strays & ~builder_.strays()).none();
  if (!above.sizes.empty() && !size_numbers(line.text).empty()) {
    const std::vector<std::size_t>& size = above.sizes.back().numbers;
    const bool is_full = size.front() * size.back() == builder_.rows() * builder_.cols();
    if (is_row ? is_full && trim(line.text) == "0 0" : is_full || size.size() == 1) return true;
  }
  if (is_rule(line.text)) {
    const auto symbol = static_cast<unsigned char>(trim(line.text)[0]);
    return at_board_end() || (!is_row && !builder_.symbols()[symbol]);
  }
  if (is_row) return false;
  if (literal_start(line.text, parser_) && next_.cells_of(line).text.data() == line.text.data())
    return true;
  if (!next_.is_heading()) return false;
  if (labelled && !trim(line.text).starts_with('>') &&
      labels_in(line.text).size() <= above.header.size() &&
      !std::ranges::equal(labels_in(line.text), above.header) && next_.line_under() != nullptr)
    next_.refuse_wrapped_columns();
  // Words between rows end a board only where the file heads its boards.
  return above.opening || !above.sizes.empty() || at_board_end() ||
         (row_.fault && is_prose(line.text, row_, parser_) && next_.line_under() == nullptr);
}

CellBlock BlockReader::read_joined_rows() {
  const Line& line = *lines_.peek();
  builder_.add_joined(line.text, "/|", line.number, 1);
  if (!shape_ && builder_.cols() == 1 && line.text.find('/') == npos) {
    builder_.fail_at(line.number, 1,
                     fmt::format("'|' may part rows or cells: --size {}x1 takes each line as a "
                                 "board, and the whole board's --size as a row",
                                 builder_.rows()));
  }
  lines_.pop();
  CellBlock block = builder_.take();
  block.is_joined = true;
  return block;
}

void BlockReader::Doubts::note(const Line& line, const TextRow& row, bool is_bare) {
  // Digits may be indented unevenly, but not between tabs.
  const std::size_t length = line.text.find_last_not_of(" \t") + 1;
  const bool may_have_blank_cells = is_bare && (!row.symbols['1'] || line.text.find('\t') != npos);
  if (may_have_blank_cells && last_length > 0 && length != last_length && uneven_line == 0)
    uneven_line = line.number;
  last_length = length;
  if (is_rule(line.text)) {
    rule_line = line.number;
    rule_symbol = trim(line.text)[0];
  } else {
    symbols |= row.symbols;
  }
}

CellBlock BlockReader::read_rows(const Preamble& above) {
  const bool labelled = next_.has_row_labels(above.header, above.header_indent);
  bool in_brackets = false;
  std::optional<std::uint64_t> label;
  Doubts doubts;
  for (const Line* line = nullptr; (line = lines_.peek()) != nullptr; lines_.pop()) {
    const bool is_first = builder_.rows() == 0;
    if (is_empty_line(line->text)) {
      if (in_brackets && is_double_spaced()) continue;
      break;
    }
    // "#1" is a row, except under a board that has such a heading.
    const bool may_be_numbered = above.opening && trim(*above.opening).size() <= 1;
    if (!is_first && (is_our_heading(line->text) || is_picture_comment(line->text, parser_) ||
                      (may_be_numbered && is_numbered_heading(line->text)))) {
      if (above.opening == opening_of(line->text) || at_board_end()) break;
      if (above.opening && above.opening->starts_with(trim(line->text)[0]))
        doubts.rows_above_comments.push_back(builder_.rows());
      continue;
    }
    Cells cells{line->text};
    const bool is_digits = !labelled && parser_.parse_digits(cells.text, row_);
    if (!is_digits) {
      if (!is_first && !at_board_end() && is_rule_in_table()) continue;
      if (const std::string_view text = trim(next_.cells_of(*line).text);
          is_first && !labelled && has_joiner(text.substr(0, text.size() - 1)))
        return read_joined_rows();
      cells = parse_row(labelled, label);
    }
    const bool goes_on =
        is_first || (is_digits && row_.cells == builder_.cols() && above.sizes.empty());
    if (!goes_on && ends_block(above, labelled)) break;
    in_brackets = is_first ? cells.in_brackets : in_brackets;
    builder_.add_row(row_, line->number, cells.column);
    if (is_digits) {
      doubts.symbols |= row_.symbols;
    } else {
      doubts.note(*line, row_, !labelled && !in_brackets);
    }
  }
  had_zeros_ = doubts.symbols['0'];
  CellBlock block = builder_.take();
  if (!shape_ && above.sizes.empty()) refuse_doubts(doubts, block.picture);
  block.is_list = in_brackets;
  const std::size_t corner = labelled && above.header[0].empty() ? 1 : 0;
  if (in_brackets || above.header.size() == builder_.cols() + corner) block.empty_columns = 0;
  return block;
}

// Blanks for the cells that are off; a rule whose symbol the other rows have another one for; or
// comments that cut equal parts.
void BlockReader::refuse_doubts(const Doubts& doubts, const Picture& picture) const {
  const std::size_t rows = picture.cells.rows();
  const auto refuse = [&](std::size_t line) {
    builder_.fail_at(line, 1,
                     fmt::format("this line may stand between boards or inside one: give the "
                                 "boards' --size, or --size {}x{} for one board",
                                 rows, picture.cells.cols()));
  };
  if (doubts.uneven_line > 0 && picture.cells.count() == rows * picture.cells.cols()) {
    builder_.fail_at(doubts.uneven_line, 1,
                     "the rows do not line up, and a blank is not a cell; write 0 or '.' for off");
  }
  const Symbols& others = doubts.symbols;
  if (doubts.rule_line > 0 && !others[doubts.rule_symbol] &&
      (others['0'] || others['1'] || others[doubts.rule_symbol == '-' ? '.' : 'x']))
    refuse(doubts.rule_line);
  const std::vector<std::size_t>& cuts = doubts.rows_above_comments;
  if (!cuts.empty() && cuts[0] > 1 && cuts[0] * (cuts.size() + 1) == rows)
    refuse(picture.line + cuts[0]);
}

}  // namespace lightsout::detail

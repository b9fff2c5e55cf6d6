#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/io/detail/parts.hpp>
#include <lightsout/io/detail/picture_builder.hpp>

namespace lightsout::detail {
namespace {

std::size_t count_ones(const std::vector<Word>& words) {
  std::size_t count = 0;
  for (const Word word : words) count += std::popcount(word);
  return count;
}

}  // namespace

void fail_at(const Input& input, std::size_t line, std::size_t column, std::string_view cause) {
  throw InputError(fmt::format("{}, line {}, column {}: {}", input.name(), line, column, cause));
}

void PictureBuilder::fail_at(std::size_t line, std::size_t column, std::string_view cause) const {
  detail::fail_at(input_, line, column, cause);
}

void PictureBuilder::add_row(const TextRow& row, std::size_t line, std::size_t column) {
  if (row.fault) fail_at(line, column + row.fault->offset, row.fault->cause);
  if (row.cells == 0) fail_at(line, column, "this row is empty");
  if (rows_ == 0) {
    first_line_ = line;
    cols_ = row.cells;
    group_ = row.group;
    empty_columns_ = row.empty_columns;
  } else if (row.cells != cols_) {
    fail_at(line, column,
            fmt::format("this row has {} cells, and those above it have {}", row.cells, cols_));
  }
  if (row.group != group_) group_ = 0;
  empty_columns_ = std::min(empty_columns_, row.empty_columns);
  symbols_ |= row.symbols;
  strays_ |= row.strays;
  seen_hash_ = seen_hash_ || row.symbols['#'];
  seen_letter_o_ = seen_letter_o_ || row.symbols['o'];
  if (seen_letter_o_ && !parser_.has_lit_symbols()) check_symbols(line, column);

  // A list takes thrice its length while it grows, or while it is copied to the picture.
  std::size_t lists = 1;
  for (auto [all, more] : {std::pair(&holes_, &row.holes), {&doubtful_, &row.doubtful}}) {
    if (!all->empty() || !more->empty()) ++lists;
    if (more->empty()) continue;
    all->resize(words_.size());
    all->insert(all->end(), more->begin(), more->end());
  }
  input_.require_room(3 * lists * sizeof(Word) * (words_.size() + row.lit.size()), "the board");
  words_.insert(words_.end(), row.lit.begin(), row.lit.end());
  ++rows_;
}

// The letter O is a lit bulb to some, and a zero to others.
void PictureBuilder::check_symbols(std::size_t line, std::size_t column) const {
  if (seen_hash_)
    fail_at(line, column, "'#' beside 'O' is ambiguous: say which is lit, with --on O or --on '#'");
  if (symbols_['o'] && (symbols_['x'] || symbols_['*']))
    fail_at(line, column, "'X' or '*' beside 'O' is ambiguous: say which are lit, as with --on X");
  if (symbols_['o'] && (symbols_['0'] || symbols_['1'])) {
    fail_at(line, column,
            "the letter O among digits is ambiguous: --on 1 makes it off, and --on 1O lit");
  }
}

void PictureBuilder::add_text(std::string_view text, std::size_t line, std::size_t column) {
  parser_.parse(text, row_);
  add_row(row_, line, column);
}

void PictureBuilder::add_joined(std::string_view text, std::string_view joiners, std::size_t line,
                                std::size_t column) {
  for (const std::string_view row : Parts(text, joiners)) {
    // The last row may end with a joiner too.
    if (row.end() == text.end() && row.size() < text.size() &&
        row.find_first_not_of(" \t\n,;\"") == std::string_view::npos)
      break;
    add_text(row, line, column + (row.data() - text.data()));
  }
}

// With --on O, 'o' is lit in "Oo#", and off in "Oo" and in all that follows such a picture.
void PictureBuilder::settle_doubtful_cells() {
  const std::size_t lit = count_ones(words_);
  if (lit > 0 && lit + count_ones(doubtful_) + count_ones(holes_) == rows_ * cols_)
    doubtful_is_off_ = true;
  for (std::size_t i = 0; i < doubtful_.size() && !doubtful_is_off_; ++i) words_[i] |= doubtful_[i];
  doubtful_ = std::vector<Word>();
}

CellBlock PictureBuilder::take() {
  if (!doubtful_.empty()) settle_doubtful_cells();
  CellBlock block{{BitMatrix(rows_, cols_), std::nullopt, first_line_}, group_, empty_columns_};
  Picture& picture = block.picture;
  const std::size_t row_words = picture.cells.row_words();
  for (std::size_t row = 0; row < rows_; ++row) {
    std::copy_n(words_.data() + row * row_words, row_words, picture.cells.row(row).data());
  }
  if (!holes_.empty()) {
    BitMatrix& mask = picture.mask.emplace(rows_, cols_);
    const BitVector whole_row(cols_, true);
    for (std::size_t row = 0; row < rows_; ++row) mask.set_row(row, whole_row);
    for (std::size_t i = 0; i < holes_.size(); ++i)
      mask.row(i / row_words)[i % row_words] ^= holes_[i];
  }
  rows_ = 0;
  symbols_ = {};
  words_.clear();
  if (words_.capacity() > 1 << 20) words_.shrink_to_fit();
  holes_ = std::vector<Word>();
  return block;
}

}  // namespace lightsout::detail

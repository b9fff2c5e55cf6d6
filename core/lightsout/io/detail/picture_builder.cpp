#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/io/detail/picture_builder.hpp>

namespace lightsout::detail {

void PictureBuilder::add_row(const TextRow& row, std::size_t line, std::size_t column) {
  if (rows_ == 0) {
    first_line_ = line;
    cols_ = row.cells;
  } else if (row.cells != cols_) {
    fail_at(line, column,
            fmt::format("this row has {} cells, and those above it have {}", row.cells, cols_));
  }
  seen_hash_ = seen_hash_ || row.has_hash;
  seen_letter_o_ = seen_letter_o_ || row.has_letter_o;
  if (seen_hash_ && seen_letter_o_ && !symbols_settled_) {
    fail_at(line, column, "'#' beside 'O' is ambiguous: say which is lit, with --on O or --on '#'");
  }
  board_has_cross_ = row.has_cross || (rows_ > 0 && board_has_cross_);
  board_has_letter_o_ = row.has_letter_o || (rows_ > 0 && board_has_letter_o_);
  if (board_has_cross_ && board_has_letter_o_ && !symbols_settled_) {
    fail_at(line, column, "'X' or '*' beside 'O' is ambiguous: say which are lit, as with --on X");
  }
  // A list takes thrice its length while it grows, or while it is copied to the picture.
  const std::size_t lists = holes_.empty() && row.holes.empty() ? 1 : 2;
  input_.require_room(3 * lists * sizeof(Word) * (words_.size() + row.lit.size()), "the board");
  if (!row.holes.empty()) {
    holes_.resize(words_.size());
    holes_.insert(holes_.end(), row.holes.begin(), row.holes.end());
  }
  words_.insert(words_.end(), row.lit.begin(), row.lit.end());
  ++rows_;
}

void PictureBuilder::add_text(std::string_view text, std::size_t line, std::size_t column) {
  if (const auto fault = parser_.parse(text, row_))
    fail_at(line, column + fault->offset, fault->cause);
  if (row_.cells == 0) fail_at(line, column, "this row is empty");
  add_row(row_, line, column);
}

void PictureBuilder::fail_at(std::size_t line, std::size_t column, std::string_view cause) const {
  throw InputError(fmt::format("{}, line {}, column {}: {}", input_.name(), line, column, cause));
}

Picture PictureBuilder::take() {
  Picture picture{BitMatrix(rows_, cols_), std::nullopt, first_line_};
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
  words_.clear();
  if (words_.capacity() > 1 << 20) words_.shrink_to_fit();
  holes_ = std::vector<Word>();
  return picture;
}

}  // namespace lightsout::detail

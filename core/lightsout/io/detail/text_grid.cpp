#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/text_grid.hpp>

namespace lightsout::detail {

TextGridReader::TextGridReader(Input& input, ReadOptions options)
    : options_(std::move(options)),
      lines_(input),
      builder_(input, options_.lit_symbols),
      blocks_(lines_, builder_, options_) {}

// A solid is its layers one under another. A picture may also have a blank line under each row.
std::optional<Problem> TextGridReader::next() {
  std::optional<Problem> first = next_part();
  if (!first) return first;
  std::size_t wanted = options_.least_rows;
  std::size_t rows = first->picture.cells.rows();
  if (const auto& shape = options_.shape; shape && first->picture.cells.cols() == shape->cols &&
                                          (rows == 1 || (shape->layers > 1 && rows == shape->rows)))
    wanted = board_rows(*shape);
  if (rows >= wanted) return first;
  std::vector<Picture> parts;
  parts.push_back(std::move(first->picture));
  for (std::optional<Problem> part; rows < wanted && (part = next_part());) {
    rows += parts.emplace_back(std::move(part->picture)).cells.rows();
    lines_.input().require_room(
        4 * sizeof(Picture) * parts.size() + 4 * rows * parts[0].cells.row(0).size_bytes(),
        "the board");
  }
  first->picture = stack(std::move(parts), lines_.input());
  return first;
}

std::optional<Problem> TextGridReader::next_part() {
  while ((ready_.empty() || count_) && read_more()) {
    if (count_ && ready_.size() > count_->numbers[0] && !brackets_ && count_may_be_board()) break;
  }
  if (count_) check_count();
  if (ready_.empty()) return std::nullopt;
  Problem problem = std::move(ready_.front());
  ready_.pop_front();
  return problem;
}

// Returns false at the end.
bool TextGridReader::read_more() {
  const Input& input = lines_.input();
  if (!ready_.empty()) {
    const BitMatrix& cells = ready_.back().picture.cells;
    input.require_room(
        ready_.size() * 2 * (sizeof(Problem) + cells.rows() * cells.stride() * sizeof(Word)),
        "the boards");
  }
  Preamble above;
  if (!brackets_) {
    std::optional<Preamble> read = blocks_.read_preamble();
    if (!read) return false;
    above = std::move(*read);
    if (!above.literal) {
      CellBlock block = blocks_.read_rows(above);
      add_block(std::move(block), std::move(above));
      return true;
    }
    brackets_.emplace(lines_, builder_, *above.literal, options_.key);
  }
  auto item = brackets_->next();
  if (!item) {
    brackets_.reset();
  } else if (CellBlock* block = std::get_if<CellBlock>(&*item)) {
    add_block(std::move(*block), std::move(above));
  } else {
    if (!records_) records_.emplace(input, options_);
    add_object(std::get<ObjectText>(*item), *records_, ready_);
  }
  return true;
}

void TextGridReader::add_block(CellBlock block, Preamble above) {
  const std::size_t rows = block.picture.cells.rows();
  const std::size_t cols = block.picture.cells.cols();
  std::vector<SizeLine>& sizes = above.sizes;
  const auto is_size = [&](const SizeLine& size) {
    return std::minmax({size.numbers.front(), size.numbers.back()}) == std::minmax({rows, cols});
  };
  ++blocks_read_;
  require_no_second_part(above, block.picture);
  if (!sizes.empty() && sizes[0].numbers.size() == 1 && (sizes.size() > 1 || !is_size(sizes[0]))) {
    // A file that starts with 1 and goes on with 2 numbers its boards, and does not count them.
    const bool is_ordinal = sizes[0].numbers[0] == blocks_read_ &&
                            (blocks_read_ > 2 || (count_ && count_->numbers[0] == 1));
    if (blocks_read_ > 1 && !is_ordinal) refuse(sizes[0], block.picture);
    count_ = is_ordinal ? std::nullopt : std::optional(std::move(sizes[0]));
    sizes.erase(sizes.begin());
  }
  if (sizes.size() > 1) refuse(sizes[0], block.picture);

  std::size_t height =
      options_.shape && options_.shape->cols == cols ? board_rows(*options_.shape) : rows;
  if (!sizes.empty()) {
    const std::vector<std::size_t>& size = sizes[0].numbers;
    height = size.back() == cols ? size.front() : size.front() == cols ? size.back() : 0;
    if (height != rows && (!count_ || height == 0 || rows % height != 0))
      refuse(sizes[0], block.picture);
    block.group = block.empty_columns = 0;
  }
  // Only a count lets boards follow each other with nothing between them.
  if (count_ && rows > height && rows % height == 0) {
    lines_.input().require_room(rows / height * 2 * sizeof(Problem), "the boards");
    return cut_into_boards(block.picture, height, cols, ready_);
  }
  const std::size_t first = ready_.size();
  add_boards(std::move(block), options_.shape, lines_.input(), ready_);
  ready_[first].name = std::move(above.title);
  ready_.back().unsolvable = above.unsolvable;
}

// "Start:" and "Target:" head the parts of one level, and not two boards.
void TextGridReader::require_no_second_part(const Preamble& above, const Picture& picture) {
  const FieldKind kind =
      above.header.empty() ? FieldKind::other : kind_of_field(trim(*above.opening), {});
  if (std::exchange(last_heading_, kind) == FieldKind::start &&
      (kind == FieldKind::target || kind == FieldKind::presses)) {
    builder_.fail_at(picture.line, 1,
                     quoted(trim(*above.opening)) +
                         " heads no board of its own; give it as a file, or the level as JSON");
  }
}

// A number such as 1 or 10 that stands alone, and does not count the boards, is one of them.
bool TextGridReader::count_may_be_board() const {
  return count_->stands_alone && !options_.shape &&
         builder_.parser().parse(count_->text).is_plain();
}

void TextGridReader::check_count() {
  const bool may_be_board = count_may_be_board();
  const SizeLine count = *std::exchange(count_, std::nullopt);
  const Picture& first = ready_.front().picture;
  const std::size_t layers =
      options_.shape && first.cells.rows() == options_.shape->rows ? options_.shape->layers : 1;
  const bool counts_rows =
      ready_.size() == 1 && count.numbers[0] == first.cells.rows() && options_.shape;
  if (ready_.size() == count.numbers[0] * layers || counts_rows) return;
  if (may_be_board) {
    builder_.add_text(count.text, count.line, 1);
    return ready_.push_front({builder_.take().picture});
  }
  if (ready_.size() == 1 && first.cells.rows() % count.numbers[0] == 0 && !options_.shape) {
    if (const std::size_t side = first.cells.cols();
        first.cells.rows() / count.numbers[0] == side) {
      cut_into_boards(first, side, side, ready_);
      return ready_.pop_front();
    }
    builder_.fail_at(count.line, 1,
                     fmt::format("if {} counts the boards, give their --size, as in --size {}x{}",
                                 detail::quoted(count.text), first.cells.rows() / count.numbers[0],
                                 first.cells.cols()));
  }
  if (ready_.size() == 1) refuse(count, first);
  builder_.fail_at(count.line, 1,
                   fmt::format("{} promises as many boards, and there are {}",
                               detail::quoted(count.text), ready_.size()));
}

void TextGridReader::refuse(const SizeLine& size, const Picture& under) const {
  const std::size_t cols = under.cells.cols();
  if (size.numbers.front() == cols || size.numbers.back() == cols) {
    builder_.fail_at(
        size.line, 1,
        fmt::format("the size line promises {} rows, and there are {}",
                    size.numbers.back() == cols ? size.numbers.front() : size.numbers.back(),
                    under.cells.rows()));
  }
  // It is likelier a row with a slip in it than a number.
  const TextRow row = builder_.parser().parse(size.text);
  if (row.fault && size.text.size() == cols)
    builder_.fail_at(size.line, 1 + row.fault->offset, row.fault->cause);
  if (row.is_plain()) {
    builder_.fail_at(
        under.line, 1,
        fmt::format("this row has {} cells, and those above it have {}", cols, row.cells));
  }
  builder_.fail_at(
      size.line, 1,
      detail::quoted(size.text) + " is neither a row nor the size of the rows under it");
}

}  // namespace lightsout::detail

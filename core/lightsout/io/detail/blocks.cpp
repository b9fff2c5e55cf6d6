#include <cmath>

#include <fmt/core.h>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/io/detail/blocks.hpp>

namespace lightsout::detail {
namespace {

// Fills a new picture by calls of `copy(to_row, source, from_row, from_col, count)`.
template <class Fill>
Picture assemble(std::size_t rows, std::size_t cols, std::size_t line, Fill fill) {
  Picture result{BitMatrix(rows, cols), std::nullopt, line};
  BitMatrix holes;
  fill([&](std::size_t to, const Picture& source, std::size_t row, std::size_t col,
           std::size_t count) {
    add_bits(result.cells.row(to), 0, source.cells.row(row), col, count);
    for (std::size_t i = 0; source.mask && i < count; ++i) {
      if (source.mask->get(row, col + i)) continue;
      if (holes.rows() == 0) holes = BitMatrix(rows, cols);
      holes.flip(to, i);
    }
  });
  if (holes.rows() == 0) return result;
  const BitVector whole_row(cols, true);
  result.mask.emplace(rows, cols);
  for (std::size_t row = 0; row < rows; ++row) result.mask->set_row(row, whole_row);
  *result.mask ^= holes;
  return result;
}

Picture widened(const Picture& picture, std::size_t cols) {
  return assemble(picture.cells.rows(), cols, picture.line, [&](auto copy) {
    for (std::size_t row = 0; row < picture.cells.rows(); ++row)
      copy(row, picture, row, 0, picture.cells.cols());
  });
}

}  // namespace

void cut_into_boards(const Picture& picture, std::size_t rows, std::size_t cols, Problems& boards) {
  const std::size_t width = picture.cells.cols();
  for (std::size_t cell = 0; cell < picture.cells.rows() * width;) {
    boards.push_back({assemble(rows, cols, picture.line + cell / width, [&](auto copy) {
      for (std::size_t row = 0; row < rows; ++row, cell += cols)
        copy(row, picture, cell / width, cell % width, cols);
    })});
  }
}

Picture stack(std::vector<Picture> pictures, const Input& input) {
  if (pictures.size() == 1) return std::move(pictures[0]);
  const std::size_t cols = pictures[0].cells.cols();
  std::size_t rows = 0;
  for (const Picture& part : pictures) {
    if (part.cells.cols() != cols) {
      fail_at(input, part.line, 1,
              fmt::format("this row has {} cells, and those above it have {}", part.cells.cols(),
                          cols));
    }
    rows += part.cells.rows();
  }
  return assemble(rows, cols, pictures[0].line, [&](auto copy) {
    std::size_t to = 0;
    for (const Picture& part : pictures) {
      for (std::size_t row = 0; row < part.cells.rows(); ++row) copy(to++, part, row, 0, cols);
    }
  });
}

void add_boards(CellBlock block, const std::optional<Shape>& shape, const Input& input,
                Problems& boards) {
  Picture& picture = block.picture;
  const std::size_t rows = picture.cells.rows();
  const std::size_t cols = picture.cells.cols();
  const std::size_t wider = cols + block.empty_columns;
  const auto refuse = [&](std::string_view cause) { fail_at(input, picture.line, 1, cause); };
  const auto cut = [&](std::size_t height, std::size_t width) {
    constexpr std::size_t kBytesPerBoard = 2 * sizeof(Problem);
    input.require_room(rows * (kBytesPerBoard + height * sizeof(Word) + cols / 4), "the boards");
    cut_into_boards(picture, height, width, boards);
  };
  if (shape) {
    const std::size_t height = board_rows(*shape);
    const bool flat = cols % shape->cols == 0 && cols / shape->cols == height && !block.is_joined &&
                      (block.group == 0 || block.group == shape->cols || height == 1);
    if (wider > cols && wider == shape->cols) return boards.push_back({widened(picture, wider)});
    // A square block is likelier one board of the wrong size.
    if (flat && (rows != cols || block.is_list)) return cut(height, shape->cols);
  } else if (wider > cols) {
    refuse(
        fmt::format("the last column is empty: --size {0}x{1} takes it as off, and --size "
                    "{0}x{2} leaves it out",
                    rows, wider, cols));
  } else if (block.group > 0 && cols % block.group == 0 && !block.is_joined) {
    if (rows == 1) return cut(cols / block.group, block.group);
    refuse(
        fmt::format("the cells stand in groups: --size {}x{} takes each line as a board, and "
                    "--size {}x{} as a row",
                    cols / block.group, block.group, rows, cols));
  } else if (block.is_list && rows == 1 && cols > 1) {
    auto height = static_cast<std::size_t>(std::sqrt(static_cast<double>(cols)));
    while (cols % height != 0) --height;
    if (height > 1) {
      refuse(
          fmt::format("a flat list has no rows: give its size, as in --size {}x{} or --size 1x{}",
                      height, cols / height, cols));
    }
  }
  boards.push_back({std::move(picture)});
}

}  // namespace lightsout::detail

// From blocks of cells to boards, where the size of the boards decides how a block is read.
#pragma once

#include <deque>

#include <lightsout/io/detail/picture_builder.hpp>
#include <lightsout/io/problem_reader.hpp>

namespace lightsout::detail {

using Problems = std::deque<Problem>;

/// The rows of a Board of this shape.
inline std::size_t board_rows(const Shape& shape) { return shape.rows * shape.layers; }

/// Appends the boards that a block holds: itself, or else one for each row that has a whole
/// board's cells. Throws InputError where two readings differ, and `shape` is not there to choose.
void add_boards(CellBlock block, const std::optional<Shape>& shape, const Input& input,
                Problems& boards);

/// Appends the boards of this size that the picture's cells fill, row by row.
void cut_into_boards(const Picture& picture, std::size_t rows, std::size_t cols, Problems& boards);

/// The pictures one under another. Throws InputError if their widths differ.
Picture stack(std::vector<Picture> pictures, const Input& input);

}  // namespace lightsout::detail

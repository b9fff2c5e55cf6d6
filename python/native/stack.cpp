#include <fmt/core.h>

#include "python/native/bindings.hpp"

namespace lightsout::python {

void require_bytes(double bytes, std::string_view what, const Context& context) {
  // Asking the system takes longer than a small call does.
  if (context.memory == 0 && bytes < 1 << 23) return;
  const auto room = static_cast<double>(context.memory != 0 ? context.memory : available_memory());
  if (bytes <= room) return;
  throw LimitError(fmt::format("{} needs {} of memory, and {} is available", what,
                               describe_bytes(bytes), describe_bytes(room)));
}

Stack::Stack(const Layout& layout, std::size_t count, const Context& context) {
  // Each will be unpacked, to a byte a cell.
  const double cells = static_cast<double>(layout.rows()) * static_cast<double>(layout.cols());
  require_bytes(static_cast<double>(count) * (board_bytes(layout) + cells + 1),
                "an array of " + counted(count, "board", "boards"), context);
  bits_ = BitMatrix(count * layout.rows(), layout.cols());
}

void Stack::put(std::size_t index, const Board& board) {
  std::copy_n(board.data(), board.rows() * board.stride(),
              bits_.data() + index * board.rows() * board.stride());
}

Board board_in(const BitMatrix& stack, const Layout& layout, std::size_t index) {
  Board board(layout.rows(), layout.cols());
  if (stack.cols() != board.cols() || stack.rows() < (index + 1) * board.rows())
    throw InputError("the boards do not fit the puzzle");
  const std::size_t words = board.rows() * board.stride();
  std::copy_n(stack.data() + index * words, words, board.data());
  return board;
}

std::vector<Board> boards_in(const Layout& layout, const BitMatrix& stack) {
  std::vector<Board> boards(stack.rows() / layout.rows());
  for (std::size_t i = 0; i < boards.size(); ++i) {
    boards[i] = board_in(stack, layout, i);
    layout.require_fit(boards[i]);
  }
  return boards;
}

BitMatrix stack_of(const Layout& layout, std::span<const Board> boards, const Context& context) {
  Stack stack(layout, boards.size(), context);
  for (std::size_t i = 0; i < boards.size(); ++i) stack.put(i, boards[i]);
  return std::move(stack).take();
}

BitMatrix stack_of_sets(const Layout& layout, const BitMatrix& sets, const Context& context) {
  Stack stack(layout, sets.rows(), context);
  for (std::size_t i = 0; i < sets.rows(); ++i) {
    stop_if_asked(context);
    stack.put(i, layout.to_board(sets.row_vector(i)));
  }
  return std::move(stack).take();
}

}  // namespace lightsout::python

// Boards in text: blocks of rows, literals in brackets, and JSON objects, in any mixture.
//
//   file = [count] {block | literal}
#pragma once

#include <lightsout/io/detail/block_reader.hpp>
#include <lightsout/io/detail/records.hpp>

namespace lightsout::detail {

class TextGridReader {
 public:
  /// The input must outlive it.
  TextGridReader(Input& input, ReadOptions options);
  TextGridReader(const TextGridReader&) = delete;
  TextGridReader& operator=(const TextGridReader&) = delete;

  /// The next board, or nothing at the end.
  std::optional<Problem> next();

 private:
  bool read_more();
  void add_block(CellBlock block, Preamble above);
  void require_no_second_part(const Preamble& above, const Picture& picture);
  bool count_may_be_board() const;
  void check_count();
  std::optional<Problem> next_part();
  [[noreturn]] void refuse(const SizeLine& size, const Picture& under) const;

  ReadOptions options_;
  LineQueue lines_;
  PictureBuilder builder_;
  BlockReader blocks_;
  std::optional<BracketReader> brackets_;
  std::optional<RecordReader> records_;
  Problems ready_;
  std::size_t blocks_read_ = 0;
  // A first line that counts the boards. They are all read before any is handed out.
  std::optional<SizeLine> count_;
  FieldKind last_heading_ = FieldKind::other;
};

}  // namespace lightsout::detail

// Pictures in brackets, as JSON, Python, NumPy, Sage, MATLAB, Mathematica and C write them.
//
//   literal = [name "="] [call "(" [ring ","]] list [")" ";"]
//   list    = open {list | object | string} close | open cells {";" cells} close
//
// A list of rows is a picture, and a string is a row or a whole picture. Lists are read as they
// stream by, since one may hold a million boards.
#pragma once

#include <variant>

#include <lightsout/io/detail/cells.hpp>
#include <lightsout/io/detail/lines.hpp>

namespace lightsout::detail {

/// A JSON object, not yet parsed.
struct ObjectText {
  std::string text;
  std::size_t line;
  /// In it and in the objects inside it.
  std::size_t keys;
  /// The object under "puzzle" in the pack that it is a level of. It lasts as the reader does.
  std::string_view pack_puzzle = {};
};

/// Whether the text is a comment that does not say that the matrix before it is transposed.
bool is_harmless_comment(std::string_view text);

/// Where in a line a literal's first bracket stands, if the line starts one.
std::optional<std::size_t> literal_start(std::string_view line, const RowParser& parser);

/// Reads the literals that start on one line. The lines and the builder must outlive it.
class BracketReader {
 public:
  /// A pack as `generate` writes it comes level by level, unless the key names its list.
  BracketReader(LineQueue& lines, GridBuilder& builder, std::size_t start);

  /// Nothing once the last bracket has closed and its line has ended.
  std::optional<std::variant<CellBlock, ObjectText>> next();
  /// Whether `next` would give nothing.
  bool is_done() const { return closers_.empty() && at_ >= line_->text.size(); }

 private:
  char peek();
  char take();
  bool pass_comment(char c);
  char skip_separators();
  [[noreturn]] void fail(std::string_view cause) const;
  void open();
  void close(char c);
  void pass_ending();
  void require_modulus(std::string_view text, std::string_view mark) const;
  bool at_object();
  ObjectText take_object();
  std::string take_string();
  std::optional<CellBlock> read_string();
  std::optional<CellBlock> read_cells(std::string text);

  LineQueue& lines_;
  GridBuilder& builder_;
  const Line* line_;
  std::size_t at_;
  // The closing brackets that are due, innermost last.
  std::string closers_;
  bool in_pack_ = false;
  std::string pack_puzzle_;
};

}  // namespace lightsout::detail

// A level with named fields: a JSON object, or a row of a table.
#pragma once

#include <span>

#include <lightsout/io/detail/blocks.hpp>
#include <lightsout/io/detail/brackets.hpp>

namespace lightsout::detail {

/// What a field's name says that it holds.
enum class FieldKind {
  other,
  chosen,   ///< by `ReadOptions::key`
  start,    ///< start, board or grid
  presses,  ///< solution or buttons
  witness,
  target,
  rows,
  cols,
  size,
  ours,  ///< another picture that we write, beside the solution
};

FieldKind kind_of_field(std::string_view name, const ReadOptions& options);

/// Whether a field of this name may name its level.
bool is_name_field(std::string_view name);

/// Whether a field of this kind can be the level's board.
constexpr bool holds_picture(FieldKind kind) {
  return kind >= FieldKind::chosen && kind <= FieldKind::witness;
}

struct Field {
  std::string_view name;
  FieldKind kind;
  /// A list is in brackets.
  std::string_view text;
};

/// Reads levels for one input, which must outlive it.
class RecordReader {
 public:
  RecordReader(const Input& input, const ReadOptions& options)
      : input_(input), options_(options), builder_(input, options.lit_symbols) {}

  const Input& input() const { return input_; }
  const ReadOptions& options() const { return options_; }

  /// Appends the level's board, or returns false if no field holds one. Throws InputError if
  /// another field could as well be the board.
  bool add(std::span<const Field> fields, std::size_t line, Problems& boards);

  /// The input's name and a line, for a message.
  std::string place(std::size_t line) const;
  [[noreturn]] void fail(std::size_t line, std::string_view cause) const;

 private:
  Problems pictures_in(const Field& field, const std::optional<Shape>& shape, std::size_t line);
  std::optional<Shape> stated_shape(std::span<const Field> fields, const Field& board) const;
  void require_no_rival(std::span<const Field> fields, const Field& chosen, const Picture& picture,
                        std::size_t line);

  const Input& input_;
  ReadOptions options_;
  PictureBuilder builder_;
};

/// Appends the boards of a JSON object: its own, or those of the levels that it wraps.
void add_object(const ObjectText& object, RecordReader& records, Problems& boards);

}  // namespace lightsout::detail

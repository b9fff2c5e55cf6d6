#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace lightsout {

/// A file or a string, read once from front to back, as the readers need it.
///
/// Text is UTF-8, or UTF-16 if a byte-order mark says so. LF, CRLF and CR all end a line.
/// A view that is handed out lasts until the next call. Failures throw InputError.
class Input {
 public:
  /// "-" is standard input.
  static Input open(const std::string& path);
  /// `name` stands for the text in messages. A part of a file may count its lines as the file does.
  static Input from_string(std::string text, std::string name = "the text",
                           std::size_t first_line = 1);

  Input(Input&& other) noexcept;
  Input& operator=(Input&& other) noexcept;
  ~Input();

  const std::string& name() const { return name_; }
  /// The number of the line that was read last, from 1.
  std::size_t line_number() const { return line_number_; }

  /// What lies ahead: `bytes` or more, unless the input ends first.
  std::string_view peek(std::size_t bytes = 1);
  /// Passes over bytes that `peek` has shown, without counting lines.
  void skip(std::size_t bytes) { position_ += bytes; }
  /// Whether reading on might have to wait for another program.
  bool would_wait() const;

  /// The next line without its ending, or nothing at the end. Past 1 GiB, or an eighth of the
  /// memory, it throws LimitError.
  std::optional<std::string_view> read_line();

  struct Piece {
    std::string_view text;
    bool ends_line;
  };
  /// For lines too long to hold: the rest of the line, or the next 64 KiB or more of it.
  std::optional<Piece> read_piece();

  /// The memory that reading may take, in bytes; 0, the default, stands for `available_memory()`.
  void limit_memory(std::uint64_t bytes) { memory_ = bytes; }
  /// Throws a LimitError that names the line, unless `what` may grow to `bytes`. Readers ask as
  /// they go, since a stream does not tell its length.
  void require_room(std::uint64_t bytes, std::string_view what) const {
    if (bytes > kAlwaysFits) require_much_room(bytes, what);
  }

  /// Throws an InputError that names the input, the line and, unless it is 0, the column.
  [[noreturn]] void fail(std::string_view cause, std::size_t column = 0) const;

 private:
  class File;

  // Asking the system takes longer than reading this much does.
  static constexpr std::uint64_t kAlwaysFits = 1 << 20;

  Input(std::string name, std::string text, std::unique_ptr<File> file);
  bool fill();
  std::optional<Piece> read_until(bool whole_line);
  std::uint64_t memory() const;
  void require_short_line(std::size_t length) const;
  void require_much_room(std::uint64_t bytes, std::string_view what) const;

  std::string name_;
  std::unique_ptr<File> file_;
  std::string buffer_;
  mutable std::uint64_t memory_ = 0;
  std::size_t position_ = 0;
  std::size_t line_number_ = 0;
  bool inside_line_ = false;
  bool after_carriage_return_ = false;
};

}  // namespace lightsout

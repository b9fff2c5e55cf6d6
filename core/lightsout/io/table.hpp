// Results as values, and the one writer that turns them into text.
#pragma once

#include <span>
#include <variant>

#include <lightsout/io/format.hpp>
#include <lightsout/io/images.hpp>
#include <lightsout/questions/states.hpp>

namespace lightsout {

/// A board that is not copied, since it may be huge. Both must outlive the value.
struct BoardView {
  const Layout* layout;
  const Board* board;
};

/// A field of a row. The first alternative is an empty one; lists and objects are for JSON.
struct Value;
using ValueList = std::vector<Value>;
using ValueObject = std::vector<std::pair<std::string_view, Value>>;
struct Value : std::variant<std::monostate, bool, std::uint64_t, Count, std::string, BoardView,
                            ValueList, ValueObject> {
  using variant::variant;
};

/// Text on its way out, with any messages that go with it.
struct TextBuffer {
  std::string text = {};
  std::vector<std::string> messages = {};
  /// Set where nothing is waiting to go out ahead of this text.
  ByteSink sink = {};

  /// Writes the text now, if there is a sink and at least this much; so a huge board streams.
  void drain(std::size_t least = 1 << 20) {
    if (!sink || text.size() < least) return;
    sink(text);
    text.clear();
  }
};

/// A user's words, fit for a field of this format: on one line, in valid UTF-8, and in CSV with an
/// apostrophe in front of any part that a spreadsheet would take for a formula.
std::string as_plain_text(std::string_view words, Format format);

/// Appends a value as a line of JSON. An integer above 2^53 is a string, and a board a list of
/// rows.
void append_json_line(TextBuffer& out, const Value& value);

/// Rows of named values, in CSV, JSON, aligned text or a b-file.
class TableWriter {
 public:
  /// A b-file has no header, and its caller gives it two columns.
  TableWriter(Format format, const std::vector<std::string_view>& columns);

  Format format() const { return format_; }
  std::size_t width() const { return columns_.size(); }
  const std::string& header() const { return header_; }

  /// Columns past the end of the row are empty, and values past the last column are left out.
  void append(TextBuffer& out, std::span<const Value> row) const;
  void append(TextBuffer& out, std::initializer_list<Value> row) const {
    append(out, std::span(row));
  }
  /// The same for a whole row of numbers, which the longest tables have.
  void append_numbers(TextBuffer& out, std::span<const std::uint64_t> row) const;

 private:
  struct Column {
    std::string before;
    std::size_t width;
  };

  Format format_;
  std::vector<Column> columns_;
  std::string header_;
};

}  // namespace lightsout

// The lines that carry data, in formats that have one item to a line.
#pragma once

#include <cstdint>
#include <vector>

#include <lightsout/io/input.hpp>

namespace lightsout::detail {

/// Whether a line opens or closes a block of code in Markdown.
bool is_fence(std::string_view line);

/// A spreadsheet writes an empty row as its separators alone. A Markdown fence counts too.
bool is_empty_line(std::string_view line);

/// Whether a trimmed line starts with '#', '%' or "//", or is a fence.
bool is_comment(std::string_view line);

/// Trimmed and not empty: the lines that have arrived, the last perhaps in part. It waits until
/// `wanted` of them are whole and no comments, or 1 MiB has come. None is consumed.
std::vector<std::string_view> lines_ahead(Input& input, std::size_t wanted);

/// Passes over blank lines, comments and, before the first data, one line of title.
class DataLines {
 public:
  explicit DataLines(Input& input, bool title_allowed = true)
      : input_(input), title_allowed_(title_allowed) {}

  /// The next line, trimmed. Only one that does not start with one of `starts` can be a title.
  std::optional<std::string_view> next(std::string_view starts);

  /// Throws an InputError that points at `part`, which lies in the last line.
  [[noreturn]] void fail(std::string_view part, std::string_view cause) const;

  /// A whole number, or else it fails and says what was expected.
  std::uint64_t number(std::string_view part, std::string_view expected) const;

  std::size_t line_number() const { return input_.line_number(); }

 private:
  Input& input_;
  std::string_view line_;
  bool title_allowed_;
};

/// Takes the next field off the front of `rest`; it is empty at the end. Fields stand between
/// blanks, commas, semicolons and quotes.
std::string_view take_field(std::string_view& rest);

/// The first fields of a line, up to `most`.
std::vector<std::string_view> fields_of(std::string_view line, std::size_t most);

}  // namespace lightsout::detail

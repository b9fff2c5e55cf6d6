// The lines that carry data, in formats that have one item to a line.
#pragma once

#include <cstdint>
#include <vector>

#include <lightsout/io/input.hpp>

namespace lightsout::detail {

/// Whether a trimmed line starts with '#', '%' or "//".
bool is_comment(std::string_view line);

/// Trimmed and not empty: the lines that have arrived, the last perhaps in part. It waits until
/// `wanted` of them are whole and no comments, or 64 KiB have come. None is consumed.
std::vector<std::string_view> lines_ahead(Input& input, std::size_t wanted);

/// Passes over blank lines, comments and, before the first data, one line of title.
class DataLines {
 public:
  explicit DataLines(Input& input) : input_(input) {}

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
  bool title_allowed_ = true;
};

/// The parts between blanks, commas and semicolons, none of them empty.
std::vector<std::string_view> fields_of(std::string_view line);

}  // namespace lightsout::detail

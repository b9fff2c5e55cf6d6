// From bytes to lines, and from a line to its fields.
#pragma once

#include <deque>
#include <vector>

#include <lightsout/base/error.hpp>
#include <lightsout/io/input.hpp>

namespace lightsout::detail {

/// Throws an InputError that names the input, the line and, unless it is 0, the column.
[[noreturn]] void fail_at(const Input& input, std::size_t line, std::size_t column,
                          std::string_view cause);

/// A spreadsheet writes an empty row as its separators alone. A Markdown fence counts too.
bool is_empty_line(std::string_view line);
/// Whether a trimmed line starts with '#', '%' or "//", or is a fence.
bool is_comment(std::string_view line);

/// Trimmed and not empty: the lines that have arrived, the last perhaps in part. It waits until
/// `wanted` of them are whole and no comments, or 1 MiB has come. None is consumed.
std::vector<std::string_view> lines_ahead(Input& input, std::size_t wanted);

struct Line {
  std::string text;
  std::size_t number = 0;
};

/// An input's lines, for a grammar that must see what follows a line to know what it is.
class LineQueue {
 public:
  explicit LineQueue(Input& input) : input_(input) {}

  /// The next line, or one after it; null past the end. It lasts until it is popped.
  Line* peek(std::size_t ahead = 0) {
    return ahead < lines_.size() ? lines_[ahead].get() : read_on(ahead);
  }
  /// The first line from there on that is not empty; null too if that means waiting, unless asked.
  Line* peek_filled(std::size_t ahead, bool waits = true);
  void pop() {
    spare_ = std::move(lines_.front());
    lines_.pop_front();
  }

 private:
  Line* read_on(std::size_t ahead);

  Input& input_;
  std::deque<std::unique_ptr<Line>> lines_;
  // The memory of the last line, for the next.
  std::unique_ptr<Line> spare_;
};

/// Passes over blank lines, comments and, before the first data, one line of title.
class DataLines {
 public:
  explicit DataLines(Input& input) : input_(input) {}

  /// The next line, trimmed. Only one that does not start with one of `starts` can be a title.
  std::optional<std::string_view> next(std::string_view starts = {});
  /// Throws an InputError that points at `part`, which lies in the last line.
  [[noreturn]] void fail(std::string_view part, std::string_view cause) const;
  /// A whole number, or else it fails and says what was expected.
  std::uint64_t number(std::string_view part, std::string_view expected) const;

 private:
  Input& input_;
  std::string_view line_;
  bool title_allowed_ = true;
};

/// The text without any of these characters at its ends.
std::string_view strip(std::string_view text, std::string_view characters);

/// Takes the next word off the front of `rest`; it is empty at the end. Words stand between
/// blanks, commas, semicolons and quotes.
std::string_view take_word(std::string_view& rest);
/// The first words of a line, up to `most`.
std::vector<std::string_view> words_of(std::string_view line, std::size_t most);

/// The first of a tab, ';' and ',' that the line has outside quotes and brackets; or else ' '.
char separator_in(std::string_view line);
inline constexpr std::size_t kMostFieldsInLine = 1 << 20;
/// Replaces `fields` with the first kMostFieldsInLine of a line, without blanks or quotes around
/// them, and less the empty ones at its end. Returns false if a quote is still open there.
bool split_fields(std::string_view line, char separator, std::vector<std::string_view>& fields);
/// The same, between the line's own separators.
std::vector<std::string_view> fields_of(std::string_view line);

}  // namespace lightsout::detail

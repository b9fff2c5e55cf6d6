#pragma once

#include <span>

#include <lightsout/io/problem_reader.hpp>

namespace lightsout::detail {

/// The rows of a table of levels, as texts. The input must outlive it.
class TableReader {
 public:
  /// Reads up to the header. Throws InputError if no line is one.
  TableReader(Input& input, const ReadOptions& options);

  const std::vector<std::string>& names() const { return names_; }

  /// Reads a row, and returns its line; nothing at the end.
  std::optional<std::size_t> next_row();
  /// That row's, one for each name. They last until the next is read.
  std::span<const std::string_view> texts() const { return texts_; }

 private:
  void split_whole_row(std::string_view text);
  [[noreturn]] void fail(std::size_t line, std::string_view cause) const;

  Input& input_;
  char separator_ = ',';
  std::vector<std::string> names_;
  // A row of several lines.
  std::string row_;
  std::vector<std::string_view> texts_;
};

}  // namespace lightsout::detail

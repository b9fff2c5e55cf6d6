// Ways to write boards and graphs, in code that the readers do not use.
#pragma once

#include <string>
#include <vector>

#include <lightsout/io/matrix_reader.hpp>

namespace lightsout::test {

// A way to write a matrix. In `row_start`, "{0}" is the row's number from 0, and "{1}" from 1;
// likewise in `column`, which makes a header.
struct Form {
  std::string start, row_start, between, row_end, between_rows, end;
  std::string off = "0", on = "1";
  std::string corner = {}, column = {};
  std::string lit_symbols = {};
};

extern const std::vector<Form> kForms;
/// These need their lit symbols named.
extern const std::vector<Form> kSymbolForms;

/// A cell above 1 is its number.
std::string written(const Board& matrix, const Form& form);
/// A line for each row, with the columns of its ones.
std::string lists_of(const BitMatrix& a, const std::string& head, const std::string& one,
                     const std::string& end, bool upper_only = false);

/// Each board as its rows joined by '/', and then a space.
std::string boards_read_from(const std::string& text, const ReadOptions& options = {});
BitMatrix bits_read_from(const std::string& text);

}  // namespace lightsout::test

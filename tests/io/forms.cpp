#include "tests/io/forms.hpp"

#include <fmt/core.h>

namespace lightsout::test {

const std::vector<Form> kForms = {
    {"", "", "", "", "\n", ""},
    {"", "", "", "", "/", ""},
    {"", " ", " ", " ", "\n", ""},
    {"", "", ",", "", "\n", ""},
    {"", "", "\t", "", "\n", ""},
    {"", "", ";", "", "\n", "", "FALSE", "TRUE"},
    {"", "", " ", "", "\n", "", "0.000000000000000000e+00", "1.000000000000000000e+00"},
    {"", "", " ", ";", "\n", ""},
    {"", "", "", "", "\n", "", ".", "#"},
    {"", "", " ", "", "\n", "", "-", "x"},
    {"", "| ", " | ", " |", "\n", ""},
    {"", "[", " ", "]", "\n", ""},     // Sage
    {"", "[", ", ", "]", "\n", ""},    // Python, by rows
    {"", "{{", ", ", "}}", "\n", ""},  // Mathematica's export
    {"[", "[", ",", "]", ",", "]"},    // JSON
    {"[\n", "\"", "", "\"", ",\n", "\n]"},
    {"[", "[\n", ",\n", "\n]", ",\n", "]", "false", "true"},
    {"[", "[", " ", "]", "\n ", "]", "0.", "1."},  // NumPy
    {"array([", "[", ", ", "]", ",\n       ", "], dtype=uint8)"},
    {"M = matrix(F, [", "(", ", ", ")", ", ", "])"},
    {"Out[3]= {", "{{", ", ", "}}", ", ", "}"},  // Mathematica
    {"int board[9][9] = {\n", "{{", ",", "}}", ",\n", "\n};"},
    {"A = [", "", " ", "", "; ", "];"},  // MATLAB
    {"[", "", ", ", "", "\n", "]"},
    {"ans =\n\n", "     ", "     ", "", "\n", "\n"},
    {"> m\n", "[{1},]    ", "    ", "", "\n", "", "0", "1", "    ", " [,{1}]"},  // R
    {"", "{1}  ", "  ", "", "\n", "", "0", "1", " ", " V{1}"},
    {"", "\"{1}\",", ",", "", "\n", "", "0", "1", "\"\"", ",\"V{1}\""},
    {"", "\"{1}\" ", " ", "", "\n", "", "0", "1", "", "\"X{1}\" "},
    {"", "{0},", ",", "", "\n", "", "0", "1", "", ",{0}"},  // pandas
    {"", "{0}  ", "  ", "", "\n", "", "0", "1", " ", "  {0}"},
    {"", "{0}  ", "  ", "", "\n", "", "0", "1", " ", "  c{1}x"},
    {"", "{0},", ",", "", "\n", "", "0", "1", "Unnamed: 0", ",{0}"},
    {"+---+\n", "| ", " | ", " |", "\n+---+\n", "\n+---+"},
    {"board = [ # rows\n", "[", ", ", "], // row {1}", "\n", "\n]"},
    {"", "", " ", "", "/", "", "false", "true"},
    {"", "n{0},", ",", "", "\n", "", "0", "1", "name", ",n{0}"},
    {R"({"name": "a", "board": [)", "[", ",", "]", ",", "]}"},
    {R"({"pack": {"levels": [{"grid": ")", "", "", "", "\\n", R"("}]}, "version": [1, 0]})"},
};

const std::vector<Form> kSymbolForms = {
    {"", "", "", "", "\n", "", "w", "b", "", "", "b"},
    {"", "", " ", "", "\n", "", "□", "■", "", "", "■"},
    {"", "", "", "", "\n", "", "⬜️", "🟨", "", "", "🟨"},
    {"", "", "", "", "\n", "", "#", "O", "", "", "O"},
    {"", "", ",", "", "\n", "", "1", "2", "", "", "2"},
    {"[", "[\"", "\",\"", "\"]", ",", "]", "\\u25a1", "\\u25a0", "", "", "■"},
};

std::string written(const Board& matrix, const Form& form) {
  const auto numbered = [](const std::string& pattern, std::size_t i) {
    return fmt::format(fmt::runtime(pattern), i, i + 1);
  };
  const auto cell = [&](Residue value) {
    return value > 1 ? std::to_string(value) : value == 1 ? form.on : form.off;
  };
  std::string text = form.start + form.corner;
  for (std::size_t col = 0; col < matrix.cols(); ++col) text += numbered(form.column, col);
  if (!form.column.empty()) text += "\n";
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    text += (row > 0 ? form.between_rows : "") + numbered(form.row_start, row);
    for (std::size_t col = 0; col < matrix.cols(); ++col)
      text += (col > 0 ? form.between : "") + cell(matrix.get(row, col));
    text += numbered(form.row_end, row);
  }
  return text + form.end + "\n";
}

std::string boards_read_from(const std::string& text, const ReadOptions& options) {
  ProblemReader reader(Input::from_string(text), options);
  std::string all;
  while (const auto problem = reader.next()) all += problem->picture.cells.to_string() + " ";
  return all;
}

std::string lists_of(const BitMatrix& a, const std::string& head, const std::string& one,
                     const std::string& end, bool upper_only) {
  std::string text;
  for (std::size_t i = 0; i < a.rows(); ++i) {
    text += fmt::format(fmt::runtime(head), i, i + 1);
    for (std::size_t j = upper_only ? i : 0; j < a.cols(); ++j) {
      if (a.get(i, j)) text += fmt::format(fmt::runtime(one), j, j + 1);
    }
    text += end;
  }
  return text;
}

BitMatrix bits_read_from(const std::string& text) {
  return std::get<Puzzle>(read_matrix(Input::from_string(text))).matrix();
}

}  // namespace lightsout::test

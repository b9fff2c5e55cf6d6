// Random boards and graphs, written in every form that is read, by code that the readers do not
// use.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <lightsout/io/graph_reader.hpp>
#include <lightsout/io/images.hpp>
#include <lightsout/io/matrix_reader.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {
namespace {

// A way to write a matrix. In `row_start`, "{0}" is the row's number from 0, and "{1}" from 1;
// likewise in `column`, which makes a header.
struct Form {
  std::string start, row_start, between, row_end, between_rows, end;
  std::string off = "0", on = "1";
  std::string corner = {}, column = {};
  std::string lit_symbols = {};
};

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
    {"M = matrix(GF(2), [", "(", ", ", ")", ", ", "])"},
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
    {"", "{0}  ", "  ", "", "\n", "\n\n[9 rows x 9 columns]", "0", "1", " ", "  {0}"},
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

std::string written(const BitMatrix& matrix, const Form& form) {
  const auto numbered = [](const std::string& pattern, std::size_t i) {
    return fmt::format(fmt::runtime(pattern), i, i + 1);
  };
  std::string text = form.start + form.corner;
  for (std::size_t col = 0; col < matrix.cols(); ++col) text += numbered(form.column, col);
  if (!form.column.empty()) text += "\n";
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    text += (row > 0 ? form.between_rows : "") + numbered(form.row_start, row);
    for (std::size_t col = 0; col < matrix.cols(); ++col)
      text += (col > 0 ? form.between : "") + (matrix.get(row, col) ? form.on : form.off);
    text += numbered(form.row_end, row);
  }
  return text + form.end + "\n";
}

std::string boards_read_from(const std::string& text, const ReadOptions& options = {}) {
  ProblemReader reader(Input::from_string(text), options);
  std::string all;
  while (const auto problem = reader.next()) all += problem->picture.cells.to_string() + " ";
  return all;
}

std::string adjacency_in(const std::string& text, GraphFormat format = GraphFormat::automatic) {
  GraphReader reader(Input::from_string(text), format);
  const Puzzle puzzle(reader.next().value(), Rule::named("neighbours"));
  REQUIRE(!reader.next());
  return puzzle.matrix().to_string();
}

// Connected by a path, so that the vertices first appear in their order.
BitMatrix random_adjacency(Random& random, std::size_t n) {
  BitMatrix a(n, n);
  for (std::size_t j = 1; j < n; ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (i + 1 == j || random.chance(40)) a.flip(i, j), a.flip(j, i);
    }
  }
  return a;
}

// In `edge`, "{0} {1}" are the ends from 0, "{2} {3}" from 1, and "{4}" the edge's number from 1.
std::string edges_of(const BitMatrix& a, const std::string& head, const std::string& edge) {
  std::string text = fmt::format(fmt::runtime(head), a.rows(), a.count() / 2);
  for (std::size_t j = 0, count = 0; j < a.rows(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (a.get(i, j)) text += fmt::format(fmt::runtime(edge + "\n"), i, j, i + 1, j + 1, ++count);
    }
  }
  return text;
}

// A line for each row, with the columns of its ones.
std::string lists_of(const BitMatrix& a, const std::string& head, const std::string& one,
                     const std::string& end, bool upper_only = false) {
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

std::string alist_of(const BitMatrix& a) {
  BitMatrix columns(a.cols(), a.rows());
  for (std::size_t cell = 0; cell < a.rows() * a.cols(); ++cell)
    columns.set(cell % a.cols(), cell / a.cols(), a.get(cell / a.cols(), cell % a.cols()));
  std::string greatest;
  std::string weights;
  for (const BitMatrix* side : {&std::as_const(columns), &a}) {
    std::size_t most = 0;
    for (std::size_t i = 0; i < side->rows(); ++i) {
      most = std::max(most, side->row_vector(i).count());
      weights += fmt::format("{} ", side->row_vector(i).count());
    }
    greatest += fmt::format("{} ", most);
    weights += "\n";
  }
  return fmt::format("{} {}\n{}\n{}", a.cols(), a.rows(), greatest, weights) +
         lists_of(columns, "", "{1} ", "0\n") + lists_of(a, "", "{1} ", "\n");
}

}  // namespace

TEST_CASE("random boards are read back from every form, alone and several to a file") {
  Random random(120);
  for (int round = 0; round < rounds(25); ++round) {
    const std::size_t rows = random.between(2, 6);
    const std::size_t cols = round % 8 == 7 ? 70 : random.between(3, 6);
    const BitMatrix a = random.matrix(rows, cols);
    const BitMatrix b = random.matrix(rows, cols);
    const std::string both = a.to_string() + " " + b.to_string() + " ";
    for (const std::vector<Form>* forms : {&kForms, &kSymbolForms}) {
      for (const Form& form : *forms) {
        const ReadOptions options{.lit_symbols = form.lit_symbols};
        const std::string first = written(a, form);
        const std::string second = written(b, form);
        CAPTURE(first, second);
        CHECK(boards_read_from(first, options) == a.to_string() + " ");
        CHECK(boards_read_from(first + "\n" + second, options) == both);
        CHECK(boards_read_from("Level 1\n" + first + "\nLevel 2\n" + second, options) == both);
        if (forms == &kForms) CHECK(read_matrix(Input::from_string(first)).matrix() == a);
      }
    }
    const Form& plain = kForms[random.chance(50) ? 0 : 2];
    const std::string first = written(a, plain);
    const std::string second = written(b, plain);
    const std::string size = fmt::format("{} {}\n", rows, cols);
    const ReadOptions sized{.shape = Shape{rows, cols}};
    CAPTURE(first, second);
    for (const std::string& text :
         {"2\n" + first + "\n" + second, "2\n" + size + first + size + second,
          size + first + size + second + "0 0\n",
          "alpha\n" + first + "beta\n" + second + "the end\n",
          "Case #1:\n" + first + "Case #2:\n" + second, first + "==========\n" + second,
          "1\n" + first + "2\n" + second}) {
      CAPTURE(text);
      CHECK(boards_read_from(text) == both);
      CHECK(boards_read_from(text, sized) == both);
    }
    const Form flat{"", "", "", "", "", ""};
    for (const std::string& text :
         {"2\n" + first + second, first + std::string(cols, '-') + "\n" + second,
          "# one\n" + first + "# two\n" + second, written(a, flat) + written(b, flat)}) {
      CAPTURE(text);
      CHECK(boards_read_from(text, sized) == both);
    }
    CHECK(boards_read_from(
              written(a, {fmt::format(R"({{"rows": {}, "cols": {}, "board": [)", rows, cols), "",
                          ",", "", ",", "]}"})) == a.to_string() + " ");
    std::string pbm;
    write_pbm(a, [&](std::string_view bytes) { pbm += bytes; });
    for (const std::string& text : {pbm, alist_of(a)}) {
      CAPTURE(text);
      CHECK(read_matrix(Input::from_string(text)).matrix() == a);
    }
  }
}

TEST_CASE("random graphs are read back from every form") {
  Random random(121);
  for (int round = 0; round < rounds(25); ++round) {
    const BitMatrix a = random_adjacency(random, random.between(4, 12));
    std::vector<std::string> texts = {
        edges_of(a, "", "{0} {1}"),
        edges_of(a, "", "{2}\t{3}\t0.{4}"),
        edges_of(a, "", "{2} {3} 10{4}"),
        edges_of(a, "", "{0} {1} {{'weight': {4}}}"),
        edges_of(a, "", "{0}.0e+00 {1}.0e+00"),
        edges_of(a, "", "v{0} v{1}"),
        edges_of(a, "", "(0, {0}) (0, {1}) {{}}"),
        edges_of(a, "My graph\n", "{0} -- {1};"),
        edges_of(a, "Source,Target,Weight\n", "city {0},city {1},{4}"),
        edges_of(a, "id,friend,w\n", "{0},{1},{4}"),
        edges_of(a, "from,to\n", "{0},{1}") + "0\n",
        edges_of(a, "id,u,v\n", "{4},{0},{1}"),
        edges_of(a, "weight,a,b\n", "7,{0},{1}"),
        edges_of(a, "\tsource\ttarget\n", "{4}\tSt {0}\tSt {1}"),
        edges_of(a, "", "{0}th St,{1}th St"),
        fmt::format("{}\n", a.rows()) + lists_of(a, "  {0} :", " {0}", ";\n"),
        edges_of(a, "id,from,to\n", "{4},{2},{3}"),
        edges_of(a, "\"\",\"V1\",\"V2\"\n", "\"{4}\",{2},{3}"),
        edges_of(a, "\"from\" \"to\"\n", "\"{4}\" {2} {3}"),
        edges_of(a, ",0,1\n", "{4},{0},{1}"),
        edges_of(a, "     [,1] [,2]\n", "[{4},]    {2}    {3}"),
        edges_of(a, "c note\np edge {} {}\nd 2 L2\nv 1 0.5 1\nx seed 4\n", "e {2} {3}"),
        edges_of(a, "p tw {} {}\n", "{2} {3}"),
        edges_of(a, "%MatrixMarket matrix coordinate pattern symmetric\n{0} {0} {1}\n", "{3} {2}"),
        edges_of(a, "%%MatrixMarket matrix coordinate complex hermitian\n{0} {0} {1}\n",
                 "{3} {2} 0 1"),
        edges_of(a, "\nGraph 1, order {0}.\n{0} {1}\n", "{0} {1}"),
        lists_of(a, "{0}:", " {0}", "\n"),
        lists_of(a, "v{0} :", " v{0}", ";\n", true),
        "{" + lists_of(a, "\"{1}\": [", "{1}, ", "], ") + "}"};
    for (const Form& form : kForms) {
      const bool is_joined_words = form.between_rows == "/" && form.on != "1";
      if (!form.start.starts_with("{\"") && form.on != "#" && !is_joined_words)
        texts.push_back(written(a, form));
    }
    texts.push_back(lists_of(a, "{0}", " {0}", "\n", true));
    for (const std::string& text : texts) {
      CAPTURE(text);
      CHECK(adjacency_in(text) == a.to_string());
    }
    CHECK(adjacency_in(lists_of(a, "{1}", " {1}", "\n"), GraphFormat::lists) == a.to_string());
    for (const char* head : {"{} {}\n", "{0}\n{1}\n", "{0} {0} {1}\n", "{0}\n"}) {
      const std::string text = edges_of(a, head, "{0} {1}");
      CAPTURE(text);
      CHECK(adjacency_in(text, GraphFormat::counted) == a.to_string());
      CHECK_THROWS_WITH(adjacency_in(text), mentions("--input-format counted"));
    }
  }
}

TEST_CASE("a file of boards that reads in two ways, or in none, yields no board") {
  for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"11O\n001", "--on 1O"},
           {"1,1,\n0,0,\n1,0,", "--size 3x3 takes it as off, and --size 3x2"},
           {"110\n001\n---\n010\n111", "--size 5x3"},
           {"# one\n110\n001\n# two\n010\n111", "--size 4x3"},
           {"110 001\n010 111", "--size 2x3 takes each line as a board, and --size 2x6"},
           {"[1,1,0,0]", "--size 2x2 or --size 1x4"},
           {"matrix(GF(2), 2, 3, [1,0,1,0,1,1])", "--size 2x3"},
           {"[1,0,1],[0,1,1]", "side by side"},
           {"[\n[1 0]  [1 1]\n[0 1], [0 1]\n]", "side by side"},
           {"[ ][x]\n[x][ ]", "empty"},
           {"x = 1 - np.array([[1,0],[1,1]])", "no board"},
           {" XX\nXX", "a blank is not a cell"},
           {"1\t\n\t1", "a blank is not a cell"},
           {"Board: 101\n010\n111", "first row"},
           {"Out[2]//MatrixForm= 0   1\n\n   1   1", "InputForm"},
           {R"({"board": "100111001"})", "--size 3x3"},
           {R"({"size": 5, "board": [[0,0],[1,1]]})", "size is 5x5"},
           {R"({"levels": [[1,0,0,1],[1,1,1,0]]})", "--size 2x2"},
           {R"({"lights": [0,3], "solution": [[1,0],[0,1]]})", "--key 'lights'"},
           {R"({"start": {"cells": ["11","00"]}, "solution": ["10","01"]})", "--key 'cells'"},
           {R"({"easy": {"board": "10/01"}, "hard": {"state": "11/01"}})", "--key 'state'"},
           {"1|1|0\n0|0|1", "--size 3x1"},
           {"1,0;0,0\n0,0;1,0", "one cell or two"},
           {"2\n110\n001\n010\n111", "--size 2x3"},
           {"3\n11\n00\n\n01\n11", "there are 2"},
           {"2 3\n110\n001\n100\n111", "promises 2 rows"},
           {"110\nsee the note\n001", "line 2, column 1"},
           {"110\n001\n010/111", "line 3"},
           {"wbww\nbbbw", "--on"},
           {"xww\nwww\nxxx", "--on"},
           {"1 -1\n-1 1", "'-1' is neither"},
           {"[[1 0 ... 1]\n [0 1 ... 1]]", "print the whole matrix"},
           {"[1 0; 1 1]'", "outside the brackets"},
           {"np.array([[1,0],[1,1]]).T", "outside the brackets"},
           {"matrix(c(1,0,1,1), nrow=2)", "cannot hold rows"},
           {"[[1,0],[1,1)]", "')' stands where ']' should"},
           {"A =\n Columns 1 through 2\n\n 1 0\n 0 1\n\n Column 3\n\n 1\n 1", "in parts"},
           {"     [,1] [,2]\n[1,] 1 0\n[2,] 0 1\n     [,3]\n[1,] 1\n[2,] 1", "in parts"},
           {"  a b\nr 1 0\ns 0 1\n  c d\nr 1 1\ns 1 1", "in parts"},
           {",0,1\n0,1,1\n1,0,1\n2,0,0\n7,1,1", "label"},
           {R"({"board": "10/01", "grid": "11/01"})", "--key 'grid'"},
           {R"({"initial": [[1,0],[0,1]], "solution": [[1,1],[0,1]]})", "--key 'initial'"},
           {R"({"state": [[1,0],[0,1]]})", "--key 'state'"},
           {R"({"board": "10/01", "board": "11/01"})", "twice"},
           {R"({"rows": 3, "cols": 3, "board": [1,0,1,1]})", "size is 3x3"},
           {R"({"board": "10/01", "target": "111"})", "start's size"},
           {R"({"levels": [{"board": "10/01"}, {"name": "b"}]})", "no board"},
           {"board,note\n10/01,\"one\n11/11,two", "never closed"},
           {"name,board\na,1,0,1", "4 fields"},
           {std::string("GIF87a\3\0", 8), "not text"},
           {"P1 2 1 1 0 1 1", "goes on"},
           {"%%MatrixMarket matrix array integer general\n1 1\n1", "--matrix"}}) {
    CAPTURE(text);
    CHECK_THROWS_WITH(ProblemReader(Input::from_string(text)).next(), mentions(cause));
  }
}

TEST_CASE("what a file leaves open, the options settle") {
  CHECK(boards_read_from("1,1,\n0,0,", {.shape = Shape{2, 3}}) == "110/000 ");
  CHECK(boards_read_from("1;1;\n0;0;", {.shape = Shape{2, 2}}) == "11/00 ");
  CHECK(boards_read_from("1|1|0\n0|0|1", {.shape = Shape{2, 3}}) == "110/001 ");
  CHECK(boards_read_from("1|1|0\n0|0|1", {.shape = Shape{3, 1}}) == "1/1/0 0/0/1 ");
  CHECK(boards_read_from("110\n---\n001", {.shape = Shape{3, 3}}) == "110/000/001 ");
  CHECK(boards_read_from("1O/01", {.lit_symbols = "1"}) == "10/01 ");
  CHECK(boards_read_from("1O/01", {.lit_symbols = "1O"}) == "11/01 ");
  CHECK(boards_read_from("Oo/oO\noo/oo", {.lit_symbols = "O"}) == "10/01 00/00 ");
  CHECK(boards_read_from("RGB\nGBY\nRRR", {.lit_symbols = "R"}) == "100/000/111 ");
  CHECK(boards_read_from("one\n#O#\nOO#\nall_off\n###\n###\nend", {.lit_symbols = "O"}) ==
        "010/110 000/000 ");
  CHECK(boards_read_from("id,state,board\n1,10/01,11/11", {.key = "state"}) == "10/01 ");
  CHECK(boards_read_from("board,note\n10/01,\"one\n11/11,two\"\n01/01,") == "10/01 01/01 ");
}

TEST_CASE("the lines around a board are not taken for its rows, nor its rows for them") {
  CHECK(boards_read_from("level1\n0 1\n1 1") == "01/11 ");
  CHECK(boards_read_from("   a  b\n0  1  0\n1  0  1") == "10/01 ");
  CHECK(boards_read_from("1\n\n101\n010") == "101/010 ");
  CHECK(boards_read_from("1\n\n10/01\n\n11/01\n\n00/01") == "1 10/01 11/01 00/01 ");
  CHECK(boards_read_from("1\n2\n10\n01") == "10/01 ");
  CHECK(boards_read_from("1 10\n1111100000/") == "1111100000 ");
  CHECK(boards_read_from("110\n// note\n011") == "110/011 ");
  CHECK(boards_read_from("1\n# the end") == "1 ");
  CHECK(boards_read_from("[1, 0], # top\n[0, 1], # bottom") == "10/01 ");
  CHECK(boards_read_from("2 2\n0 0\n1 0", {.lit_symbols = "1"}) == "00/10 ");
  CHECK(boards_read_from("[[1.]\n [0.]]") == "1/0 ");
  CHECK(boards_read_from("11\n% note\n01", {.lit_symbols = "1"}) == "11/01 ");
  CHECK(boards_read_from("# O O/O O O", {.lit_symbols = "O"}) == "011/111 ");
  CHECK(boards_read_from(R"({"size": 2, "levels": ["1001", [1,1,1,0]]})") == "10/01 11/10 ");
  CHECK(boards_read_from(R"({"pack": [{"board": "10/01"}]})", {.key = "pack"}) == "10/01 ");
  CHECK(boards_read_from(R"({"solution": ["1001"], "leftover": "0110"})") == "1001 ");
  CHECK_THROWS_WITH(boards_read_from("Start:\n10\n01\nTarget:\n11\n00"), mentions("'Target'"));
}

TEST_CASE("a graph file that reads in two ways, or in none, is refused") {
  for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"0 1 2 3\n1 0 2 3\n2 0 1 3\n3 0 1 2", "--input-format lists"},
           {"0 0\n0 0", "--input-format adjacency"},
           {"4 4\n2 3\n1 3 4\n1 2\n2", "METIS"},
           {"0,0,1\n1,1,2\n2,2,3", "number the rows"},
           {"Person,Friend\nAnn,Bob\nBob,Cy", "a title or an edge"},
           {"0 1 1\n0 0 1\n0 0 0", "symmetric"},
           {"0: 1 2\n1: 0\n2: 1", "undirected"},
           {"u v\na b\nb c", "a title or an edge"},
           {"Friends\nAnn Bob\nBob Cy", "a title or an edge"},
           {"a pp b\nb pp c", "relation"},
           {"4 3\n1 2\n2 3\n3 4\n0 0", "may count"},
           {"2\n3 2\n1 2\n2 3\n2 1\n1 2", "may count"},
           {"3 4\n0 1\n1 2\n2 3", "--input-format counted"},
           {"1 3\n0 2\n1 3\n2 0", "neighbours"},
           {"0 1\n1 {}\n1 0", "multiline"},
           {",0,1,2\n0,0,8,0\n1,8,0,4\n2,0,4,0", "a matrix with weights"},
           {"[(0, 1), (1, 2)]", "one edge to a line"},
           {"from,to", "no edges"},
           {"a -> b", "directed"},
           {"1-2\n2-3", "two vertices"},
           {"graph G {\n1 -- 2;\n}", "DOT"},
           {"graph [\n node [ id 0 ]\n]", "GML"},
           {"<?xml version='1.0'?>\n<graphml>", "GraphML"},
           {R"({"directed": false, "nodes": [{"id": 0}]})", "node-link"}}) {
    CAPTURE(text);
    CHECK_THROWS_WITH(adjacency_in(text), mentions(cause));
  }
}

TEST_CASE("a matrix under its size is no edge list") {
  CHECK(adjacency_in("3\n0 2 5\n2 0 0\n5 0 0") == "011/100/100");
  CHECK(adjacency_in("2\n01\n10") == "01/10");
}

TEST_CASE("Matrix Market's fields and symmetries are read, and a repeated pattern counts once") {
  const auto matrix = [](const std::string& text) {
    return read_matrix(Input::from_string("%%MatrixMarket matrix " + text)).matrix().to_string();
  };
  CHECK(matrix("coordinate pattern general\n1 2 3\n1 1\n1 1\n1 2") == "11");
  CHECK(matrix("coordinate integer general\n1 2 3\n1 1 1\n1 1 1\n1 2 1") == "01");
  CHECK(matrix("array integer skew-symmetric\n3 3\n1\n2\n-3") == "010/101/010");
  CHECK(matrix("coordinate complex hermitian\n2 2 1\n2 1 1.0 0.0") == "01/10");
  CHECK(matrix("array real general\n1 1\n9007199254740993") == "1");
  CHECK_THROWS_WITH(matrix("array complex general\n1 1\n1 1"), mentions("whole number"));
  CHECK_THROWS_WITH(matrix("array real general\n1 1\n1.00000000000000000001"),
                    mentions("whole number"));
}

TEST_CASE("a comment at the end of a PBM header does not move the pixels") {
  for (const std::string end : {"#c\n", " # c\n", "#c\n\n", "\n# c\n", "\r\n"})
    CHECK(boards_read_from("P4 3 2" + end + "\xc0\x20") == "110/001 ");
  CHECK(boards_read_from("P4 8 2\n#\n") == "00100011/00001010 ");
}

TEST_CASE("a PNG's transparency counts, and a drawing without its note is not taken by the pixel") {
  using namespace std::string_literals;
  // One bit a pixel, black and white, with black transparent.
  CHECK(boards_read_from(
            "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02"s
            "\x00\x00\x00\x01\x01\x00\x00\x00\x00\xdc\x59\x42\x27\x00\x00\x00\x02\x74\x52\x4e"s
            "\x53\x00\x00\x76\x93\xcd\x38\x00\x00\x00\x0a\x49\x44\x41\x54\x78\x9c\x63\x70\x00"s
            "\x00\x00\x42\x00\x41\x29\x37\xf4\xef\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60"s
            "\x82"s) == "00 ");

  const BitMatrix board = BitMatrix::from_strings({"110", "001"});
  std::string png;
  write_png(Layout::of_lights(Puzzle(Grid{{2, 3}})), {&board, 1}, {},
            [&](std::string_view bytes) { png += bytes; });
  const std::size_t note = png.find("tEXt") - 4;
  png.erase(note, 12 + png[note + 3]);
  CHECK_THROWS_WITH(boards_read_from(png), mentions("--size"));
  CHECK(boards_read_from(png, {.shape = Shape{2, 3}}) == "110/001 ");
}

TEST_CASE("a drawing keeps its holes") {
  const BitMatrix mask = BitMatrix::from_strings({"011", "110"});
  for (const BitMatrix& board : {mask, BitMatrix(2, 3)}) {
    std::string png;
    write_png(Layout::of_lights(Puzzle(Grid{.shape = {2, 3}, .mask = mask})), {&board, 1}, {},
              [&](std::string_view bytes) { png += bytes; });
    const Picture picture = read_problem(Input::from_string(png)).picture;
    CHECK(picture.cells == board);
    CHECK(picture.mask == mask);
  }
}

}  // namespace lightsout::test

#include <lightsout/base/error.hpp>
#include <lightsout/io/graph_reader.hpp>
#include <lightsout/puzzle/puzzle.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {
namespace {

void append_number(std::string& bits, std::size_t value, std::size_t width) {
  while (width-- > 0) bits += (value >> width & 1) != 0 ? '1' : '0';
}

std::string encode(std::size_t vertices, std::string bits, char padding) {
  std::string head = vertices < 63 ? "" : "111111";
  append_number(head, vertices, vertices < 63 ? 6 : 18);
  bits = head + bits + std::string((6 - bits.size() % 6) % 6, padding);
  std::string text;
  for (std::size_t at = 0; at < bits.size(); at += 6) {
    text += static_cast<char>(63 + std::stoi(bits.substr(at, 6), nullptr, 2));
  }
  return text;
}

std::string graph6_of(const BitMatrix& a) {
  std::string bits;
  for (std::size_t j = 0; j < a.rows(); ++j) {
    for (std::size_t i = 0; i < j; ++i) bits += a.get(i, j) ? '1' : '0';
  }
  return encode(a.rows(), bits, '0');
}

// Jumps to every vertex, the last included, so that padding with ones is safe.
std::string sparse6_of(const BitMatrix& a) {
  std::size_t width = 0;
  while (std::size_t{1} << width < a.rows()) ++width;
  std::string bits;
  for (std::size_t j = 1; j < a.rows(); ++j) {
    append_number(bits, j, width + 1);
    for (std::size_t i = 0; i < j; ++i) {
      if (a.get(i, j)) append_number(bits, i, width + 1);
    }
  }
  return ":" + encode(a.rows(), bits, '1');
}

BitMatrix adjacency(GraphReader& reader, std::string* text = nullptr) {
  return Puzzle(reader.next(text).value(), Rule::named("neighbours")).matrix();
}

std::string adjacency(const std::string& text, GraphFormat format = GraphFormat::automatic) {
  GraphReader reader(Input::from_string(text), format);
  return adjacency(reader).to_string();
}

}  // namespace

TEST_CASE("graph6 and sparse6 lines decode to the graphs that were encoded") {
  Random random(16);
  const Shell shell;
  for (const std::size_t n : {0, 1, 2, 3, 4, 8, 16, 62, 63, 64, 65, 129, 512, 513, 1400}) {
    CAPTURE(n);
    BitMatrix a(n, n);
    for (std::size_t j = 0; j < n; ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        if (random.chance(30)) a.flip(i, j), a.flip(j, i);
      }
    }
    const std::vector<std::string> lines = {graph6_of(a), sparse6_of(a)};
    shell.write("graphs", ">>graph6<<" + lines[0] + " \r\n\n# note\n\t" + lines[1]);
    GraphReader reader(Input::open(shell.path("graphs")));
    for (const std::string& line : lines) {
      std::string text;
      REQUIRE(adjacency(reader, &text) == a);
      REQUIRE((text == line));
    }
    CHECK(!reader.next());
  }
}

TEST_CASE("lines that nauty writes are read as it reads them") {
  CHECK(adjacency("DQc") == "00101/00010/10000/01001/10010");
  CHECK(adjacency(":Fa@x^") == "0110000/1010000/1100000/0000000/0000000/0000001/0000010");
  // With four vertices, padding starts with a zero where ones alone would add a loop.
  CHECK(adjacency(":CcJ") == "0110/1010/1100/0000");
}

TEST_CASE("a damaged graph line is refused with its place and cause") {
  CHECK_THROWS_WITH(adjacency("\nDQ"), mentions("line 2: the graph6 line is too short"));
  CHECK_THROWS_WITH(adjacency("DQcc"), mentions("too long"));
  CHECK_THROWS_WITH(adjacency("D!c"), mentions("column 2: '!'"));
  CHECK_THROWS_WITH(adjacency("DQ c", GraphFormat::graph6), mentions("column 3"));
  CHECK_THROWS_WITH(adjacency("DQd"), mentions("stray bits"));
  CHECK_THROWS_WITH(adjacency("~?"), mentions("number of vertices"));
  CHECK_THROWS_WITH(adjacency(":"), mentions("number of vertices"));
  CHECK_THROWS_WITH(adjacency(":D~~~"), mentions("too high a vertex"));
  CHECK_THROWS_WITH(adjacency(":~?~~?"), mentions("middle of an edge"));
  CHECK_THROWS_WITH(adjacency("&DI?AO?"), mentions("digraph6"));
  CHECK_THROWS_AS(adjacency("~~~~~~~~??"), InputError);
  CHECK_THROWS_AS(adjacency(":~~~~~~~~"), LimitError);
}

}  // namespace lightsout::test

#include <lightsout/base/error.hpp>
#include <lightsout/io/input.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {
namespace {

std::vector<std::string> lines_of(const std::string& contents) {
  const Shell shell;
  shell.write("file", contents);
  Input input = Input::open(shell.path("file"));
  std::vector<std::string> lines;
  while (const auto line = input.read_line()) lines.emplace_back(*line);
  CHECK(input.line_number() == lines.size());
  return lines;
}

std::string utf16(const std::string& ascii, bool little) {
  std::string bytes;
  for (const char c : ascii) bytes += little ? std::string{c, 0} : std::string{0, c};
  return bytes;
}

}  // namespace

TEST_CASE("lines read the same in every encoding and with every line ending") {
  // The first ending falls across the edge of the read buffer.
  for (const std::size_t length : {2, 32766, 65535, 65536, 200'000}) {
    const std::vector<std::string> lines = {std::string(length, 'a'), "", "b"};
    for (const char* ending : {"\n", "\r\n", "\r"}) {
      const std::string text = lines[0] + ending + ending + lines[2];
      for (const std::string& contents :
           {text, text + ending, "\xef\xbb\xbf" + text, "\xff\xfe" + utf16(text, true),
            "\xfe\xff" + utf16(text, false)}) {
        REQUIRE((lines_of(contents) == lines));
      }
    }
  }
  CHECK(lines_of("").empty());
  CHECK(lines_of("\xef\xbb\xbf").empty());
}

TEST_CASE("a file that cannot be read as text is named") {
  CHECK_THROWS_WITH(Input::open("no/such/file"), mentions("no/such/file"));
  CHECK_THROWS_WITH(Input::open(".").read_line(), mentions("directory"));
  CHECK_THROWS_WITH(lines_of("\x1f\x8b\x08"), mentions("compressed"));
  CHECK_THROWS_WITH(lines_of("\xff\xfez"), mentions("UTF-16"));
}

}  // namespace lightsout::test

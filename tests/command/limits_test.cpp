#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {
namespace {

using Refusals = std::initializer_list<std::pair<std::string, std::string>>;

// The sources keep quiet, since they see a broken pipe where SIGPIPE is ignored.
const std::string kStreams =
    "lines() { yes \"$1\" 2>/dev/null; }; line() { lines \"$1\" | tr -d '\\n' 2>/dev/null; }\n";
const std::string kBanner = "echo %%MatrixMarket matrix coordinate pattern general; ";

}  // namespace

TEST_CASE("an endless stream is refused at the limit of memory", "[address-limit]") {
  const Shell shell;
  for (const auto& [command, cause] : Refusals{
           {"line 1111 | lightsout solve -", "line 1: the line is longer than"},
           {"lines 1 | lightsout solve -", "reading the board needs more"},
           {"lines _1 | lightsout nullity --mask -", "reading the board needs more"},
           {"lines '1 2' | lightsout nullity --graph -", "reading the graph needs more"},
           {"(echo p edge 2 999999999; lines 'e 1 2') | lightsout nullity --graph -",
            "reading the graph needs more"},
           {"(echo -n :B; line \"????\") | lightsout nullity --graph -", "3 vertices needs"},
           {"(" + kBanner + "echo 2 2 999999999; lines '1 2') | lightsout nullity --matrix -",
            "reading the matrix needs more"},
           {"(echo '[\"'; lines 11111111) | lightsout solve -", "reading the string needs more"},
           {"(echo '[['; lines 1,1,1,1,) | lightsout solve -", "reading the row needs more"},
           {"(echo '{\"a\": ['; lines '[],') | lightsout solve -", "the JSON object needs more"},
           {"lines r1c1 | lightsout verify --size 3 --sequence -", "the sequence needs more"}}) {
    shell.expect_refusal(kStreams + "ulimit -v 60000; " + command, 3, cause);
  }
}

TEST_CASE("an endless stream that is malformed is refused as that", "[address-limit]") {
  const Shell shell;
  for (const auto& [command, cause] : Refusals{
           {"lightsout solve /dev/zero", "a zero byte is not text"},
           {"lines [ | lightsout solve -", "nested past"},
           {"(echo p edge 2 1; lines 'e 1 2') | lightsout nullity --graph -", "there are more"},
           {"(echo -n B; line \"????\") | lightsout nullity --graph -", "too long"},
           {"(echo -n :B; line '~~~~') | lightsout nullity --graph -", "too high a vertex"}}) {
    shell.expect_refusal(kStreams + "ulimit -v 60000 -t 60; " + command, 2, cause);
  }
}

TEST_CASE("a picture that fits is refused where its list of cells does not", "[address-limit]") {
  const Shell shell;
  const std::string header = "P4 4001 4001\n";
  shell.write("full", header + std::string(501 * 4001, '\xff'));
  shell.write("sparse", header + '\x80' + std::string(501 * 4001 - 1, 0));
  shell.expect_refusal("ulimit -v 60000; lightsout kernel 5 --stencil full", 3, "a stencil of");
  shell.expect_refusal("ulimit -v 60000; lightsout kernel --mask sparse", 3, "the mask's cells");
}

TEST_CASE("a JSON object whose values outgrow the memory is refused", "[address-limit]") {
  Shell().expect_refusal(kStreams + R"(ulimit -v 200000
      (echo '{"a": ['; lines '[],[],[],' | head -c 8000000; echo '0]}') | lightsout solve -)",
                         3, "the JSON object needs more");
}

TEST_CASE("a line of many fields takes no more memory than its text", "[address-limit]") {
  const Shell shell;
  const std::string start =
      kStreams + "ulimit -v 80000; many() { line \"$1\" | head -c 4000000; }\n";
  CHECK(shell.output_of(start + "(echo -n 1 2; many ' 7') | lightsout nullity --graph -") ==
        "graph,vertices,nullity\n1,2,1\n");
  for (const char* file : {"echo board,n; echo -n 1; many ,", "echo -n Title; many ,; echo; echo 1",
                           "echo -n '# note'; many ' a'; echo; echo 1"}) {
    CHECK(shell.output_of(start + "(" + file + ") | lightsout solve - --top-row") == "1\n");
  }
}

TEST_CASE("a size whose whole job cannot fit is refused before any of it is held") {
  const Shell shell;
  for (const auto& [command, cause] : Refusals{
           {"echo p edge 1000000 0 | lightsout solve --graph -", "a size of 1000000 needs"},
           {"(" + kBanner + "echo 1 1000000 0) | lightsout kernel --matrix -", "1000000 needs"},
           {"lightsout solve --size 15000 --target on", "holding the boards"},
           {"lightsout solve --size 15000 --rule row-col --check", "holding the boards"},
           {"lightsout solve --size 1x1e7", "turning the board"},
           {"lightsout verify --size 15000 --solution on", "holding the boards"},
           {"lightsout generate 1x1e8", "holding the boards"},
           {"lightsout generate 5 --count 1e6 --format png", "holding the boards"},
           {"lightsout explain 1x15000", "the chase table"},
           {"lightsout solve --size 1x15000 --steps", "the chase table"}}) {
    shell.expect_refusal(command + " --memory 50M", 3, cause);
  }
}

}  // namespace lightsout::test

// Files that users have stored must stay usable. Each folder here was written by a release with
// that format version, and is never made anew.
#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/support/long_runs.hpp"

namespace lightsout::test {
namespace {

const std::string kCopy = "cp '" LIGHTSOUT_SOURCE "'/tests/stored/version_1/* .";

}  // namespace

TEST_CASE("shards of version 1 merge, with none of their work done again") {
  const Shell shell;
  shell.output_of(kCopy);
  for (const auto& [name, sweep] :
       {std::pair("sizes", "nullity 1..9,5x7"), std::pair("sieve", "nullity 1..50000 --singular"),
        std::pair("walsh", "minimal 39 --search walsh --top-row"),
        std::pair("split", "minimal 125 --start random --top-row"),
        std::pair("row-col", "minimal 25 --rule row-col --start random"),
        std::pair("states", "unreachable 1..3 --only lit")}) {
    CAPTURE(name);
    shell.output_of(fmt::format("rm -f merged; lightsout merge {}-?.shard -o merged", name));
    CHECK((shell.read("merged") == shell.output_of(fmt::format("lightsout {}", sweep))));
    CHECK(work_of_last_run(shell, "merged").pieces == 0);
  }
}

TEST_CASE("a checkpoint and a finished table of version 1 resume") {
  const Shell shell;
  shell.output_of(kCopy);
  const Work stored = stored_work(shell, "killed.csv");
  shell.output_of("lightsout minimal 5,39 --search walsh -o killed.csv --resume");
  CHECK(shell.read("killed.csv") == shell.output_of("lightsout minimal 5,39"));
  CHECK(stored.pieces + work_of_last_run(shell, "killed.csv").pieces == 256);

  shell.output_of("lightsout nullity 1..9 -o finished.csv --resume");
  CHECK(shell.read("finished.csv") == shell.output_of("lightsout nullity 1..9"));
  CHECK(work_of_last_run(shell, "finished.csv").items == 0);
}

}  // namespace lightsout::test

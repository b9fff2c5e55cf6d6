// Files that users have stored must stay usable. Each folder here was written by a release with
// that format version, and is never made anew.
#include <tuple>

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
        std::pair("states", "unreachable 1..3 --only lit"),
        std::pair("graph-file", "nullity --graph graphs.g6 --echo"),
        std::pair("graph-pipe", "nullity --graph - --rule neighbours --format json <graphs.g6"),
        std::pair("unreachable", "unreachable 1..12 --topology torus --format json"),
        std::pair("preset", "unreachable --preset brain-teaser"),
        std::pair("primitive", "nullity 1..1e5 --primitive --format bfile"),
        std::pair("primitive-small", "nullity 1..40 --primitive --method chase"),
        std::pair("rectangles", "nullity 1..150x1..150 --topology torus --singular --method sieve"),
        std::pair("mask", "minimal --mask mask.txt --format text"),
        std::pair("stencil", "nullity 1..6x1..3 --stencil stencil.txt --topology cylinder")}) {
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

TEST_CASE("killed sweeps of version 1 resume from each source, and keep what they had done") {
  const Shell shell;
  shell.output_of(kCopy);
  shell.output_of(
      R"(awk 'BEGIN { for (i = 0; i < 400000; ++i) print i % 9999 ? "Dhc" : "Bw" }' >many.g6)");
  using Killed = std::tuple<const char*, const char*, std::uint64_t>;
  for (const auto& [table, sweep, items] :
       {Killed("killed-graph-file.csv", "lightsout nullity --graph many.g6 --singular", 400000),
        Killed("killed-graph-pipe.json",
               "cat many.g6 | lightsout nullity --graph - --singular --format json", 400000),
        Killed("killed-states.csv", "lightsout unreachable 1..3,4x6,2 --only lit", 5),
        Killed(
            "killed-stencil.txt",
            "lightsout nullity 1..5,3000,6 --stencil stencil.txt --topology torus --format bfile",
            7)}) {
    CAPTURE(table);
    const Work stored = stored_work(shell, table);
    shell.output_of(fmt::format("{} -o {} --resume", sweep, table));
    CHECK(shell.read(table) == shell.output_of(sweep));
    CHECK(stored.items + work_of_last_run(shell, table).items == items);
  }
}

TEST_CASE("a killed sieve of version 1 resumes with the pieces that it had done") {
  const Shell shell;
  shell.output_of(kCopy);
  const Work stored = stored_work(shell, "killed-sieve.csv");
  shell.output_of("lightsout nullity 1..2e6 --primitive -o killed-sieve.csv --resume");
  shell.output_of("lightsout nullity 1..2e6 --primitive -o fresh.csv");
  CHECK(shell.read("killed-sieve.csv") == shell.read("fresh.csv"));
  CHECK(stored.pieces + work_of_last_run(shell, "killed-sieve.csv").pieces ==
        work_of_last_run(shell, "fresh.csv").pieces);
}

}  // namespace lightsout::test

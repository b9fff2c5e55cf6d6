// Files that users have stored must stay usable. Each folder here was written by a release with
// that format version, and is never made anew.
#include <tuple>

#include <fmt/core.h>

#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/long_runs.hpp"

namespace lightsout::test {
namespace {

const std::string kCopy = "cp '" LIGHTSOUT_SOURCE "'/tests/stored/version_1/* .";
const std::string kCopyForms = "cp '" LIGHTSOUT_SOURCE "'/tests/stored/version_1_forms/* .";

// Turns a table into the b-file, with gaps, that a release made of one column.
std::string as_old_bfile(int column) {
  return fmt::format(R"( 2>/dev/null | awk -F, 'NR > 1 && ${0} != "" {{ print $1, ${0} }}')",
                     column);
}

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
        std::pair("primitive-small", "nullity 1..40 --primitive --method chase"),
        std::pair("rectangles", "nullity 1..150x1..150 --topology torus --singular --method sieve"),
        std::pair("mask", "minimal --mask mask.txt --format text"),
        std::pair("stencil", "nullity 1..6x1..3 --stencil stencil.txt --topology cylinder")}) {
    if (is_brief() && (name == std::string("walsh") || name == std::string("split"))) continue;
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

TEST_CASE("killed sweeps of version 1 resume from each source, and keep what they had done",
          "[long]") {
  const Shell shell;
  shell.output_of(kCopy);
  shell.output_of(
      R"(awk 'BEGIN { for (i = 0; i < 400000; ++i) print i % 9999 ? "Dhc" : "Bw" }' >many.g6)");
  using Killed = std::tuple<const char*, const char*, std::uint64_t>;
  for (const auto& [table, sweep, items] :
       {Killed("killed-graph-file.csv", "lightsout nullity --graph many.g6 --singular", 400000),
        Killed("killed-graph-pipe.json",
               "cat many.g6 | lightsout nullity --graph - --singular --format json", 400000),
        Killed("killed-states.csv", "lightsout unreachable 1..3,4x6,2 --only lit", 5)}) {
    CAPTURE(table);
    const Work stored = stored_work(shell, table);
    shell.output_of(fmt::format("{} -o {} --resume", sweep, table));
    CHECK(shell.read(table) ==
          shell.output_of(fmt::format("{0} -o fresh-{1}; cat fresh-{1}", sweep, table)));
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

TEST_CASE("tallies, offsets, .json, worst and mod K of version 1 resume, grow and merge") {
  Thinning thinning(2);
  const Shell shell;
  shell.output_of(kCopyForms);
  struct Form {
    std::string name, extension, command, finished, killed;
  };
  for (const auto& [name, extension, command, finished, killed] :
       {Form{"tally", ".csv", "nullity --method gcd --tally nullity", "1..12", "1..12,2000000,14"},
        {"offset", ".txt", "nullity --method gcd --singular --column rows --offset 1", "1..12",
         "1..12,2000000,14"},
        {"table", ".json", "nullity --method gcd --format json", "1..5", "1..5,2000000,9"},
        {"worst", ".csv", "worst --board", "1..6", "1..6,29,16"},
        {"modular", ".csv", "nullity --modulus 6 --rule king --topology torus", "1..6",
         "1..6,150,7"}}) {
    if (thinning.skips()) continue;
    const std::string table = name + extension;
    CAPTURE(table);
    // Runs the command with this output, and returns that.
    const auto made = [&, &command = command](const std::string& sizes, const std::string& file,
                                              const std::string& options = "") {
      shell.output_of(fmt::format("lightsout {} {} -o {} {}", command, sizes, file, options));
      return shell.read(file);
    };
    const auto merged = [&](const std::string& shards) {
      return shell.output_of(
          fmt::format("rm -f m-*; lightsout merge {0} -o m-{1}; cat m-{1}", shards, table));
    };
    const std::string fresh = made(finished, "fresh-" + table);
    CHECK(merged(name + "-?.shard") == fresh);
    CHECK(made(finished, table, "--resume") == fresh);
    CHECK(work_of_last_run(shell, table).items == 0);

    const std::string whole = made(killed, "whole-" + table);
    const std::uint64_t items = work_of_last_run(shell, "whole-" + table).items;
    const std::string shard = "killed-" + name + ".shard";
    CHECK(made(killed, "killed-" + table, "--resume") == whole);
    made(killed, shard, "--shard 1/1 --resume");
    CHECK(merged(shard) == whole);
    if (name != "tally") CHECK(made(killed, table, "--resume") == whole);
    for (const std::string& file : {"killed-" + table, shard, table})
      CHECK(work_of_last_run(shell, file).items <= std::min<std::uint64_t>(items - 1, 2));
  }
}

TEST_CASE("b-files of version 1 with gaps or powers resume, grow and merge, and lose no term") {
  const Shell shell;
  shell.output_of(kCopy + "; " + kCopyForms);
  const auto rows = [&](const std::string& sweep, int column) {
    return shell.output_of("lightsout " + sweep + as_old_bfile(column));
  };
  const auto resumed = [&](const std::string& sweep, const std::string& file) {
    shell.run(fmt::format("lightsout {} --format bfile -o {} --resume", sweep, file));
    CHECK(is_complete(shell, file));
    return shell.read(file);
  };
  const auto merged = [&](const std::string& shards) {
    return shell.run("lightsout merge " + shards).out;
  };
  using Form = std::tuple<std::string, std::string, std::string, int>;
  for (const auto& [name, command, killed, column] :
       {Form("filtered", "nullity --method gcd --singular ", "1..12,2000000,14", 3),
        Form("gaps", "minimal --rule neighbours ", "1..34", 4)}) {
    CAPTURE(name);
    const std::string whole = rows(command + killed, column);
    CHECK(merged(name + "-?.shard") == shell.read(name + ".bfile"));
    CHECK(resumed(command + killed, name + ".bfile") == whole);
    CHECK(resumed(command + killed, "killed-" + name + ".bfile") == whole);
    resumed(command + killed + " --shard 1/1", "killed-" + name + ".shard");
    CHECK(merged("killed-" + name + ".shard") == whole);
  }
  CHECK(merged("primitive-?.shard") == rows("nullity 1..1e5 --primitive", 3));
  const std::string stencil = "nullity 1..5,3000,6 --stencil stencil.txt --topology torus";
  CHECK(resumed(stencil, "killed-stencil.txt") == rows(stencil, 3));
  CHECK(work_of_last_run(shell, "killed-stencil.txt").items == 2);

  const std::string powers = shell.read("powers.bfile");
  CHECK(merged("powers-?.shard") == powers);
  CHECK(resumed("unreachable 58..60 --method gcd", "powers.bfile") == powers + "60 0\n");
  CHECK(resumed("unreachable 58..59,2000000 --method gcd", "killed-powers.bfile") ==
        powers + "2000000 0\n");
}

TEST_CASE("a b-file of version 1 with gaps is not replaced by one that ends at the first") {
  const Shell shell;
  shell.output_of(kCopyForms);
  CHECK(shell.run("lightsout minimal 1..6 --rule neighbours -o gaps.bfile").code == 3);
  CHECK(shell.read("gaps.bfile") == "2 2\n4 6\n6 12\n");
}

TEST_CASE("a table of hardest boards goes on with its columns, with or without the puzzle") {
  const Shell shell;
  shell.output_of(kCopyForms);
  const std::string command = "lightsout worst --board --rule king ";
  shell.output_of(command + "1..4 -o king-worst.csv --resume");
  shell.output_of(command + "1..3 -o new.csv; " + command + "1..4 -o new.csv --resume");
  CHECK(shell.read("new.csv") == shell.output_of(command + "1..4"));
  CHECK(shell.read("king-worst.csv") == shell.output_of("cut -d, -f1-7 new.csv"));
  CHECK(shell.read("new.csv").ends_with(",size=4x4 rule=king\n"));
}

}  // namespace lightsout::test

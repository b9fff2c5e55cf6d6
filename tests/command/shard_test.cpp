#include <algorithm>

#include <fmt/core.h>

#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/codes.hpp"
#include "tests/support/long_runs.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {
namespace {

std::string make_shards(const std::string& sweep, int count) {
  return fmt::format("for i in $(seq {1}); do {0} --shard $i/{1} -o part$i || exit; done", sweep,
                     count);
}

}  // namespace

TEST_CASE("merged shards are the bytes of one run", "[long]") {
  for (const char* sweep :
       {"nullity 1..900 --method gcd", "nullity 5", "nullity 1..300000,7x9,10^18 --singular",
        "nullity 1..300000 --primitive --offset 1", "nullity 1..300x1..300 --topology torus",
        "nullity 1..3000 --check", "nullity 1..100000 --check-sample 5 --quiet",
        "nullity --graph graphs --echo", "minimal 1..45,128 --start random --top-row",
        "minimal 39 --search walsh", "minimal 45..49 --rule row-col",
        "minimal 21,25 --rule row-col --start random --format json",
        "unreachable 1..4x1..4 --only lit"}) {
    CAPTURE(sweep);
    const Shell shell;
    shell.write("graphs", "Bw\nBg\nB_\nC~\nCr\nD~{\nA_\n");
    const std::string command = fmt::format("lightsout {}", sweep);
    shell.output_of(make_shards(command, 3));
    shell.output_of("lightsout merge part3 part1* part2 -o merged --quiet");
    CHECK((shell.read("merged") == shell.output_of(command)));
    CHECK(is_complete(shell, "merged"));
  }
}

TEST_CASE("shards divide the work evenly, and leave none of it to the merge") {
  Thinning thinning(3);
  for (const auto& [sweep, counted] :
       {std::pair("lightsout nullity 1..9000 --method gcd", &Work::items),
        std::pair("lightsout nullity 1..400000", &Work::pieces),
        std::pair("lightsout nullity 1..60000 --modulus 3 --primitive", &Work::pieces),
        std::pair("lightsout minimal 39 --search walsh", &Work::pieces)}) {
    if (thinning.skips()) continue;
    CAPTURE(sweep);
    const Shell shell;
    shell.output_of(make_shards(sweep, 4) + "; lightsout merge part? -o merged");
    std::vector<std::uint64_t> parts;
    for (const char* part : {"part1", "part2", "part3", "part4"})
      parts.push_back(work_of_last_run(shell, part).*counted);
    CHECK(std::ranges::min(parts) > 0);
    CHECK(10 * std::ranges::max(parts) <= 11 * std::ranges::min(parts));
    CHECK(work_of_last_run(shell, "merged").*counted == 0);
  }
}

TEST_CASE("shards divide the last step of a distance's search", "[long]") {
  const Shell shell;
  const auto [checks, stabilizers] = published_bicycle(12);
  shell.write("hx.txt", checks.to_string());
  shell.write("hz.txt", stabilizers.to_string());
  shell.write("checks.txt", Random(1).matrix(62, 124).to_string());
  for (const std::string code :
       {"--matrix checks.txt", "--matrix hx.txt --stabilizers hz.txt --no-symmetry"}) {
    CAPTURE(code);
    const std::string sweep = "lightsout minimal --quiet-patterns " + code;
    shell.output_of("rm -f part* merged*; " + make_shards(sweep, 2) +
                    "; lightsout merge part? -o merged");
    CHECK((shell.read("merged") == shell.output_of(sweep)));
    CHECK(std::min(work_of_last_run(shell, "part1").pieces,
                   work_of_last_run(shell, "part2").pieces) > 0);
  }
}

TEST_CASE("a merge keeps the messages and the exit code of the rows") {
  const Shell shell;
  const std::string sweep = "lightsout minimal 3..6 --start lit:r1c1";
  shell.run(fmt::format("{0} --shard 1/2 >a; {0} --shard 2/2 >b", sweep));
  const Outcome whole = shell.run(sweep);
  const Outcome merged = shell.run("lightsout merge a b");
  CHECK(merged.code == 1);
  CHECK(merged.out == whole.out);
  CHECK(merged.err == whole.err);
}

TEST_CASE("a merge refuses shards that do not make one whole sweep") {
  const Shell shell;
  shell.output_of(make_shards("lightsout nullity 1..99 --method gcd", 3) + R"(
      lightsout nullity 1..98 --method gcd --shard 3/3 >shorter
      lightsout nullity 1..99 --method gcd --shard 3/4 >quarter
      lightsout nullity 1..99 >table
      head -n -1 part3 >cut; sed 3d part3 >thinned; sed '3s/text":./&1/' part3 >changed
      sed '1s/1/2/' part3 >later)");
  for (const auto& [third, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"", "shard 3/3 is missing"},
           {"part1", "shard 1/3 is repeated"},
           {"shorter", "the sizes 1..99, against the sizes 1..98"},
           {"quarter", "3 shards, against 4"},
           {"table", "table is not a shard"},
           {"cut", "cut is unfinished"},
           {"thinned", "thinned is unfinished"},
           {"changed", "changed is damaged"},
           {"later", "format version 2"},
           {"absent", "absent"}}) {
    shell.expect_refusal("lightsout merge -o merged part1 part2 " + third, 2, cause);
  }
  shell.expect_refusal("lightsout merge part? -o part2", 2, "overwrite");
  shell.expect_refusal("lightsout nullity 5 --shard 0/2", 2, "count from 1");
  CHECK(shell.run("ls merged*").code != 0);
}

TEST_CASE("a shard is read after a copy has changed its blanks") {
  const Shell shell;
  shell.output_of("lightsout nullity 1..6 --shard 1/1 >shard");
  for (const char* change : {"sed 's/$/ \\r/'", "sed G", "head -c -1"}) {
    CHECK(shell.output_of(fmt::format("{} shard >copy; lightsout merge copy", change)) ==
          shell.output_of("lightsout nullity 1..6"));
  }
}

TEST_CASE("shards of a piped edge list must be of one graph") {
  const Shell shell;
  const std::string sweep = " | lightsout nullity --graph - --shard ";
  shell.output_of("echo 1 2" + sweep + "1/2 -o a; echo 1 2" + sweep + "2/2 -o b; echo 1 1" + sweep +
                  "2/2 -o c");
  CHECK(shell.output_of("lightsout merge a b") == "graph,vertices,nullity\n1,2,1\n");
  shell.expect_refusal("lightsout merge a c", 2, "different input");
  shell.output_of("echo 1 2" + sweep + "1/1 -o whole");
  shell.expect_refusal("echo 1 1" + sweep + "1/1 -o whole --resume", 2, "not those");
}

TEST_CASE("a shard that the time limit stops says so, and the merge takes the longest limit",
          "[long]") {
  const Shell shell;
  const std::string sweep = "lightsout minimal 39 --search walsh --shard ";
  const Outcome stopped =
      shell.run(sweep + "1/2 -o a --isa portable --threads 1 --time-limit 20ms");
  CHECK(stopped.code == 3);
  shell.output_of(sweep + "2/2 -o b");
  for (const std::string order : {"a b", "b a"})
    CHECK_THAT(shell.output_of("lightsout merge " + order), mentions("561,561,true"));
}

TEST_CASE("a merge finishes a table that one run began") {
  const Shell shell;
  const std::string sweep = "lightsout nullity 1..5000 --method gcd";
  shell.run("ulimit -f 20; " + sweep + " -o table");
  shell.output_of(make_shards(sweep, 2) + "; lightsout merge part? -o table --resume");
  CHECK((shell.read("table") == shell.output_of(sweep)));
}

TEST_CASE("a merge finds an input whose name is not UTF-8") {
  const Shell shell;
  const std::string side = is_brief() ? "19" : "39";
  const std::string sweep = "lightsout minimal " + side + " --search walsh --start b\xe4r";
  shell.write("b\xe4r", shell.output_of("lightsout generate " + side + " --format pbm"));
  shell.output_of(make_shards(sweep, 2));
  CHECK(shell.output_of("lightsout merge part1 part2") == shell.output_of(sweep));
}

TEST_CASE("a killed shard resumes") {
  const Shell shell;
  const std::uint64_t sizes = gcd_sweep_sizes(40000);
  const std::string sweep = "lightsout nullity --method gcd 1.." + std::to_string(sizes);
  const std::string first = sweep + " --shard 1/2 -o a --resume --threads 1";
  REQUIRE(stop_midway(shell, first + " --isa portable", "a") == 137);
  shell.output_of(sweep + " --shard 2/2 -o b");
  shell.expect_refusal("lightsout merge a b", 2, "a is unfinished");
  shell.expect_refusal("cp a copy; lightsout nullity 5 -o copy", 2, "unfinished");
  shell.output_of(first);
  CHECK(work_of_last_run(shell, "a").items + work_of_last_run(shell, "b").items < sizes);
  CHECK((shell.output_of("lightsout merge a b") == shell.output_of(sweep)));
}

}  // namespace lightsout::test

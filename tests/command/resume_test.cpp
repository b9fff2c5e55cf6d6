#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/long_runs.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {
namespace {

const std::string kPlainSweep =
    "lightsout nullity --method gcd 1.." + std::to_string(gcd_sweep_sizes(30000));

// Kills the sweep a few times, and finishes it. `counted` is the work that must not be done twice.
void check_kills(const std::string& sweep, std::uint64_t Work::*counted, std::uint64_t seed) {
  CAPTURE(sweep);
  const Shell shell;
  shell.output_of(sweep + " -o whole");
  const std::string resume = sweep + " -o table --resume";
  Random random(seed);
  // A run that outruns its kills shows nothing, so it starts over with fewer of them, and slower.
  bool stopped = false;
  for (int attempt = 0; attempt < 12 && !stopped; ++attempt) {
    shell.run("rm -f table*");
    stopped = true;
    for (int kill = 0; kill < std::max(1, 4 - attempt) && stopped; ++kill) {
      const char* signal = random.between(0, 3) < 2 ? "KILL" : "TERM";
      const std::string resources = attempt < 2 ? fmt::format(" --threads {}", random.between(1, 3))
                                                : " --threads 1 --isa portable";
      const int code = stop_midway(shell, resume + resources, "table.checkpoint",
                                   random.between(0, 25), fmt::format("kill -{} $!", signal));
      CAPTURE(signal, code);
      stopped = !is_complete(shell, "table") && stored_work(shell, "table").*counted > 0;
      REQUIRE((!stopped || code == (signal[0] == 'K' ? 137 : 143)));
    }
  }
  REQUIRE(stopped);

  const Work stored = stored_work(shell, "table");
  shell.output_of(resume);
  CHECK((shell.read("table") == shell.read("whole")));
  CHECK(stored.*counted + work_of_last_run(shell, "table").*counted ==
        work_of_last_run(shell, "whole").*counted);
  CHECK(is_complete(shell, "table"));
  CHECK(shell.output_of("ls table*") == "table\ntable.meta.json\n");
}

// Leaves `whole`, and `table` unfinished.
void start_and_kill(const Shell& shell) {
  shell.output_of(kPlainSweep + " -o whole");
  REQUIRE(stop_midway(shell, kPlainSweep + " -o table --threads 1 --isa portable",
                      "table.checkpoint", 20) == 137);
}

Outcome resume_and_compare(const Shell& shell) {
  Outcome outcome = shell.run(kPlainSweep + " -o table --resume");
  CHECK(outcome.code == 0);
  CHECK((shell.read("table") == shell.read("whole")));
  return outcome;
}

}  // namespace

TEST_CASE("a killed sweep resumes to the same bytes, and does no size twice") {
  for (int round = 0; round < rounds(1); ++round) {
    check_kills(kPlainSweep, &Work::items, round);
    if (is_brief()) continue;
    check_kills("lightsout unreachable 1..450 --rule knight --format json", &Work::items, round);
  }
}

TEST_CASE("a killed sieve resumes to the same bytes, and counts no order twice") {
  for (int round = 0; round < rounds(1); ++round)
    check_kills("lightsout nullity 1..700000 --singular", &Work::pieces, 100 + round);
}

TEST_CASE("a killed search resumes to the same bytes, and does no piece twice", "[long]") {
  for (int round = 0; round < rounds(1); ++round) {
    check_kills("lightsout minimal 39 --search walsh --start random --top-row", &Work::pieces,
                200 + round);
    check_kills("lightsout minimal 128 --start random --top-row", &Work::pieces, 300 + round);
  }
}

TEST_CASE("a sweep goes on after a write that failed") {
  const Shell shell;
  for (const std::string& sweep : {kPlainSweep, std::string("lightsout nullity 1..200000")}) {
    shell.output_of("rm -f table* whole*; " + sweep + " -o whole");
    shell.expect_refusal(
        "ulimit -f " + std::string(is_brief() ? "80; " : "200; ") + sweep + " -o table", 4,
        "table");
    CHECK(!is_complete(shell, "table"));
    shell.output_of(sweep + " -o table --resume");
    CHECK((shell.read("table") == shell.read("whole")));
    const Work rest = work_of_last_run(shell, "table");
    const Work all = work_of_last_run(shell, "whole");
    CHECK(rest.items + rest.pieces < all.items + all.pieces);
  }
}

TEST_CASE("a checkpoint that is cut anywhere still resumes") {
  Thinning thinning(2);
  const Shell shell;
  start_and_kill(shell);
  shell.output_of("mkdir kept; cp table* kept");
  const std::string checkpoint = shell.read("table.checkpoint");
  Random random(1);
  for (const std::size_t length : {std::size_t{0}, std::size_t{30},
                                   random.between(150, checkpoint.size()), checkpoint.size() - 1}) {
    if (thinning.skips()) continue;
    CAPTURE(length);
    shell.output_of("cp kept/* .");
    shell.write("table.checkpoint", checkpoint.substr(0, length));
    resume_and_compare(shell);
  }
}

TEST_CASE("a torn last line is repaired, and a changed row is made again") {
  const Shell shell;
  start_and_kill(shell);
  shell.output_of("mkdir kept; cp table* kept; echo -n 99999,99 >>table");
  CHECK(resume_and_compare(shell).err.empty());
  shell.output_of("cp kept/* .; sed -i 's/^5,5,2$/5,5,3/' table");
  const std::string changed = shell.read("table");
  CHECK_THAT(resume_and_compare(shell).err, mentions("was cut or changed"));
  CHECK((shell.read("table.old") == changed));
  shell.output_of("cp kept/* .; sed -i '3s/:/;/' table.checkpoint");
  CHECK_THAT(resume_and_compare(shell).err, mentions("damaged line"));
  // Also in a finished table.
  shell.output_of("truncate -s -4 table");
  resume_and_compare(shell);
  CHECK(work_of_last_run(shell, "table").items == 0);
  shell.output_of("echo '# a note' >>table");
  CHECK_THAT(resume_and_compare(shell).err, mentions("table.old2"));
  CHECK(shell.read("table.old2").ends_with("# a note\n"));
}

TEST_CASE("unfinished work is neither mixed with other work nor dropped unasked") {
  const Shell shell;
  start_and_kill(shell);
  const std::string before = shell.output_of("cat table*");
  shell.expect_refusal(
      "lightsout nullity 1..30001 --method gcd -o table --resume", 2,
      fmt::format("the sizes 1..{}, against the sizes 1..30001", gcd_sweep_sizes(30000)));
  shell.expect_refusal(kPlainSweep + " --topology torus -o table --resume", 2, "--topology torus");
  shell.expect_refusal(kPlainSweep + " --format json -o table --resume", 2, "--format json");
  shell.expect_refusal("lightsout minimal 1..5 -o table --resume", 2, "the command nullity");
  shell.expect_refusal(kPlainSweep + " -o table", 2, "--resume");
  shell.expect_refusal("lightsout kernel 5 -o table", 2, "unfinished");
  CHECK((shell.output_of("cat table*") == before));
  CHECK(shell.output_of("lightsout nullity 5 -o table --overwrite; ls table*; cat table") ==
        "table\ntable.meta.json\nrows,cols,nullity\n5,5,2\n");

  shell.write("notes", "precious");
  shell.expect_refusal("lightsout nullity 5 -o notes --resume", 2, "notes.meta.json is missing");
  shell.expect_refusal("lightsout nullity 5 --resume", 2, "needs --output");
  CHECK(shell.read("notes") == "precious");
}

TEST_CASE("a changed input is noticed on resuming, in a file and in a pipe") {
  const Shell shell;
  shell.write("graphs", "Bw\nBg\n");
  shell.output_of(
      "lightsout nullity --graph graphs -o a; cat graphs | lightsout nullity --graph - -o b");
  shell.write("graphs", "Bw\nB_\n");
  shell.expect_refusal("lightsout nullity --graph graphs -o a --resume", 2, "other contents");
  shell.expect_refusal("cat graphs | lightsout nullity --graph - -o b --resume", 2, "not those");
}

TEST_CASE("a run that is killed before it has any work shows as unfinished, and resumes") {
  const Shell shell;
  const std::string sweep = "lightsout nullity --graph - -o table";
  for (const auto& [before, mode] : std::initializer_list<std::pair<std::string, std::string>>{
           {"true", ""},
           {"lightsout nullity 1..9 -o table; rm table", ""},
           {"(ulimit -f 9; lightsout nullity 1..9999 --method gcd -o table)", "--overwrite"}}) {
    CAPTURE(before);
    shell.run(fmt::format(R"(rm -f table* pipe; mkfifo pipe; {}
        {} {} <>pipe &
        until grep -qs graph table.meta.json || ! kill -0 $!; do sleep 0.002; done
        kill -KILL $!; wait $!)",
                          before, sweep, mode));
    CHECK(!is_complete(shell, "table"));
    CHECK(shell.output_of("echo Bw | " + sweep + " --resume; cat table") ==
          "graph,vertices,nullity\n1,3,2\n");
  }
}

TEST_CASE("a run that ends with no row leaves the old table and its provenance") {
  const Shell shell;
  const std::string before = shell.output_of("lightsout nullity 1..9 -o table; cat table*");
  shell.expect_refusal("echo '!' | lightsout nullity --graph - -o table", 2, "line 1");
  const Outcome outcome = shell.run(
      "lightsout minimal 123 --format bfile --time-limit 200ms --checkpoint-every 2ms -o table -q");
  CHECK(outcome.code == 3);
  CHECK_THAT(outcome.err, mentions("123x123"));
  CHECK(shell.output_of("cat table*") == before);
}

TEST_CASE("an interrupt that also ends the source of a pipe saves the work") {
  const Shell shell;
  shell.run(R"(mkfifo pipe
      lightsout nullity --graph - -o table --checkpoint-every 1h <pipe &
      exec 3>pipe; yes Bw | head -n 100000 >&3
      until [ -s table ] || ! kill -0 $!; do sleep 0.002; done
      kill $!; exec 3>&-; wait $!)");
  CHECK(stored_work(shell, "table").items > 0);
  CHECK_THAT(shell.read("table.meta.json"), mentions(R"("exit_code": 130)"));
}

TEST_CASE("a run whose file is removed stops, and leaves the next run's files alone") {
  const Shell shell;
  CHECK(stop_midway(shell, "lightsout nullity 1..1e7 --method gcd -o table", "table.checkpoint", 0,
                    "rm table; lightsout nullity 5 -o table") == 4);
  CHECK(is_complete(shell, "table"));
  CHECK_THAT(shell.read("table.meta.json"), mentions("nullity 5"));
}

TEST_CASE("two runs cannot write one file") {
  const Shell shell;
  const std::string endless = "lightsout nullity 1..1e7 --method gcd -o table --threads 1";
  stop_midway(shell, endless, "table.checkpoint", 0,
              fmt::format("for mode in '' --resume --overwrite; do {} $mode; echo $?; done "
                          ">codes 2>errors; kill -KILL $!",
                          endless));
  CHECK(shell.read("codes") == "4\n4\n4\n");
  CHECK_THAT(shell.read("errors"), mentions("another run is writing it"));
}

TEST_CASE("a stored number that is not whole counts as damage") {
  const Shell shell;
  for (const std::string number : {"2.5e110", "-1", "80.5"}) {
    shell.output_of(R"(lightsout nullity 1..9 -o table; sed -i -E 's/"bytes": [0-9]+/"bytes": )" +
                    number + "/' table.meta.json");
    shell.expect_refusal("lightsout nullity 1..9 -o table --resume", 2, "missing or damaged");
  }
}

TEST_CASE("the provenance says how a table was made") {
  const Shell shell;
  shell.output_of("lightsout nullity 1..9 --method chase --isa portable -o table.csv");
  const std::string version = shell.output_of("lightsout --version | tr -dc 0-9.");
  for (const std::string& field : std::initializer_list<std::string>{
           R"("version": 1)", R"("complete": true)", R"("method": "chase")",
           R"("instruction_set": "portable")", R"("program_version": ")" + version,
           R"("command": "lightsout nullity 1..9 --method chase --isa portable -o table.csv")"}) {
    CHECK_THAT(shell.read("table.csv.meta.json"), mentions(field));
  }
}

}  // namespace lightsout::test

// Runs under tests/faults/module.cpp, which fails one call on a file, and imitates SMB's locks.
#if defined(LIGHTSOUT_FAULTS)

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include <fmt/core.h>

#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/long_runs.hpp"

namespace lightsout::test {
namespace {

// Defines `watched`, which is the command with the module.
const std::string kWatched = "watched() { LD_PRELOAD='" LIGHTSOUT_FAULTS
                             "' ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 "
                             "lightsout \"$@\" --threads 1; }\n";

std::string with_fault(const std::string& fault, const std::string& call, int after) {
  return fmt::format("{}export FAULT={} FAULT_CALL='{}' FAULT_AFTER={}\n", kWatched, fault, call,
                     after);
}

std::vector<std::string> calls_of_last_run(const Shell& shell) {
  std::vector<std::string> calls;
  std::istringstream log(shell.read(".calls"));
  for (std::string line; std::getline(log, line);) calls.push_back(line);
  return calls;
}

std::uint64_t amount(const Work& work) { return work.items + work.pieces; }

// A job that writes the file `out`.
struct Job {
  std::string setup;
  std::string command;
  /// Some of the calls that it must make, so that the test cannot pass by seeing none.
  std::set<std::string> calls;
  /// By default the command with --resume.
  std::string resume = {};
};

// Fails each call of a job in turn, with an error and with a kill.
class FaultTrial {
 public:
  explicit FaultTrial(Job job) : job_(std::move(job)) {
    if (job_.resume.empty()) job_.resume = job_.command;
    if (!job_.resume.ends_with("--resume")) job_.resume += " --resume";
    shell_.run("touch unrelated; " + job_.setup + "\nmkdir .start; cp * .start");
    old_file_ = shell_.read("out");
    if (shell_.read("out.meta.json").find(R"("complete": true)") != std::string::npos)
      old_table_ = table();
    REQUIRE(shell_.run(kWatched + job_.command).code == 0);
    calls_ = calls_of_last_run(shell_);
    whole_table_ = table();
    whole_work_ = amount(work_of_last_run(shell_, "out"));
  }

  void run() {
    std::map<std::string, int> seen;
    for (const std::string& call : calls_) {
      if (call.starts_with("unlink")) continue;
      const int after = seen[call]++;
      // A brief run fails only the calls that the job is known for, once each.
      if (is_brief() && !(job_.calls.contains(call) && !failed_.contains(call))) continue;
      CAPTURE(job_.setup, job_.command, call, after);
      try_fault("error", call, after);
      // A kill at any other call leaves the same files as one at the next of these.
      if ((call.starts_with("write") && !is_brief()) || call.starts_with("rename"))
        try_fault("kill", call, after);
    }
    for (const std::string& call : job_.calls) {
      CAPTURE(job_.command, call);
      CHECK(failed_.contains(call));
    }
  }

 private:
  std::string table() const {
    const std::string file = shell_.read("out");
    return file.starts_with("lightsout shard") ? shell_.run("lightsout merge out").out : file;
  }

  void try_fault(const std::string& fault, const std::string& call, int after) {
    const Outcome outcome =
        shell_.run(with_fault(fault, call, after) + "rm * .calls; cp .start/* .\n" + job_.command);
    CAPTURE(fault, outcome.err);
    const std::vector<std::string> calls = calls_of_last_run(shell_);
    const auto at = std::ranges::find(calls, "fault");
    // How often work is saved depends on the clock.
    if (at == calls.end()) return;
    failed_.insert(call);
    const auto came_before = [&](const std::string& earlier) {
      return std::find(calls.begin(), at - 1, earlier) != at - 1;
    };

    CHECK(outcome.code == (fault == "kill" ? 137 : call == "read input" ? 2 : 4));
    if (fault == "error") CHECK_THAT(outcome.err, mentions("Input/output error"));
    if (call.starts_with("read")) CHECK(shell_.read("out").starts_with(old_file_));
    if (call.starts_with("read out") && !came_before("write out"))
      CHECK((shell_.read("out") == old_file_));
    if (!old_table_.empty()) CHECK((table() == old_table_ || table() == whole_table_));

    // Until a replacement is begun, --resume is about the old sweep.
    const bool is_unchanged = !old_table_.empty() && shell_.read("out") == old_file_ &&
                              shell_.read("out.replacement.meta.json").empty();
    const Outcome resumed = shell_.run(kWatched + (is_unchanged ? job_.command : job_.resume));
    CAPTURE(resumed.err);
    REQUIRE(resumed.code == 0);
    CHECK((table() == whole_table_));
    CHECK(is_complete(shell_, "out"));
    // Once the rows are on the disk, only the provenance is left to do.
    const bool had_all_rows = fault == "error" && call.find("meta.json") != std::string::npos &&
                              (came_before("fsync out") || came_before("fsync out.replacement"));
    CHECK(amount(work_of_last_run(shell_, "out")) <= (had_all_rows ? 0 : whole_work_));
  }

  Job job_;
  Shell shell_;
  std::string old_file_;
  std::string old_table_;  // Empty unless it is finished.
  std::string whole_table_;
  std::uint64_t whole_work_ = 0;
  std::vector<std::string> calls_;
  std::set<std::string> failed_;
};

const std::string kSweep = " nullity 4,5,9 --checkpoint-every 1h ";
const std::string kStopped =
    "(" + with_fault("error", "write out", 2) + "watched" + kSweep + "-o out); ";
const std::string kShards =
    "lightsout" + kSweep + "--shard 1/2 >a; lightsout" + kSweep + "--shard 2/2 >b; ";

}  // namespace

TEST_CASE("no failed call of a run loses work") {
  FaultTrial({"echo Bw >input",
              "watched nullity --graph input -o out",
              {"read input", "write out", "fsync out", "fsync .", "write out.meta.json.new",
               "fsync out.meta.json.new", "rename out.meta.json.new"}})
      .run();
  const std::string graphs = " | watched nullity --graph - --input-format graph6 -o out";
  FaultTrial({"",
              "{ echo Bw; until [ -s out.checkpoint ] || grep -qs ^fault .calls; do sleep 0.002; "
              "done; echo Bg; }" +
                  graphs + " --checkpoint-every 1ms",
              {"write out.checkpoint", "fsync out.checkpoint"},
              "printf 'Bw\\nBg\\n'" + graphs})
      .run();
  FaultTrial({"", "watched" + kSweep + "--shard 1/1 -o out", {"write out", "fsync out"}}).run();
}

TEST_CASE("no failed call of a resumed run loses work") {
  const std::string resume = "watched" + kSweep + "-o out --resume";
  FaultTrial(
      {kStopped, resume, {"read out", "read out.checkpoint", "read out.meta.json", "write out"}})
      .run();
  // The checkpoint gets rows that wait for their turn.
  FaultTrial({kStopped + "lightsout" + kSweep + R"(--shard 1/1 | grep '{"block"' >>out.checkpoint)",
              resume,
              {"read out.checkpoint", "write out"}})
      .run();
  // An unfinished shard, which blanks make long enough to take several reads.
  FaultTrial({"lightsout" + kSweep + R"(--shard 1/1 | sed "3s/$/$(printf %40000s)/; \$d" >out)",
              "watched" + kSweep + "-o out --shard 1/1 --resume",
              {"read out", "write out"}})
      .run();
  FaultTrial({"lightsout" + kSweep + "-o out", resume, {"read out"}}).run();
}

TEST_CASE("no failed call loses a file that is no sweep's") {
  const Shell shell;
  for (const std::string fault : {"error", "kill"}) {
    for (const std::string call : {"write", "fsync", "rename"}) {
      CAPTURE(fault, call);
      const Outcome outcome = shell.run(with_fault(fault, call + " out.replacement", 0) +
                                        "echo precious >out; watched kernel 5 -o out");
      CHECK(outcome.code == (fault == "kill" ? 137 : 4));
      CHECK(shell.read("out") == "precious\n");
    }
  }
  CHECK(shell.output_of("lightsout kernel 5 -o out; ls") == "out\n");
}

TEST_CASE("no failed call of a merge loses work") {
  FaultTrial({kShards, "watched merge a b -o out", {"read a", "read b", "write out"}}).run();
  FaultTrial({kShards + "lightsout merge a b -o out",
              "watched merge a b -o out --resume",
              {"read a", "rename out.replacement"}})
      .run();
}

TEST_CASE("no failed call of a replacement loses the old work or the new") {
  for (const std::string shard : {"", "--shard 1/1"}) {
    FaultTrial({"lightsout nullity 1..9 -o out " + shard,
                "watched" + kSweep + "-o out " + shard,
                {"read out", "write out.replacement", "rename out.replacement"}})
        .run();
  }
}

TEST_CASE("the table and its provenance are on the disk before the checkpoint goes") {
  const Shell shell;
  shell.run(kStopped);
  shell.output_of(kWatched + "watched" + kSweep + "-o out --resume");
  CHECK_THAT(shell.read(".calls"),
             mentions("write out\nfsync out\nwrite out.meta.json.new\nfsync out.meta.json.new\n"
                      "rename out.meta.json.new\nfsync .\nunlink out.checkpoint\n"));
}

TEST_CASE("an unexpected exception gets exit 6 and a message") {
  const Shell shell;
  shell.expect_refusal(with_fault("throw", "write out", 0) + "watched kernel 5 -o out", 6,
                       "internal error: an injected exception");
  // The module's `rename` is noexcept, so this one ends in std::terminate.
  shell.expect_refusal(
      with_fault("throw", "rename new.meta.json.new", 0) + "watched nullity 5 -o new", 6,
      "internal error");
}

}  // namespace lightsout::test

#endif

// A file holds what its name says, and rows do not wait on their way to it.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/long_runs.hpp"

namespace lightsout::test {
namespace {

nlohmann::json array_of_lines(const std::string& lines) {
  nlohmann::json rows = nlohmann::json::array();
  for (std::size_t at = 0; at < lines.size(); at = lines.find('\n', at) + 1)
    rows.push_back(nlohmann::json::parse(lines.substr(at, lines.find('\n', at) - at)));
  return rows;
}

}  // namespace

TEST_CASE("a .json file is one document, of the objects that a .jsonl file has a line for") {
  Thinning thinning(3);
  const Shell shell;
  shell.output_of("lightsout generate 3 --count 3 -o levels.txt");
  const auto written = [&](const std::string& command) {
    const std::string lines = shell.run("lightsout " + command + " --format json").out;
    shell.run(fmt::format("rm -f t.*; lightsout {0} -o t.jsonl; lightsout {0} -o t.json", command));
    CHECK(shell.read("t.jsonl") == lines);
    return std::pair(nlohmann::json::parse(shell.read("t.json")), array_of_lines(lines));
  };
  for (const std::string command :
       {"nullity 1..5", "nullity 1..3 --singular", "nullity 1..9 --tally nullity", "unreachable 4",
        "minimal 1..3 --modulus 3", "kernel 5", "kernel 3", "kernel 5 --modulus 3", "depths 2",
        "depths 2 --modulus 3", "depths 2 --worst", "unreachable 1x2 --list", "solve levels.txt",
        "solve levels.txt --modulus 3", "solve --size 9 --top-row", "solve --size 1100",
        "verify levels.txt --solution 000/000/000"}) {
    if (thinning.skips()) continue;
    CAPTURE(command);
    const auto [document, rows] = written(command);
    CHECK((document == rows));
  }
  for (const std::string command : {"generate 4 --count 3", "generate 4 --count 3 --modulus 3"}) {
    auto [document, rows] = written(command);
    for (nlohmann::json& row : rows) row.erase("puzzle");
    CHECK((document["levels"] == rows));
    CHECK(document["puzzle"]["toggles"].size() == 16);
  }
  for (const std::string command : {"explain 3", "reach 2 --only lit", "info --memory 1G"}) {
    const auto [document, rows] = written(command);
    CHECK((document == rows.at(0)));
  }
  CHECK(shell.output_of("mkfifo p.json; lightsout nullity 4..5 -o p.json & cat p.json") ==
        "[\n{\"rows\": 4, \"cols\": 4, \"nullity\": 4},\n"
        "{\"rows\": 5, \"cols\": 5, \"nullity\": 2}\n]\n");
}

TEST_CASE("a .json table parses however its run ends, and resumes, grows and merges") {
  const Shell shell;
  const std::uint64_t sizes = gcd_sweep_sizes(20000);
  const std::string sweep = "lightsout nullity --method gcd 1..";
  const std::string all = sweep + std::to_string(sizes);
  const std::string whole = shell.output_of(all + " -o whole.json; cat whole.json");
  const auto check_resumes = [&](const std::string& table) {
    CAPTURE(table);
    CHECK(shell.output_of(all + " --resume -o " + table).empty());
    CHECK((shell.read(table) == whole));
    CHECK(work_of_last_run(shell, table).items < sizes);
  };
  REQUIRE(stop_midway(shell, all + " -o stopped.json --threads 1 --isa portable -q",
                      "stopped.json.checkpoint", 0, "kill $!") > 128);
  CHECK(shell.run("ulimit -f 200; " + all + " -o full.json").code == 4);
  shell.output_of(sweep + "9 -o short.json; " + sweep + "9 -o torn.json; truncate -s -9 torn.json");
  for (const std::string table : {"stopped.json", "full.json", "short.json"}) {
    CHECK(!nlohmann::json::parse(shell.read(table)).empty());
    check_resumes(table);
  }
  check_resumes("torn.json");
  CHECK(
      (shell.output_of("for i in 1 2; do " + all + " --format json --shard $i/2 -o $i.shard;" +
                       "done; lightsout merge ?.shard -o merged.json; cat merged.json") == whole));
  CHECK((shell.output_of("mv whole.json a.jsonl; mv whole.json.meta.json a.jsonl.meta.json; " +
                         all + " -o a.jsonl --resume; cat a.jsonl") ==
         shell.output_of(all + " --format json")));
}

TEST_CASE("what is written as .json is read back, and a long pack as a stream") {
  const Shell shell;
  for (const std::string modulus : {"", " --modulus 3"}) {
    CAPTURE(modulus);
    const auto run = [&](const std::string& command) {
      return shell.output_of("lightsout " + command + modulus);
    };
    const std::string count = is_brief() ? "500" : "5000";
    run("generate 4 -o pack.json --count " + count);
    run("generate 4 -o pack.csv --count " + count);
    CHECK((run("solve pack.json --memory 4M --threads 1") == run("solve pack.csv")));
    run("solve pack.json -o answers.json");
    CHECK_THAT(run("verify pack.json --answers answers.json"),
               mentions("board " + count + ": accepted"));
  }
  shell.output_of("lightsout generate 4 --presses 2..3 --solution -o two.json");
  CHECK_THAT(shell.output_of("lightsout verify two.json --solution two.json"),
             mentions("board 2: accepted"));
  CHECK(shell.output_of("lightsout solve two.json --key levels") ==
        shell.output_of("lightsout solve two.json"));
  const Outcome edited = shell.run(R"(sed '$s/]/], "target": "on"/' two.json | lightsout solve -)");
  CHECK(edited.code == 2);
  CHECK_THAT(edited.err, mentions("put other keys before"));
}

TEST_CASE("a name that promises another format is refused, with the formats that there are") {
  const Shell shell;
  shell.output_of("lightsout nullity 1..3 --shard 1/1 >all.shard");
  for (const auto& [arguments, cause] :
       {std::pair("generate 5 -o pack.pdf", "json (.json), png (.png), pbm (.pbm)"),
        {"generate 5 --modulus 3 -o pack.XLSX", "named as xlsx"},
        {"nullity 5 -o t.png", "csv (.csv), json (.json), bfile"},
        {"nullity 5 -o t.csv.gz", "named as gz"},
        {"depths 3 -o t.tex", "graph6 (.g6), text (.txt)\n"},
        {"explain 3 -o t.csv", "text (.txt), json (.json)\n"},
        {"info -o t.png", "named as png"},
        {"solve --size 3 -o t.mtx", "named as mtx"},
        {"explain 5 -o b000001.txt", "named as bfile"},
        {"verify --size 1 --solution 1 -o t.pbm", "named as pbm"},
        {"nullity 1..3 --offset 1 -o t.csv", "write a b-file"},
        {"nullity 1..3 --shard 1/2 -o t.json", "a shard is no table"},
        {"merge all.shard -o t.json", "the shards hold csv"}}) {
    shell.expect_refusal(fmt::format("lightsout {}", arguments), 2, cause);
  }
  CHECK(shell.output_of("ls") == "all.shard\n");
  CHECK(shell.output_of("lightsout reach 2 --only lit -o t.csv; head -c 9 t.csv") == "rows,cols");
  CHECK(shell.output_of("lightsout nullity 5 --format csv -o t.tex; lightsout nullity 5 -o t.out;"
                        "cat t.tex t.out") ==
        "rows,cols,nullity\n5,5,2\nrows,cols,nullity\n5,5,2\n");
}

TEST_CASE("no cell of a name is a formula, whether a spreadsheet splits on commas or semicolons") {
  const Shell shell;
  for (const auto& [name, field] : {std::pair("a;=1", R"("a;'=1")"),
                                    {"a;b", R"("a;b")"},
                                    {R"(-a; @b;\"+c;)", R"("'-a;' @b;'""+c;")"},
                                    {R"(a\t=1)", "a =1"}}) {
    shell.write("level.json", fmt::format(R"({{"name": "{}", "start": ["1"]}})", name));
    CHECK_THAT(shell.output_of("lightsout solve level.json --echo --format csv"),
               mentions(fmt::format(",{},1,\n", field)));
  }
}

TEST_CASE("finished rows reach the output while the same task works on a long one") {
  const Shell shell;
  // An edge's worst case is quick, and the 19x19 grid's is never proven.
  shell.output_of(
      "python3 -c \"n = 361; edge = lambda a, b: b - a == 19 or (b - a == 1 and b % 19 > 0);"
      "bits = ''.join('01'[edge(a, b)] for b in range(n) for a in range(b));"
      "print('A_\\nA_\\n~?Dh' + ''.join(chr(63 + int(bits[i:i + 6], 2)) "
      "for i in range(0, len(bits), 6)))\" >graphs");
  for (const std::string where : {">t", "-o t", "--threads 1 --format bfile >t"}) {
    CAPTURE(where);
    const Outcome outcome =
        shell.run("rm -f t t.*; lightsout worst --graph graphs -q " + where + R"( &
        for i in $(seq 2000); do grep -qs '^2[, ]' t && break; sleep 0.01; done
        cat t; kill -KILL $!; wait $!)");
    CHECK(outcome.code == 137);
    CHECK(outcome.out.find("\n2") != std::string::npos);
  }
  // Rows that went out early are not written again.
  const std::string sweep = "lightsout worst --graph graphs --time-limit 0.4s -q ";
  CHECK(shell.run(sweep + "| cut -d, -f1 | xargs").out == "graph 1 2 3\n");
  CHECK(shell.run(sweep + "-o u; cut -d, -f1 u | xargs").out == "graph 1 2 3\n");
  CHECK(shell.run(sweep + "-o u --resume").err.empty());
}

}  // namespace lightsout::test

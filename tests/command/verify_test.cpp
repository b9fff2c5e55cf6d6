#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

TEST_CASE("verify takes what solve wrote, unsolvable boards included") {
  const Shell shell;
  shell.write("boards", "11\n\n10\n\n00\n");
  const std::string verify = " | lightsout verify boards --solution -";
  for (const std::string format : {"text", "json"}) {
    CHECK_THAT(shell.output_of("lightsout solve boards --format " + format + verify),
               mentions("board 2: accepted: the witness proves"));
  }
  const Outcome outcome = shell.run("lightsout solve boards --format csv" + verify);
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, mentions("no witness to check\nboard 3: accepted"));
  CHECK(shell.run("printf '# board 1: unsolvable\\n11' | lightsout verify --start 11 --solution -")
            .code == 1);
}

TEST_CASE("the closest state is the one to the target") {
  const Shell shell;
  const std::string solve = "lightsout solve --closest --check --format csv ";
  const std::string corner = "--start 10000/00000/00000/00000/00000 ";
  const std::string opposite = "--start 01111/11111/11111/11111/11111 ";
  CHECK(shell.run(solve + corner + "--target on").out == shell.run(solve + opposite).out);
  const Outcome outcome = shell.run(solve + "--start 00 --target 10");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, mentions("\n1,false,"));
}

TEST_CASE("verify rejects an answer in which any one claim is false") {
  Thinning thinning(3);
  struct Lie {
    std::string game, options, truth, lie, reason;
  };
  const std::string dark = "--start 1101/0000/0110/0000";
  const std::string mod_3 = "--start 10/02 --modulus 3";
  const Shell shell;
  for (const auto& [game, options, truth, lie, reason] : std::initializer_list<Lie>{
           {dark, "--closest", R"("1001", "0110")", R"("1001", "1001")", "the presses leave"},
           {dark, "--closest", R"("lights_left": 1)", R"("lights_left": 2)", "answer claims 2"},
           {dark, "--closest", R"("presses": 4)", R"("presses": 3)", "claims 3 presses"},
           {dark, "--closest", R"(_bound": 1)", R"(_bound": 2)", "the lower bound is 2"},
           {dark, "--closest", R"("wrong": [)", R"("wrong": "0000/0000/0000/0001", "x": [)",
            "other lights"},
           {"--size 3", "--closest", R"("lights_left": 0)", R"("lights_left": 1)", "left wrong"},
           {"--size 3", "", R"("lower_bound": 5)", R"("lower_bound": 4)", "calls 5 proven"},
           {"--size 3", "", R"("lower_bound": 5)", R"("hint": "r1c2")", "the hint"},
           {"--size 3", "--echo", R"("start": ["111")", R"("start": ["110")", "another start"},
           {"--size 3", "--top-row", "101", "100", "left wrong"},
           {"--size 1x2", "--all", R"(["10"]])", R"(["11"]])", "2 of the list does not reach"},
           {"--size 1x2", "--all", R"(["10"]])", R"(["01"]])", "repeats"},
           {"--start 00", "--all", R"([["00"]])", R"([["11"]])", "another number of presses"},
           {"--size 3", "--steps", R"(first_pass": ["0)", R"(first_pass": ["1)",
            "above the bottom"},
           {"--size 3", "--steps", R"(leftover": ")", R"(leftover": "000", "x": ")", "bottom row"},
           {"--size 3", "--steps", R"(second_pass": ["1)", R"(second_pass": ["0)", "not clear"},
           {"--size 3", "--steps", R"("as_played": )", R"("as_played": 9)", "the passes have"},
           {"--size 3", "--steps", R"("cancelled": )", R"("cancelled": 9)", "the passes have"},
           {"--size 1x2 --only lit", "", R"("sequence": [)", R"("sequence": ["r1c2"], "x": [)",
            "different buttons"},
           {mod_3, "", R"("lower_bound": )", R"("lower_bound": 9)", "the lower bound is 9"},
           {mod_3, "--all", R"("solutions": [)", R"("solutions": [["00", "00"], )", "not reach"},
           {"--size 3 --modulus 3", "--top-row", R"(row": ")", R"(row": "000", "x": ")",
            "wrong"}}) {
    if (thinning.skips()) continue;
    CAPTURE(game, options, lie);
    std::string answer = shell.run("lightsout solve --format json " + game + " " + options).out;
    const std::string verify = "lightsout verify --answers answer " + game;
    shell.write("answer", answer);
    shell.output_of(verify);
    REQUIRE_THAT(answer, mentions(truth));
    shell.write("answer", answer.replace(answer.find(truth), truth.size(), lie));
    const Outcome outcome = shell.run(verify);
    CHECK(outcome.code == 1);
    CHECK_THAT(outcome.out, mentions(reason));
  }
}

TEST_CASE("every claim holds under random combinations of options", "[long]") {
  Shell().output_of("python3 '" LIGHTSOUT_SOURCE
                    "/tests/scripts/combinations_test.py' '" LIGHTSOUT_COMMAND "'");
}

}  // namespace lightsout::test

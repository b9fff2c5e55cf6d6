#include <lightsout/lightsout.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

TEST_CASE("rows as values are those that the command writes") {
  std::string text = "rows,cols,nullity\n";
  const auto add = [&](const Row& row) {
    for (const char* column : {"rows", "cols", "nullity"})
      text +=
          std::to_string(std::get<std::uint64_t>(row[column])) + (column[0] == 'n' ? "\n" : ",");
    CHECK_THROWS_AS(row["presses"], InputError);
  };
  CHECK(for_each_row({{.sizes = parse_sizes("1..70,3x2")}}, add, {.context = {.threads = 1}}) ==
        Status::done);
  CHECK(text == Shell().output_of("lightsout nullity 1..70,3x2"));
}

TEST_CASE("a sweep that the library stops is finished by the command, with no row lost or spoilt") {
  const Shell shell;
  const Rule stencil = Rule::from_stencil(BitMatrix::from_strings({"010", "111", "010"}));
  const Sweep sweep{{.sizes = parse_sizes("4,5,39,9"), .rule = stencil, .start = "random"},
                    MinimalQuestion{.seed = 1000}};
  StopToken stop;
  RunOptions run{.output = shell.path("table.csv"), .context = {.threads = 1, .stop = &stop}};
  // The third size's search is then at work, and has only a bound.
  run.on_progress = [&](const RunProgress& progress) {
    if (progress.share > 0.2) stop.request_stop();
  };
  CHECK_THROWS_AS(run_sweep(sweep, run), Cancelled);
  CHECK_THAT(shell.read("table.csv.meta.json"), mentions("\"exit_code\": 130"));
  CHECK(shell.read("table.csv").find("39,39") == std::string::npos);
  const std::string command =
      "lightsout minimal 4,5,39,9 --stencil 010/111/010 --start random --seed 1e3";
  CHECK(shell.output_of(command + " -o table.csv --resume; cat table.csv") ==
        shell.output_of(command));
}

TEST_CASE("a deadline and a stop token end any computation, and a search says which did") {
  const Puzzle knight(Grid{{300, 300}, Rule::named("knight")});
  StopToken stop;
  stop.request_stop();
  CHECK_THROWS_AS(nullity(knight, {Method::chase}, {.deadline = Deadline::after(0)}), TimedOut);
  CHECK_THROWS_WITH(nullity(knight, {Method::chase}, {.stop = &stop}), mentions("cancelled"));

  const Game game(Puzzle(Grid{{39, 39}}));
  const GameSolver solver(game, {.minimal = true, .search = {Search::gray}});
  const Board start = game.lights.layout().all_on();
  const Solution late = solver.solve(start, {.deadline = Deadline::after(0.5)});
  CHECK(late.ending == Solution::Ending::timed_out);
  CHECK(verify(game, start, {.solution = late.shortest.solutions[0]}).accepted);
  CHECK(GameSolver(game).solve(start).ending == Solution::Ending::not_asked);
  CHECK_THROWS_AS(for_each_row({{.sizes = parse_sizes("1..1e9"), .rule = Rule::named("row-col")}},
                               [](const Row&) {}, {.context = {.deadline = Deadline::after(0.01)}}),
                  TimedOut);
}

TEST_CASE("a checkpoint file carries a search from one call to the next, for its own board only",
          "[long]") {
  const Shell shell;
  const std::string path = shell.path("search.checkpoint");
  const Game game(Puzzle(Grid{{39, 39}}));
  const GameSolver solver(game, {.minimal = true, .search = {Search::walsh}});
  const Board start = Generator(game).draw(0);
  const auto solve = [&](const Board& board, double until, double& first_share) {
    CheckpointFile checkpoint(path, "39");
    first_share = 1;
    const auto watch = [&](double share) {
      if (share > 0) first_share = std::min(first_share, share);
      return share < until;
    };
    return solver.solve(board, {.threads = 1, .progress = watch, .checkpoint = &checkpoint});
  };
  double first_share = 0;
  CHECK(solve(start, 0.6, first_share).ending == Solution::Ending::stopped);
  const Solution resumed = solve(start, 2, first_share);
  CHECK(first_share > 0.5);
  CHECK(resumed.shortest.solutions ==
        GameSolver(game, {.minimal = true}).solve(start).shortest.solutions);
  CHECK(solve(game.lights.layout().all_on(), 2, first_share).shortest.presses == 561);
  CHECK_THROWS_WITH(CheckpointFile(path, "40"), mentions("not the checkpoint of 40"));
}

}  // namespace lightsout::test

#include <map>
#include <mutex>

#include <fmt/core.h>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/io/source.hpp>
#include <lightsout/lightsout.hpp>
#include <lightsout/puzzle/replay.hpp>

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
                    MinimalQuestion{{"seed", "1000"}}};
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
  CHECK(late.ending == Ending::timed_out);
  CHECK(verify(game, start, {.solution = late.shortest.solutions[0]}).accepted);
  CHECK(GameSolver(game).solve(start).ending == Ending::not_asked);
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
  CHECK(solve(start, 0.6, first_share).ending == Ending::stopped);
  const Solution resumed = solve(start, 2, first_share);
  CHECK(first_share > 0.5);
  CHECK(resumed.shortest.solutions ==
        GameSolver(game, {.minimal = true}).solve(start).shortest.solutions);
  CHECK(solve(game.lights.layout().all_on(), 2, first_share).shortest.presses == 561);
  CHECK_THROWS_WITH(CheckpointFile(path, "40"), mentions("not the checkpoint of 40"));
}

TEST_CASE("pieces that run together are each done once, from wherever a checkpoint stands") {
  const Shell shell;
  std::vector<int> times_run(1'000);
  std::vector<std::uint64_t> absorbed;
  const auto run_until = [&](std::uint64_t together, std::uint64_t stop) {
    CheckpointFile checkpoint(shell.path("pieces"), "pieces");
    CHECK(checkpoint.has_begun("job", 1'000) == (times_run[0] > 0));
    CHECK(!checkpoint.has_begun("job", 999));
    absorbed.clear();
    const auto run = [&](std::uint64_t first, std::uint64_t end, const Context& /*context*/) {
      if (end > stop) throw Cancelled();
      CHECK(end - first <= together);
      detail::PieceWork::Found found;
      for (std::uint64_t piece = first; piece < end; ++piece) {
        ++times_run[piece];
        if (piece % 300 == 1) found.emplace_back(piece, detail::Findings{piece});
      }
      return found;
    };
    detail::run_pieces({"job",
                        1'000,
                        1,
                        {[=](std::uint64_t /*first*/) { return together; }, run},
                        [&](auto found) { absorbed.push_back(found[0]); }},
                       {.threads = 1, .checkpoint = &checkpoint});
  };
  CHECK_THROWS_AS(run_until(1, 37), Cancelled);
  CHECK_THROWS_AS(run_until(64, 500), Cancelled);
  run_until(128, 1'000);
  CHECK(times_run == std::vector(1'000, 1));
  CHECK(absorbed == std::vector<std::uint64_t>{1, 301, 601, 901});
}

TEST_CASE("a long side is a size like any other") {
  // As in tests/command/long_strips_test.cpp, the nullities have a period that divides 42497280.
  for (const std::string form :
       {"4 x (42497280*@+n) for n = 0..9", "(42497280*@+n) x 3 for n = 0..9"}) {
    const auto sizes_with = [&](const char* factor) {
      return parse_sizes(std::string(form).replace(form.find('@'), 1, factor)).at(0);
    };
    const SizeRange longer = sizes_with("10^30");
    const SizeRange shorter = sizes_with("1");
    REQUIRE((longer.has_long_sides() && !shorter.has_long_sides() && longer.count() == 10));
    for (std::uint64_t i = 0; i < longer.count(); ++i) {
      const Grid grid{.shape = longer.at(i), .long_side = longer.long_side_at(i)};
      CAPTURE(size_text(grid));
      CHECK_THAT(size_text(grid), mentions("42497280" + std::string(29, '0') + std::to_string(i)));
      CHECK(nullity(Puzzle(grid), {.check = true}) == nullity(Puzzle(Grid{shorter.at(i)})));
      CHECK_THROWS_AS(Puzzle(grid).lights(), InputError);
    }
  }
}

TEST_CASE("solve_levels gives each board of a file its solution, for any modulus") {
  const Shell shell;
  // On 1x2, both buttons add to both lights.
  shell.write("levels", "11\n\n10\n\n00\n\n010\n111\n010\n");
  for (const Residue modulus : {2U, 3U, 6U}) {
    CAPTURE(modulus);
    LevelReader levels(Source({.modulus = modulus}), shell.path("levels"));
    std::mutex keeping;
    std::multimap<std::uint64_t, std::string> found;
    const auto keep = [&](std::uint64_t number, const Game& game, const Solution& solution) {
      const std::scoped_lock lock(keeping);
      found.emplace(number, solution.solvable()
                                ? effect_of(game, solution.shortest.solutions[0]).to_string() +
                                      " by " + std::to_string(solution.shortest.presses)
                                : "unsolvable");
    };
    CHECK(solve_levels(levels, {.check = true, .minimal = true}, keep,
                       {.context = {.threads = 3}}) == Status::answer_is_no);
    const int back = static_cast<int>(modulus) - 1;
    CHECK(found == decltype(found){{1, fmt::format("{0}{0} by {0}", back)},
                                   {2, "unsolvable"},
                                   {3, "00 by 0"},
                                   {4, fmt::format("0{0}0/{0}{0}{0}/0{0}0 by {0}", back)}});
  }
}

}  // namespace lightsout::test

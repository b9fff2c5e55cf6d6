#include <iostream>

#include <lightsout/lightsout.hpp>

using namespace lightsout;

void ask_about_a_puzzle() {
  const Puzzle torus(Grid{{30, 30}, Rule::named("knight"), Topology::torus});
  std::cout << "nullity " << nullity(torus, Options{.check = true}) << ", from "
            << quiet_patterns(torus).rows() << " quiet patterns\n";
}

void play() {
  Game game = Game::preset("classic");
  const Board start = Generator(game, {.seed = 7, .presses = 4}).draw(0);
  const Solution found = GameSolver(game, {.minimal = true}).solve(start);
  std::cout << verify(game, start, {.solution = found.shortest.solutions[0]}).reason << "\n";
  std::cout << explain(game).table->entries.size() << " lines in the chase table\n";
}

void play_with_six_states() {
  const Game game(Puzzle(Grid{{5, 5}}), 6);
  const Board start = Generator(game, {.presses = 10}).draw(0);
  const Solution found = GameSolver(game, {.minimal = true}).solve(start);
  std::cout << "nullity " << nullity(game) << " mod 6, and "
            << verify(game, start, {.solution = found.shortest.solutions[0]}).reason << "\n";
}

void play_lit_buttons_only() {
  Game game(Puzzle(Grid{{3, 3}}));
  game.only = Restriction::lit;
  const Board start = game.lights.layout().all_on();
  std::cout << verify(game, start, {.sequence = game.buttons.find_all("r1c1 r1c1")}).reason << "\n";
  std::cout << "at most " << farthest_states(game, 1).presses << " presses, and "
            << count_unreachable(game, start).unreachable.text << " states out of reach\n";
}

void find_the_hardest_board() {
  const WorstCase worst = worst_case(Game::preset("cube"));
  std::cout << worst.lower_bound << " to " << worst.upper_bound << " presses\n";
}

void read_boards() {
  LevelReader levels(Source({.rule = Rule::named("king")}), "110/110/000");
  while (const std::optional<Level> level = levels.next())
    std::cout << GameSolver(*level->game).solve(level->start).shortest.presses << " press\n";
}

void make_tables() {
  const Sweep sweep{{.sizes = parse_sizes("4..5")}, MinimalQuestion{}};
  for_each_row(sweep, [](const Row& row) {
    std::cout << std::get<std::uint64_t>(row["presses"]) << " presses\n";
  });

  run_sweep(sweep, {.output = "minima.csv", .resume = true});

  run_sweep(sweep, {.output = "1.shard", .shard = Shard::parse("1/2")});
  run_sweep(sweep, {.output = "2.shard", .shard = Shard::parse("2/2")});
  merge_shards({"1.shard", "2.shard"}, {.output = "merged.csv"});
}

void search_with_a_deadline() {
  CheckpointFile checkpoint("39.checkpoint", "the 39x39 grid");
  const Context context{.threads = 2, .checkpoint = &checkpoint, .deadline = Deadline::after(600)};
  const Game game(Puzzle(Grid{{39, 39}}));
  const GameSolver solver(game, {.minimal = true}, context);
  const Solution found = solver.solve(game.lights.layout().all_on(), context);
  std::cout << found.shortest.presses << (found.shortest.proven ? ", proven\n" : " so far\n");
}

int main() {
  ask_about_a_puzzle();
  play();
  play_with_six_states();
  play_lit_buttons_only();
  find_the_hardest_board();
  read_boards();
  make_tables();
  search_with_a_deadline();
}

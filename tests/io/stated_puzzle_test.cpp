#include <lightsout/io/board_writer.hpp>
#include <lightsout/io/problem_reader.hpp>
#include <lightsout/io/stated_puzzle.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {
namespace {

IntegerMatrix any_amounts(Random& random, std::size_t rows, std::size_t cols) {
  IntegerMatrix matrix{rows, cols};
  for (std::size_t i = random.between(0, rows * cols); i > 0; --i) {
    matrix.entries.push_back({random.between(0, rows - 1), random.between(0, cols - 1),
                              static_cast<std::int64_t>(random.between(0, 30)) - 15});
  }
  return matrix;
}

Game any_puzzle_to_state(Random& random) {
  const auto one_of = [&](const auto& names) { return names[random.between(0, names.size() - 1)]; };
  const std::size_t rows = random.between(1, 5);
  const std::size_t cols = random.between(1, 5);
  Grid grid{{rows, cols}};
  switch (random.between(0, 8)) {
    case 0:
      return Game::preset(one_of(preset_names()));
    case 1:
      return Game(Puzzle::polygon(random.chance(50) ? Figure::triangle : Figure::hexagon, rows));
    case 2:
      return Game::numbered(Puzzle(any_amounts(random, rows, cols)), 1);
    case 3:
      return Game(Puzzle(random.matrix(rows * cols, rows * cols), grid.shape));
    case 4: {
      const Puzzle graph(Graph(3, {{0, 1}, {random.between(0, 1), 2}}));
      const Labels labels = Labels::named(Layout::of_lights(graph), {"7", "Zoë", "(a.b)"});
      return random.chance(50) ? Game(graph, labels, labels) : Game::numbered(graph, 0);
    }
    case 5:
      grid.shape.layers = random.between(1, 3);
      break;
    case 6:
      grid.rule = Rule::from_stencil(any_amounts(random, (rows - 1) | 1, (cols - 1) | 1));
      break;
    default:
      grid.rule = Rule::named(one_of(rule_names()));
      grid.shape = grid.rule.only_shape().value_or(grid.shape);
  }
  if (grid.rule.has_offsets() && grid.shape.layers == 1)
    grid.topology = topology_named(one_of(topology_names()));
  if (grid.rule.has_offsets() && random.chance(30)) {
    grid.mask = random.matrix(grid.shape.rows * grid.shape.layers, grid.shape.cols, 70);
    grid.mask->set(0, 0);
  }
  return Game(Puzzle(grid));
}

// All that play depends on, found without the code that is tested.
auto facts_of(const Game& game) {
  const std::size_t lights = game.puzzle.lights();
  const std::int64_t states = game.modulus;
  std::vector<std::int64_t> effects(lights * game.puzzle.buttons());
  std::vector<std::string> names;
  game.puzzle.for_each_effect([&](std::size_t button, std::span<const Effect> listed) {
    names.push_back(game.buttons.name_at(button));
    for (const auto& [light, amount] : listed) {
      std::int64_t& sum = effects[button * lights + light];
      sum = ((sum + amount) % states + states) % states;
    }
  });
  return std::tuple(effects, names, states, game.target_board().to_string(), game.only,
                    game.puzzle.figure());
}

std::vector<Problem> problems_in_text(std::string text, const ReadOptions& options = {}) {
  std::vector<Problem> problems;
  ProblemReader reader(Input::from_string(std::move(text)), options);
  while (auto problem = reader.next()) problems.push_back(std::move(*problem));
  return problems;
}

}  // namespace

TEST_CASE("starts bring their game back from every format") {
  Random random(27);
  for (int round = 0; round < rounds(200); ++round) {
    Game game = any_puzzle_to_state(random);
    game.modulus = std::array<Residue, 6>{2, 2, 3, 6, 12, 1000}[random.between(0, 5)];
    const Layout& layout = game.lights.layout();
    const auto any_board = [&] {
      std::vector<Residue> cells(layout.size());
      for (Residue& cell : cells) cell = static_cast<Residue>(random.word() % game.modulus);
      return layout.from_residues(cells);
    };
    if (random.chance(50))
      game.target = random.chance(70) ? std::optional(any_board()) : std::nullopt;
    if (random.chance(30) && layout.size() == game.puzzle.buttons()) game.only = Restriction::unlit;
    if (game.modulus > 2) game.only = Restriction::any;
    const std::vector<Board> starts = {any_board(), any_board()};
    for (const auto& [format, is_pack] : {std::pair(Format::text, false),
                                          {Format::csv, false},
                                          {Format::json, false},
                                          {Format::json, true},
                                          {Format::pbm, false},
                                          {Format::png, false}}) {
      // Drawing takes the most time by far.
      if (format == Format::png && (game.modulus >= 250 || round % 4 != 0)) continue;
      if (format == Format::pbm && game.modulus > 2) continue;
      const bool is_toy =
          game.puzzle.figure() == Figure::cube || game.puzzle.figure() == Figure::orbix;
      std::string file;
      write_boards(
          game, starts, format, [&](std::string_view bytes) { file += bytes; },
          {.net = is_toy && format == Format::text && random.chance(50)}, is_pack);
      INFO(statement_of(game) << " as " << name_of(format) << "\n"
                              << (format == Format::png ? "" : file));
      const std::vector<Problem> read = problems_in_text(file);
      REQUIRE(read.size() == starts.size());
      for (std::size_t i = 0; i < read.size(); ++i) {
        const Board& cells = read[i].picture.cells;
        REQUIRE(cells == starts[i]);
        const Game plain(Puzzle(Grid{{cells.rows(), cells.cols()}}));
        REQUIRE((facts_of(read[i].game ? *read[i].game : plain) == facts_of(game)));
      }
    }
  }
}

TEST_CASE("a statement is for its own board alone") {
  const std::string pack = R"({"puzzle": {"size": "1x2", "modulus": 3}, "levels": [)"
                           "\n{\"board\": 1, \"start\": [\"21\"]}\n]}\n";
  const std::string comment = "# puzzle: size=1x2 modulus=3\n";
  for (const std::string& text : std::vector<std::string>{
           comment + "21\n\n10\n", "# board 1\n" + comment + "21\n# board 1\n10\n",
           pack + "{\"levels\": [\n{\"board\": 1, \"start\": [\"10\"]}\n]}\n",
           pack + "{\"start\": [\"10\"]}", "board,start,puzzle\n1,21,size=1x2 modulus=3\n2,10,\n",
           "P1\n# puzzle: size=1x2 rule=king\n2 1 11\nP1 2 1 10"}) {
    INFO(text);
    const std::vector<Problem> read = problems_in_text(text);
    REQUIRE(read.size() == 2);
    CHECK((read[0].game && !read[1].game));
  }
}

TEST_CASE("another program's puzzle is no statement") {
  for (const char* text :
       {"# puzzle: the one with size=2\n10\n01\n", "puzzle,start\nEasy,10/01\n",
        R"({"puzzle": "Easy", "grid": [[1, 0], [0, 1]]})",
        R"({"puzzle": {"size": "2x2", "rule": "all off", "grid": [[1, 0], [0, 1]]}})",
        R"({"puzzle": {"size": "2x2", "by": "me"}, "levels": ["10/01"]})"}) {
    INFO(text);
    CHECK(!problems_in_text(text).at(0).game);
  }
  CHECK(!problems_in_text(R"({"puzzle": [[1, 0], [0, 1]]})", {.key = "puzzle"}).at(0).game);
}

TEST_CASE("a damaged statement is refused with its line, and names no file") {
  for (const std::string statement :
       {"size=2x2 rul=king", "rule=king", "size=2x2 size=3x3", "size=2x2 mask=/etc/passwd",
        "size=2x2 target=-", "size=2x2 stencil=CMakeLists.txt", "size=2x2 modulus=3 only=lit",
        "lights=2 toggles=0", "lights=2 toggles=0/2", "lights=1 toggles=0 amounts=1,1",
        "size=1x2 toggles=0/1", "size=2x2 target=1", "preset=cube rule=king"}) {
    CHECK_THROWS_WITH(problems_in_text("# board 1\n# puzzle: " + statement + "\n10\n01\n"),
                      mentions("line 2: the stated puzzle is damaged"));
  }
}

TEST_CASE("solve and verify take a file's puzzle, and options override it or must agree") {
  const Shell shell;
  const std::string presses = " --minimal --format csv | cut -d, -f3 | xargs";
  shell.output_of("lightsout generate 6 --rule knight --presses 3..5 -o kn.json");
  CHECK(shell.output_of("lightsout solve kn.json" + presses) == "presses 3 4 5\n");
  CHECK(shell.output_of("lightsout solve kn.json --size 6 --stencil 01010/10001/00100/10001/01010 "
                        "--topology grid" +
                        presses) == "presses 3 4 5\n");
  shell.expect_refusal("lightsout solve kn.json --rule king", 2,
                       "--rule contradicts the file, whose puzzle is size=6x6 rule=knight");
  CHECK(
      shell.output_of("lightsout generate 3 --only lit --target on | lightsout solve - --only any "
                      "--target 100/000/000 --echo --format csv | sed 's/.*,//'") ==
      "puzzle\nsize=3x3 target=100/000/000\n");
  CHECK(shell.output_of("lightsout generate 3,4 --shape triangle --modulus 12 -o t.csv; lightsout "
                        "solve t.csv --format json | lightsout verify t.csv --answers - | grep -c "
                        "accepted") == "2\n");
}

}  // namespace lightsout::test

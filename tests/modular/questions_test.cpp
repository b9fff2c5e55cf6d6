#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <lightsout/lightsout.hpp>
#include <lightsout/modular/coset.hpp>
#include <lightsout/modular/determinant.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/detail/nullity_finder.hpp>

#include "tests/modular/oracle.hpp"
#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"

namespace lightsout::test {
namespace {

constexpr std::array<Residue, 7> kModuli = {3, 4, 5, 6, 8, 9, 12};

Numbers numbers_of(const Board& board, const Labels& labels) {
  const std::vector<Residue> cells = labels.layout().to_residues(board);
  return {cells.begin(), cells.end()};
}

Board board_of(const Numbers& numbers, const Labels& labels) {
  return labels.layout().from_residues(std::vector<Residue>(numbers.begin(), numbers.end()));
}

Numbers random_numbers(Random& random, std::size_t count, Residue modulus) {
  Numbers numbers(count);
  for (std::int64_t& number : numbers)
    number = static_cast<std::int64_t>(random.between(0, modulus - 1));
  return numbers;
}

std::uint64_t sum_of(const Numbers& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0L);
}

// With a random target.
Game game_of(const ModularSpecimen& specimen, Residue modulus, Random& random) {
  Game game(specimen.puzzle, modulus);
  game.target = board_of(random_numbers(random, specimen.matrix.size(), modulus), game.lights);
  return game;
}

// The target less these numbers: a start's change, or a change's start.
Numbers from_target(const Game& game, Numbers numbers) {
  const Numbers target = numbers_of(*game.target, game.lights);
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = (target[i] - numbers[i] + game.modulus) % game.modulus;
  return numbers;
}

Numbers change_of(const Game& game, const Board& start) {
  return from_target(game, numbers_of(start, game.lights));
}

Nullity nullity_of(const Numbers& orders, Residue modulus) {
  Nullity nullity{static_cast<std::uint64_t>(orders.size() - std::ranges::count(orders, 1))};
  for (Residue prime = 2, rest = modulus; rest > 1; ++prime) {
    if (std::uint64_t{prime} * prime > rest) prime = rest;
    if (rest % prime != 0) continue;
    while (rest % prime == 0) rest /= prime;
    nullity.exponents.push_back(0);
    for (std::int64_t order : orders) {
      for (; order % prime == 0; order /= prime) ++nullity.exponents.back();
    }
    if (prime == modulus) nullity.exponents.clear();
  }
  return nullity;
}

Nullity nullity_by(const Puzzle& puzzle, Residue modulus, Method method) {
  return detail::NullityFinder(modulus).find(Puzzle(puzzle), {method}, {});
}

// Either answer carries its own proof, which the oracle's matrix checks.
void check_answer(const Game& game, const Matrix& matrix, const Numbers& change,
                  const Solution& solution) {
  const Board start = board_of(from_target(game, change), game.lights);
  if (solution.witness) {
    const Numbers weights = numbers_of(*solution.witness, game.lights);
    REQUIRE(sum_of(oracle::times(oracle::transpose(matrix), weights, game.modulus)) == 0);
    REQUIRE(oracle::times({change}, weights, game.modulus)[0] != 0);
    REQUIRE(verify(game, start, {.witness = solution.witness}).accepted);
    REQUIRE_FALSE(verify(game, *game.target, {.witness = solution.witness}).accepted);
  }
  REQUIRE(solution.shortest.solutions.empty() == solution.witness.has_value());
  for (const Board& presses : solution.shortest.solutions) {
    REQUIRE(oracle::times(matrix, numbers_of(presses, game.buttons), game.modulus) == change);
    REQUIRE(
        verify(game, start, {.solution = presses, .presses = solution.shortest.presses}).accepted);
    REQUIRE(verify(game, *game.target, {.solution = presses}).accepted == (sum_of(change) == 0));
  }
}

void check_patterns(const ModularSpecimen& specimen, Residue modulus, const Nullity& expected) {
  const Game game(specimen.puzzle, modulus);
  const auto patterns = quiet_patterns(game);
  REQUIRE(patterns.size() == expected.generators);
  if (patterns.empty()) return;
  Matrix rows;
  for (const Board& pattern : patterns) {
    rows.push_back(numbers_of(pattern, game.buttons));
    REQUIRE(sum_of(oracle::times(specimen.matrix, rows.back(), modulus)) == 0);
  }
  // They generate all, if there are as many sums of them as quiet patterns.
  Numbers spanned = oracle::quiet_orders(oracle::transpose(rows), modulus);
  for (std::int64_t& order : spanned) order = modulus / order;
  REQUIRE(nullity_of(spanned, modulus) == expected);
  if (modulus == 3) REQUIRE(quiet_patterns(game, {Method::dense}) == patterns);
}

// Following the table must solve a solvable board.
void check_explanation(const Game& game, Board board) {
  const Explanation explanation = explain(game);
  const std::size_t last = board.rows() - 1;
  const std::size_t cols = board.cols();
  const auto is_wrong = [&](std::size_t cell) {
    return board.get(cell / cols, cell % cols) != game.target->get(cell / cols, cell % cols);
  };
  const auto press = [&](const Board& presses) {
    Board undone(board.rows(), cols);
    undone.subtract(effect_of(game, presses), game.modulus);
    board.subtract(undone, game.modulus);
  };
  const auto chase = [&] {
    for (std::size_t cell = 0; explanation.is_chased && cell < last * cols; ++cell) {
      Board presses(board.rows(), cols);
      presses.set(cell / cols + 1, cell % cols);
      while (is_wrong(cell)) press(presses);
    }
  };
  chase();
  for (const auto& [move, effect] : explanation.moves) {
    Board presses(game.buttons.layout().rows(), game.buttons.layout().cols());
    for (std::size_t row = 0; row < move.rows(); ++row) {
      for (std::size_t col = 0; col < move.cols(); ++col) presses.set(row, col, move.get(row, col));
    }
    REQUIRE(effect.count() > 0);
    std::size_t light = 0;
    while (effect.get(light / cols, light % cols) == 0) ++light;
    if (explanation.is_chased) light += last * cols;
    for (Residue times = 0; times < game.modulus && is_wrong(light); ++times)
      press(presses), chase();
  }
  REQUIRE(board == game.target);
}

using SolutionsByChange = std::map<Numbers, std::vector<Numbers>>;

void check_fewest(const Game& game, const Matrix& matrix, const SolutionsByChange& shortest,
                  Random& random) {
  const GameSolver solver(game, {.all = true});
  for (int board = 0; board < 12; ++board) {
    const Numbers change =
        board % 3 == 0
            ? random_numbers(random, matrix.size(), game.modulus)
            : oracle::times(matrix, random_numbers(random, matrix[0].size(), game.modulus),
                            game.modulus);
    const Board start = board_of(from_target(game, change), game.lights);
    const Solution solution = solver.solve(start);
    check_answer(game, matrix, change, solution);
    REQUIRE(solution.solvable() == shortest.contains(change));
    if (!solution.solvable()) continue;
    std::vector<Numbers> found;
    for (const Board& presses : solution.shortest.solutions)
      found.push_back(numbers_of(presses, game.buttons));
    REQUIRE((solution.shortest.proven && found == shortest.at(change)));
    if (board == 1) check_explanation(game, start);
  }
}

void check_depths(const Game& game, const SolutionsByChange& shortest) {
  std::vector<std::uint64_t> counts;
  for (const auto& [change, solutions] : shortest) {
    counts.resize(std::max<std::size_t>(counts.size(), sum_of(solutions[0]) + 1));
    ++counts[sum_of(solutions[0])];
  }
  const auto presses_for = [&](const Board& start) {
    return sum_of(shortest.at(change_of(game, start))[0]);
  };
  // Only with a check are both ways of counting sure to run.
  std::vector<Count> states;
  for_each_depth(game, [&](std::uint64_t, const Count& count) { states.push_back(count); },
                 {.check = true});
  const std::vector<Board> farthest = farthest_states(game, 3, {.check = true}).states;
  std::vector<Count> expected;
  expected.reserve(counts.size());
  for (const std::uint64_t count : counts) expected.push_back({std::to_string(count)});
  REQUIRE(states == expected);
  REQUIRE_FALSE(farthest.empty());
  for (const Board& start : farthest) REQUIRE(presses_for(start) == counts.size() - 1);

  const WorstCase worst = worst_case(game);
  const std::uint64_t most = counts.size() - 1;
  CHECK(worst.lower_bound == most);
  CHECK((worst.upper_bound == most && worst.proven));
  REQUIRE(presses_for(worst.start) == most);
  const Generator generator(game, {.presses = most / 2});
  REQUIRE(presses_for(generator.draw(0)) == most / 2);
  REQUIRE(shortest.contains(change_of(game, Generator(game).draw(0))));
}

void check_unreachable(const Game& game, const SolutionsByChange& shortest) {
  const auto states =
      static_cast<std::uint64_t>(std::llround(std::pow(game.modulus, game.puzzle.lights())));
  const StateCounts counts = count_unreachable(game, *game.target);
  REQUIRE(counts.states.text == std::to_string(states));
  REQUIRE(counts.unreachable.text == std::to_string(states - shortest.size()));
  std::set<Numbers> listed;
  for_each_unreachable(game, *game.target, 300, [&](const Board& state) {
    if (!shortest.contains(change_of(game, state))) listed.insert(numbers_of(state, game.lights));
  });
  REQUIRE(listed.size() == std::min<std::uint64_t>(300, states - shortest.size()));
}

}  // namespace

TEST_CASE("mod K, every question on tiny boards agrees with trying all presses") {
  Thinning thinning(3);
  Random random(18);
  for (int round = 0; round < rounds(1); ++round) {
    for (const Residue modulus : kModuli) {
      for (const ModularSpecimen& specimen : every_geometry(random, modulus == 3   ? 7
                                                                    : modulus <= 5 ? 5
                                                                                   : 4)) {
        if (thinning.skips()) continue;
        INFO(specimen.description << " mod " << modulus);
        const Game game = game_of(specimen, modulus, random);
        const SolutionsByChange shortest = oracle::shortest_solutions(specimen.matrix, modulus);
        check_fewest(game, specimen.matrix, shortest, random);
        check_depths(game, shortest);
        check_unreachable(game, shortest);
      }
    }
  }
}

TEST_CASE("mod K, nullities, quiet patterns and answers agree with a plain diagonal form") {
  Thinning thinning(3);
  Random random(19);
  std::vector<Residue> moduli(kModuli.begin(), kModuli.end());
  moduli.insert(moduli.end(), {2, 256, 257, 720, 2'147'483'647, 2'147'483'648, 4'294'967'295});
  for (int round = 0; round < rounds(1); ++round) {
    for (const Residue modulus : moduli) {
      for (const ModularSpecimen& specimen : every_geometry(random, 40)) {
        if (thinning.skips()) continue;
        INFO(specimen.description << " mod " << modulus);
        const Matrix& matrix = specimen.matrix;
        const Nullity expected = nullity_of(oracle::quiet_orders(matrix, modulus), modulus);
        for (const Method method : {Method::automatic, Method::chase, Method::dense})
          REQUIRE(nullity_by(specimen.puzzle, modulus, method) == expected);
        check_patterns(specimen, modulus, expected);

        const Game game = game_of(specimen, modulus, random);
        const GameSolver solver(game, {random.chance(70) ? Method::chase : Method::dense});
        REQUIRE(solver.nullity() == expected.generators);
        for (const Numbers& change :
             {random_numbers(random, matrix.size(), modulus),
              oracle::times(matrix, random_numbers(random, matrix[0].size(), modulus), modulus)}) {
          // The deadline cuts the search for fewer presses short. With two states it ends solving
          // too.
          check_answer(game, matrix, change,
                       solver.solve(board_of(from_target(game, change), game.lights),
                                    modulus == 2 ? Context() : Context().within(0)));
        }
      }
    }
  }
}

TEST_CASE("mod K, a chase of many seeds agrees with the dense method") {
  Random random(20);
  for (const Residue modulus : {3U, 12U, 256U, 4'294'967'291U}) {
    IntegerMatrix stencil{3, 3, {{0, 1, -1}, {1, 0, -3}, {1, 1, 8}, {1, 2, -3}, {2, 1, -1}}};
    const Puzzle puzzle(Grid{{4, 70}, Rule::from_stencil(stencil), Topology::torus});
    const Game game(puzzle, modulus);
    const Board start = Generator(game).draw(random.word());
    // From the top row, the seeds are the long side, and so fill more than one group of lanes.
    const Puzzle wide(Grid{{2, 139}});
    const modular::System by_hand(
        modular::Chase(wide, modular::Ring(modulus), modular::Chase::Seeds::top_row, {}), {});
    CHECK(by_hand.nullity() == nullity_by(wide, modulus, Method::dense).generators);
    CHECK(by_hand.nullity() > 0);
    CHECK(nullity_by(puzzle, modulus, Method::automatic) ==
          nullity_by(puzzle, modulus, Method::dense));
    const Solution solution = GameSolver(game).solve(start);
    CHECK(verify(game, start, {.solution = solution.shortest.solutions.at(0)}).accepted);
  }
}

TEST_CASE("mod K, an n by m grid leaves a system of the shorter side") {
  for (const Shape shape : {Shape{40, 7}, Shape{7, 40}, Shape{23, 23}}) {
    const modular::Chase chase(Puzzle(Grid{shape}), modular::Ring(6), modular::Chase::Seeds::fewest,
                               {});
    CHECK(chase.seeds().size() == std::min(shape.rows, shape.cols));
    CHECK(chase.checks().size() == chase.seeds().size());
  }
}

TEST_CASE("mod K, halving ranges and threads find what one walk through all patterns does") {
  Random random(21);
  const auto compare = [&](const Shape& shape, Residue modulus, bool by_ranges) {
    INFO(to_string(shape) << " mod " << modulus);
    const modular::System system(Puzzle(Grid{shape}), modular::Ring(modulus), Method::chase, {});
    const modular::Kernel kernel(system, {});
    REQUIRE(kernel.count() > 1);
    const Numbers start = random_numbers(random, kernel.buttons.size(), modulus);
    const modular::Vector presses(start.begin(), start.end());
    modular::Lightest walked(kernel, 1000);
    modular::Lightest other(kernel, 1000);
    REQUIRE(modular::search_multiples(kernel, presses, 1e18, walked, {}));
    REQUIRE((by_ranges ? modular::search_ranges(kernel, presses, modular::kEndless, true, other, {})
                       : modular::search_multiples(kernel, presses, modular::kEndless, other,
                                                   {.threads = 3})));
    REQUIRE(other.vectors() == walked.vectors());
    modular::Lightest without_ties(kernel, 1);
    REQUIRE((!by_ranges ||
             (modular::search_ranges(kernel, presses, modular::kEndless, false, without_ties, {}) &&
              without_ties.sum() == walked.sum())));
  };
  for (int round = 0; round < rounds(3); ++round) {
    for (const Residue modulus : {7U, is_brief() ? 37U : 257U, is_brief() ? 24U : 360U})
      compare({5, 5}, modulus, true);
    compare({2, 3}, is_brief() ? 1009 : 100'003, true);
    compare({4, 4}, is_brief() ? 6 : 30, true);
    compare({5, 5}, is_brief() ? 101 : 701, false);
  }
}

TEST_CASE("mod 2^31, the fewest presses of a 5x5 board are proven") {
  for (const Residue modulus : {2'147'483'647U, 2'147'483'648U}) {
    const Game game(Puzzle(Grid{{5, 5}}), modulus);
    const GameSolver solver(game, {.minimal = true});
    for (const Board& start : {game.default_start(), Generator(game).draw(0)}) {
      const Solution solution = solver.solve(start);
      CHECK(solution.shortest.proven);
      CHECK(verify(game, start, {.solution = solution.shortest.solutions.at(0)}).accepted);
    }
  }
}

TEST_CASE("mod K, a worst case past its effort has true bounds") {
  const Game game(Puzzle(Grid{{4, 4}}), 5);
  const std::uint64_t exact = worst_case(game).lower_bound;
  const WorstCase bounded = worst_case(game, {.check = true, .effort = 1e-4});
  CHECK_FALSE(bounded.proven);
  CHECK((bounded.lower_bound <= exact && exact <= bounded.upper_bound));
}

TEST_CASE("determinants agree with the sum over permutations") {
  Random random(22);
  for (int round = 0; round < rounds(3); ++round) {
    for (const ModularSpecimen& specimen : every_geometry(random, 12)) {
      INFO(specimen.description);
      if (specimen.matrix.size() != specimen.matrix[0].size()) {
        CHECK_THROWS_WITH(modular::determinant(specimen.puzzle), mentions("has no determinant"));
        continue;
      }
      const std::int64_t expected = oracle::determinant(specimen.matrix);
      REQUIRE(modular::determinant(specimen.puzzle, {}, {.check = true}).text ==
              std::to_string(expected));
      REQUIRE(modular::determinant(specimen.puzzle, 12, {Method::dense}).text ==
              std::to_string((expected % 12 + 12) % 12));
    }
  }
}

}  // namespace lightsout::test

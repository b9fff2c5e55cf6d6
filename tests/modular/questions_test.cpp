#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <lightsout/modular/detail/coset.hpp>

#include "tests/modular/oracle.hpp"
#include "tests/support/catch.hpp"

namespace lightsout::test {
namespace {

using modular::Residue;

constexpr std::array<Residue, 7> kModuli = {3, 4, 5, 6, 8, 9, 12};

Numbers numbers_of(const modular::Board& board, const Labels& labels) {
  const std::vector<Residue> cells = board.to_vector(labels.layout());
  return {cells.begin(), cells.end()};
}

modular::Board board_of(const Numbers& numbers, const Labels& labels) {
  return {labels.layout(), std::vector<Residue>(numbers.begin(), numbers.end())};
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
modular::Game game_of(const ModularSpecimen& specimen, Residue modulus, Random& random) {
  modular::Game game(specimen.puzzle, modulus);
  game.target = board_of(random_numbers(random, specimen.matrix.size(), modulus), game.lights);
  return game;
}

// The target less these numbers: a start's change, or a change's start.
Numbers from_target(const modular::Game& game, Numbers numbers) {
  const Numbers target = numbers_of(*game.target, game.lights);
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = (target[i] - numbers[i] + game.modulus) % game.modulus;
  return numbers;
}

Numbers change_of(const modular::Game& game, const modular::Board& start) {
  return from_target(game, numbers_of(start, game.lights));
}

modular::Nullity nullity_of(const Numbers& orders, Residue modulus) {
  modular::Nullity nullity{
      static_cast<std::uint64_t>(orders.size() - std::ranges::count(orders, 1))};
  for (Residue prime = 2, rest = modulus; rest > 1; ++prime) {
    if (std::uint64_t{prime} * prime > rest) prime = rest;
    if (rest % prime != 0) continue;
    while (rest % prime == 0) rest /= prime;
    nullity.count.push_back({prime, 0});
    for (std::int64_t order : orders) {
      for (; order % prime == 0; order /= prime) ++nullity.count.back().exponent;
    }
  }
  return nullity;
}

// Either answer carries its own proof, which the oracle's matrix checks.
void check_answer(const modular::Game& game, const Matrix& matrix, const Numbers& change,
                  const modular::Solution& solution) {
  const modular::Board start = board_of(from_target(game, change), game.lights);
  if (solution.witness) {
    const Numbers weights = numbers_of(*solution.witness, game.lights);
    REQUIRE(sum_of(oracle::times(oracle::transpose(matrix), weights, game.modulus)) == 0);
    REQUIRE(oracle::times({change}, weights, game.modulus)[0] != 0);
    REQUIRE(modular::verify(game, start, {.witness = solution.witness}).accepted);
    REQUIRE_FALSE(modular::verify(game, *game.target, {.witness = solution.witness}).accepted);
  }
  REQUIRE(solution.solutions.empty() == solution.witness.has_value());
  for (const modular::Board& presses : solution.solutions) {
    REQUIRE(oracle::times(matrix, numbers_of(presses, game.buttons), game.modulus) == change);
    REQUIRE(
        modular::verify(game, start, {.solution = presses, .presses = solution.presses}).accepted);
    REQUIRE(modular::verify(game, *game.target, {.solution = presses}).accepted ==
            (sum_of(change) == 0));
  }
}

void check_patterns(const ModularSpecimen& specimen, Residue modulus,
                    const modular::Nullity& expected) {
  const modular::Game game(specimen.puzzle, modulus);
  const auto patterns = modular::quiet_patterns(specimen.puzzle, modulus);
  REQUIRE(patterns.size() == expected.generators);
  if (patterns.empty()) return;
  Matrix rows;
  for (const modular::Board& pattern : patterns) {
    rows.push_back(numbers_of(pattern, game.buttons));
    REQUIRE(sum_of(oracle::times(specimen.matrix, rows.back(), modulus)) == 0);
  }
  // They generate all, if there are as many sums of them as quiet patterns.
  Numbers spanned = oracle::quiet_orders(oracle::transpose(rows), modulus);
  for (std::int64_t& order : spanned) order = modulus / order;
  REQUIRE(nullity_of(spanned, modulus) == expected);
  if (modulus == 3)
    REQUIRE(modular::quiet_patterns(specimen.puzzle, 3, {Method::dense}) == patterns);
}

// Following the table must solve a solvable board.
void check_explanation(const modular::Game& game, modular::Board board) {
  const modular::Explanation explanation = modular::explain(game);
  const std::size_t last = board.rows() - 1;
  const auto chase = [&] {
    for (std::size_t cell = 0; explanation.is_chased && cell < last * board.cols(); ++cell) {
      modular::Board presses(board.rows(), board.cols());
      presses.cells()[cell + board.cols()] = 1;
      while (board.cells()[cell] != game.target->cells()[cell])
        board = modular::press(game, board, presses);
    }
  };
  chase();
  for (const auto& [move, effect] : explanation.moves) {
    modular::Board presses(game.buttons.layout().rows(), game.buttons.layout().cols());
    std::ranges::copy(move.cells(), presses.cells().begin());
    const std::size_t light =
        (explanation.is_chased ? last * board.cols() : 0) +
        (std::ranges::find_if(effect.cells(), std::identity()) - effect.cells().begin());
    for (Residue times = 0;
         times < game.modulus && board.cells()[light] != game.target->cells()[light]; ++times)
      board = modular::press(game, board, presses), chase();
  }
  REQUIRE(board == game.target);
}

using Shortest = std::map<Numbers, std::vector<Numbers>>;

void check_fewest(const modular::Game& game, const Matrix& matrix, const Shortest& shortest,
                  Random& random) {
  const modular::GameSolver solver(game, {.all = true});
  for (int board = 0; board < 12; ++board) {
    const Numbers change =
        board % 3 == 0
            ? random_numbers(random, matrix.size(), game.modulus)
            : oracle::times(matrix, random_numbers(random, matrix[0].size(), game.modulus),
                            game.modulus);
    const modular::Board start = board_of(from_target(game, change), game.lights);
    const modular::Solution solution = solver.solve(start);
    check_answer(game, matrix, change, solution);
    REQUIRE(solution.solvable() == shortest.contains(change));
    if (!solution.solvable()) continue;
    std::vector<Numbers> found;
    for (const modular::Board& presses : solution.solutions)
      found.push_back(numbers_of(presses, game.buttons));
    REQUIRE((solution.proven() && found == shortest.at(change)));
    if (board == 1) check_explanation(game, start);
  }
}

void check_depths(const modular::Game& game, const Shortest& shortest) {
  std::vector<std::uint64_t> counts;
  for (const auto& [change, solutions] : shortest) {
    counts.resize(std::max<std::size_t>(counts.size(), sum_of(solutions[0]) + 1));
    ++counts[sum_of(solutions[0])];
  }
  const auto presses_for = [&](const modular::Board& start) {
    return sum_of(shortest.at(change_of(game, start))[0]);
  };
  // Only with a check are both ways of counting sure to run.
  const auto [states, farthest] = modular::depths(game, 3, {.check = true});
  std::vector<Count> expected;
  expected.reserve(counts.size());
  for (const std::uint64_t count : counts) expected.push_back({std::to_string(count)});
  REQUIRE(states == expected);
  REQUIRE_FALSE(farthest.empty());
  for (const modular::Board& start : farthest) REQUIRE(presses_for(start) == counts.size() - 1);

  const modular::WorstCase worst = modular::worst_case(game);
  REQUIRE((worst.proven() && worst.presses == counts.size() - 1 &&
           presses_for(worst.start) == worst.presses));
  const modular::Generator generator(game, {.presses = worst.presses / 2});
  REQUIRE(presses_for(generator.draw(0)) == worst.presses / 2);
  REQUIRE(shortest.contains(change_of(game, modular::Generator(game).draw(0))));
}

void check_unreachable(const modular::Game& game, const Shortest& shortest) {
  const auto states =
      static_cast<std::uint64_t>(std::llround(std::pow(game.modulus, game.puzzle.lights())));
  const StateCounts counts = modular::count_unreachable(game.puzzle, game.modulus);
  REQUIRE(counts.states.text == std::to_string(states));
  REQUIRE(counts.unreachable.text == std::to_string(states - shortest.size()));
  std::set<Numbers> listed;
  modular::for_each_unreachable(game, *game.target, 300, [&](const modular::Board& state) {
    if (!shortest.contains(change_of(game, state))) listed.insert(numbers_of(state, game.lights));
  });
  REQUIRE(listed.size() == std::min<std::uint64_t>(300, states - shortest.size()));
}

}  // namespace

TEST_CASE("mod K, every question on tiny boards agrees with trying all presses") {
  Random random(18);
  for (int round = 0; round < rounds(1); ++round) {
    for (const Residue modulus : kModuli) {
      for (const ModularSpecimen& specimen : every_geometry(random, modulus == 3   ? 7
                                                                    : modulus <= 5 ? 5
                                                                                   : 4)) {
        INFO(specimen.description << " mod " << modulus);
        const modular::Game game = game_of(specimen, modulus, random);
        const Shortest shortest = oracle::shortest_solutions(specimen.matrix, modulus);
        check_fewest(game, specimen.matrix, shortest, random);
        check_depths(game, shortest);
        check_unreachable(game, shortest);
      }
    }
  }
}

TEST_CASE("mod K, nullities, quiet patterns and answers agree with a plain diagonal form") {
  Random random(19);
  std::vector<Residue> moduli(kModuli.begin(), kModuli.end());
  moduli.insert(moduli.end(), {2, 256, 257, 720, 2'147'483'647, 2'147'483'648, 4'294'967'295});
  for (int round = 0; round < rounds(1); ++round) {
    for (const Residue modulus : moduli) {
      for (const ModularSpecimen& specimen : every_geometry(random, 40)) {
        INFO(specimen.description << " mod " << modulus);
        const Matrix& matrix = specimen.matrix;
        const modular::Nullity expected =
            nullity_of(oracle::quiet_orders(matrix, modulus), modulus);
        for (const Method method : {Method::automatic, Method::chase, Method::dense})
          REQUIRE(modular::nullity(specimen.puzzle, modulus, {method}) == expected);
        check_patterns(specimen, modulus, expected);

        const modular::Game game = game_of(specimen, modulus, random);
        const modular::GameSolver solver(game, {random.chance(70) ? Method::chase : Method::dense});
        REQUIRE(solver.nullity() == expected.generators);
        for (const Numbers& change :
             {random_numbers(random, matrix.size(), modulus),
              oracle::times(matrix, random_numbers(random, matrix[0].size(), modulus), modulus)}) {
          // The deadline cuts the search for fewer presses short.
          check_answer(
              game, matrix, change,
              solver.solve(board_of(from_target(game, change), game.lights), Context().within(0)));
        }
      }
    }
  }
}

TEST_CASE("mod K, a chase of many seeds agrees with the dense method") {
  Random random(20);
  for (const Residue modulus : {3U, 12U, 256U, 4'294'967'291U}) {
    modular::IntegerMatrix stencil{
        3, 3, {{0, 1, -1}, {1, 0, -3}, {1, 1, 8}, {1, 2, -3}, {2, 1, -1}}};
    const modular::Puzzle puzzle(Grid{{4, 70}, {}, Topology::torus}, stencil);
    const modular::Game game(puzzle, modulus);
    const modular::Board start = modular::Generator(game).draw(random.word());
    // From the top row, the seeds are the long side, and so fill more than one group of lanes.
    const modular::Puzzle wide(Puzzle(Grid{{2, 139}}));
    const modular::System by_hand(
        modular::Chase(wide, modular::Ring(modulus), modular::Chase::Seeds::top_row, {}), {});
    CHECK(by_hand.nullity() == modular::nullity(wide, modulus, {Method::dense}).generators);
    CHECK(by_hand.nullity() > 0);
    CHECK(modular::nullity(puzzle, modulus) == modular::nullity(puzzle, modulus, {Method::dense}));
    const modular::Solution solution = modular::GameSolver(game).solve(start);
    CHECK(modular::verify(game, start, {.solution = solution.solutions.at(0)}).accepted);
  }
}

TEST_CASE("mod K, an n by m grid leaves a system of the shorter side") {
  for (const Shape shape : {Shape{40, 7}, Shape{7, 40}, Shape{23, 23}}) {
    const modular::Chase chase(modular::Puzzle(Puzzle(Grid{shape})), modular::Ring(6),
                               modular::Chase::Seeds::fewest, {});
    CHECK(chase.seeds().size() == std::min(shape.rows, shape.cols));
    CHECK(chase.checks().size() == chase.seeds().size());
  }
}

TEST_CASE("mod K, halving ranges and threads find what one walk through all patterns does") {
  Random random(21);
  const auto compare = [&](const Shape& shape, Residue modulus, bool by_ranges) {
    INFO(to_string(shape) << " mod " << modulus);
    const modular::System system(modular::Puzzle(Puzzle(Grid{shape})), modular::Ring(modulus),
                                 Method::chase, {});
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
    for (const Residue modulus : {7U, 257U, 360U}) compare({5, 5}, modulus, true);
    compare({2, 3}, 100'003, true);
    compare({4, 4}, 30, true);
    compare({5, 5}, 701, false);
  }
}

TEST_CASE("mod 2^31, the fewest presses of a 5x5 board are proven") {
  for (const Residue modulus : {2'147'483'647U, 2'147'483'648U}) {
    const modular::Game game(modular::Puzzle(Puzzle(Grid{{5, 5}})), modulus);
    const modular::GameSolver solver(game, {.minimal = true});
    for (const modular::Board& start : {game.default_start(), modular::Generator(game).draw(0)}) {
      const modular::Solution solution = solver.solve(start);
      CHECK(solution.proven());
      CHECK(modular::verify(game, start, {.solution = solution.solutions.at(0)}).accepted);
    }
  }
}

TEST_CASE("mod K, a worst case past its effort has true bounds") {
  const modular::Game game(modular::Puzzle(Puzzle(Grid{{4, 4}})), 5);
  const std::uint64_t exact = modular::worst_case(game).presses;
  const modular::WorstCase bounded = modular::worst_case(game, 1e-4, {.check = true});
  CHECK_FALSE(bounded.proven());
  CHECK((bounded.presses <= exact && exact <= bounded.upper_bound));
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
      REQUIRE(modular::determinant(specimen.puzzle, {}, {.check = true}) ==
              std::to_string(expected));
      REQUIRE(modular::determinant(specimen.puzzle, 12, {Method::dense}) ==
              std::to_string((expected % 12 + 12) % 12));
    }
  }
}

}  // namespace lightsout::test

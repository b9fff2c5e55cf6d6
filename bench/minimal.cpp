// The searches for the fewest presses, beside a Gray-code walk with the CPU's 64-bit popcount.
#include <fmt/core.h>

#include <lightsout/base/detail/random.hpp>
#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/questions/states.hpp>

#include "bench/harness.hpp"

namespace lightsout::bench {
namespace {

#if defined(__x86_64__)
[[gnu::target("popcnt")]]
#endif
std::size_t
walk(const BitMatrix& basis, BitVector member, Word steps) {
  std::size_t least = SIZE_MAX;
  Word* __restrict words = member.words().data();
  const std::size_t count = basis.row_words();
  for (Word step = 1; step <= steps; ++step) {
    const Word* __restrict added = basis.row(__builtin_ctzll(step)).data();
    std::size_t weight = 0;
#pragma GCC unroll 8
    for (std::size_t w = 0; w < count; ++w) weight += __builtin_popcountll(words[w] ^= added[w]);
    least = weight < least ? weight : least;
  }
  return least;
}

// The whole work for one board, from the puzzle on, with one thread.
void add_proof(const std::string& name, const std::function<Puzzle()>& make, std::size_t presses,
               Search search = Search::automatic) {
  add("minimal/" + name, [=] {
    const Game game(make());
    const Layout& buttons = game.buttons.layout();
    // Spread evenly, from a corner on; or else random.
    BitVector pressed =
        presses > 0 ? BitVector(buttons.size()) : random_matrix(1, buttons.size()).row_vector(0);
    for (std::size_t i = 0; i < presses; ++i) pressed.set(i * (buttons.size() / presses + 5));
    const BitMatrix start = effect_of(game.puzzle, buttons.to_board(pressed));
    return seconds_of([&] {
      const GameSolver solver(game, {.minimal = true, .search = {search}}, {1});
      require(solver.solve(start, {1}).shortest.complete, "the fewest presses are proven");
    });
  });
}

Puzzle random_tree(std::size_t vertices) {
  detail::Random random(1, 0);
  std::vector<Graph::Edge> edges;
  for (std::size_t v = 1; v < vertices; ++v) edges.emplace_back(v, random.below(v));
  return Puzzle(Graph(vertices, edges));
}

void add_proofs() {
  const auto grid = [](const Shape& shape, const char* rule, Topology topology = Topology::grid) {
    return [=] { return Puzzle(Grid{shape, Rule::named(rule), topology}); };
  };
  add_proof("39/8-presses/sets", grid({39, 39}, "plus"), 8, Search::sets);
  add_proof("39/8-presses/walsh", grid({39, 39}, "plus"), 8, Search::walsh);
  add_proof("159/8-presses", grid({159, 159}, "plus"), 8);
  add_proof("128-torus/8-presses", grid({128, 128}, "neighbours", Topology::torus), 8);
  add_proof(
      "16x200/states", [] { return Puzzle(random_matrix(16, 200)); }, 0, Search::states);
  add_proof("5x30/narrow", grid({5, 30}, "king"), 0, Search::narrow);
  add_proof("5x30/walsh", grid({5, 30}, "king"), 0, Search::walsh);
  add_proof("20-torus/split", grid({20, 20}, "plus", Topology::torus), 0, Search::split);
  add_proof("20-torus/walsh", grid({20, 20}, "plus", Topology::torus), 0, Search::walsh);
  add_proof("strip/8x100001", grid({8, 100'001}, "king"), 0);
  add_proof(
      "tree/100000", [] { return random_tree(100'000); }, 0);
  add_proof(
      "tree/1000000", [] { return random_tree(1'000'000); }, 0);
}

}  // namespace

// Each of the first three is scaled to 2^29 solutions.
void add_minimal_benchmarks() {
  const BitMatrix basis = quiet_patterns(Puzzle(Grid{{39, 39}}));
  const BitVector member = random_matrix(1, basis.cols()).row_vector(0);
  add("minimal/39/gray", [=] {
    return 32 * seconds_of(
                    [&] { require(walk(basis, member, 1 << 24) > 0, "the board is not solved"); });
  });
  const auto transform = [=](int threads) {
    return [=] {
      return seconds_of([&] { LeastWeight(basis, {Search::walsh}).find(member, {threads}); }) / 8;
    };
  };
  add("minimal/39/walsh-1", transform(1));
  add_pair("minimal/39/walsh-2", transform(2), transform(1));
  add_command("minimal/1..78", {"minimal", "1..78"});
  add_command("minimal/79/all-on", {"minimal", "79"});
  add_command("minimal/79/random", {"minimal", "79", "--start", "random"});
  add_command("minimal/9020/random", {"minimal", "9020", "--start", "random"});
  add_proofs();
}

}  // namespace lightsout::bench

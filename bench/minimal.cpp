// The searches for the fewest presses, beside a Gray-code walk with the CPU's 64-bit popcount.
#include <fmt/core.h>

#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/nullity/quiet_patterns.hpp>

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
}

}  // namespace lightsout::bench

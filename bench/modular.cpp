// Lights mod K, beside FLINT on the whole matrix.
#include <fmt/core.h>

#include <lightsout/modular/flint/objects.hpp>
#include <lightsout/questions/states.hpp>

#include "bench/harness.hpp"

namespace lightsout::bench {
namespace {

// FLINT is handed the matrix; our time is the whole process.
void add_flint_rank(std::uint64_t n, Residue prime) {
  add(fmt::format("modular/nullity/{}/flint-rank", n), [=] {
    const Puzzle puzzle(Grid{{n, n}});
    modular::ResidueMatrix matrix(n * n, n * n, prime);
    puzzle.for_each_effect([&](std::size_t button, std::span<const Effect> effects) {
      for (const Effect& effect : effects) matrix.at(effect.light, button) = 1;
    });
    std::uint64_t rank = 0;
    const double seconds = seconds_of([&] { rank = nmod_mat_rank(matrix); });
    require(n * n - rank == nullity(Game(puzzle, prime)), "FLINT finds the same nullity");
    return seconds;
  });
}

}  // namespace

void add_modular_benchmarks() {
  add_flint_rank(100, 3);
  add_command("modular/nullity/100/process", {"nullity", "100", "--modulus", "3"});
  for (const std::string method : {"sieve", "gcd"}) {
    add_command("modular/sweep/" + method,
                {"nullity", "1..10000", "--modulus", "3", "--method", method, "--threads", "2"});
  }
  for (const std::string modulus : {"3", "6"}) {
    add("modular/solve/1000/mod-" + modulus, [modulus] {
      const std::string board = scratch_path("board.txt");
      run_command({"generate", "1000", "--modulus", modulus, "-o", board});
      return run_command({"solve", board, "--modulus", modulus, "--threads", "2"});
    });
  }
  add_command("modular/depths", {"depths", "--preset", "lights-out-2000", "--threads", "2"});
}

}  // namespace lightsout::bench

#include <iostream>

#include <lightsout/modular/modular.hpp>

using namespace lightsout;

int main() {
  const modular::Game game(modular::Puzzle(Puzzle(Grid{{5, 5}})), 6);
  const modular::Board start = modular::Generator(game, {.presses = 10}).draw(0);
  const modular::Solution found = modular::GameSolver(game, {.minimal = true}).solve(start);
  std::cout << modular::verify(game, start, {.solution = found.solutions[0]}).reason << std::endl;

  const Sweep sweep{{.sizes = parse_sizes("4..5"), .modulus = 3}};
  run_sweep(sweep, {.output = "-", .modular = modular::sweeps()});
}

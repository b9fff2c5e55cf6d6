#include <iostream>

#include <lightsout/gf2/linear.hpp>
#include <lightsout/nullity/nullity.hpp>
#include <lightsout/solve/solver.hpp>

int main() {
  using namespace lightsout;

  const Puzzle torus(Grid{{30, 30}, Rule::named("knight"), Topology::torus});
  const BitMatrix basis = kernel(torus.matrix(), {.threads = 2});
  std::cout << "nullity " << nullity(torus) << ", from " << basis.rows() << " quiet patterns\n";

  const Puzzle small(Grid{{3, 3}});
  const Answer answer = Solver(small).solve(Layout::of_lights(small).all_on());
  std::cout << (answer.solvable ? "presses " : "witness ") << answer.board.to_string() << "\n";
}

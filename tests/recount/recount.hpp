// Plain programs that confirm the tables of results. They share no code with the library.
#pragma once

#include <cstdint>
#include <vector>

namespace recount {

using Number = std::uint64_t;

/// Each once, rising.
std::vector<Number> primes_of(Number k);

/// The nullity of the square grid whose period, its side plus 1, is coprime to the prime; or 0 if a
/// proper divisor of the period is singular too.
Number primitive_nullity_mod_2(Number period);
Number primitive_nullity_mod_odd(Number period, int prime);

/// By elimination, for small sides.
Number grid_nullity(std::size_t side, int prime);

/// A square board under the plus rule, row by row.
struct Board {
  std::size_t side;
  bool is_torus;
  std::vector<bool> lit;
};

/// The presses that follow from those of a grid's top row.
std::vector<bool> chased(const Board& board, std::vector<bool> top_row);
bool solves(const Board& board, const std::vector<bool>& presses);

/// A button is pressed in the solution u if `pressed` differs from the parity of type & u.
struct Button {
  bool pressed;
  Number type;
};

struct Solutions {
  std::size_t nullity;
  /// None past nullity 64.
  std::vector<Button> buttons;
};

/// Throws if there is none.
Solutions solutions_of(const Board& board);

/// The fewest presses, by scoring every solution.
Number fewest_by_transform(const Solutions& solutions);
/// The fewest presses on a grid, if they are at most `most`; otherwise some greater number.
Number fewest_by_split(const Solutions& solutions, std::size_t side, Number most);

}  // namespace recount

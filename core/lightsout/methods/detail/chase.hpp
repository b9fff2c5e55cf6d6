// Light chasing. Once a few buttons are called free, each other button is forced by a light that
// has no other undecided button. The lights left over are the checks: a small linear system in the
// free buttons, with the puzzle's own nullity.
#pragma once

#include <functional>
#include <memory>

#include <lightsout/puzzle/detail/lattice.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout::detail {

/// Lines hold 512 bits, one for each of the chases that a pass runs side by side.
struct ChaseHooks {
  /// Fills in a line with the change that a light must undergo. Without it, none must change.
  std::function<void(std::size_t light, Word* line)> wanted = {};
  /// Sees each button's presses once they are decided.
  std::function<void(std::size_t button, const Word* line)> decided = {};
  /// Called now and then with the number of buttons decided since the last call; it may throw.
  std::function<void(std::size_t buttons)> advanced = {};
};

class Chase {
 public:
  Chase() = default;
  Chase(const Chase&) = delete;
  Chase& operator=(const Chase&) = delete;
  virtual ~Chase() = default;

  virtual std::size_t buttons() const = 0;
  virtual std::size_t free_buttons() const = 0;
  virtual std::size_t checks() const = 0;
  /// What one pass holds in memory.
  virtual double pass_bytes() const = 0;

  /// From a line for each free button, gives a line for each check: by how much its light ends
  /// up wrong. Several threads may run passes at once.
  virtual BitMatrix pass(const BitMatrix& presses, const ChaseHooks& hooks) const = 0;
};

struct ChaseSize {
  double free_buttons;
  double additions;  ///< of lines in one pass, or other work of the same cost
  double bytes;      ///< for the schedule and one pass
};

/// Exact for a lattice without holes; otherwise `free_buttons` is a guess on the low side.
ChaseSize estimate_chase(const Puzzle& puzzle);

std::unique_ptr<Chase> schedule_chase(const Puzzle& puzzle, const Context& context);

/// The checks by the free buttons.
BitMatrix check_system(const Chase& chase, const Context& context);

/// For each row of `free_presses`, the presses of all the buttons that change no forcing light.
BitMatrix chase_out(const Chase& chase, const BitMatrix& free_presses, const Context& context);

// Chasing on any puzzle, by a schedule worked out button by button.

ChaseSize estimate_greedy_chase(const Puzzle& puzzle);
std::unique_ptr<Chase> schedule_greedy_chase(const Puzzle& puzzle, const Context& context);

// Chasing on a grid without holes, where the schedule is the same in every slab and only the last
// few slabs are held in memory.

ChaseSize estimate_lattice_chase(const Lattice& lattice);
std::unique_ptr<Chase> schedule_lattice_chase(const Lattice& lattice, std::size_t cells);

}  // namespace lightsout::detail

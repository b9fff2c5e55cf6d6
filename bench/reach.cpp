// The search over sets of states, beside one that takes a state at a time.
#include <lightsout/gf2/linear.hpp>
#include <lightsout/reach/state_space.hpp>

#include "bench/harness.hpp"

namespace lightsout::bench {
namespace {

// Backward from all off, where only lit buttons may be pressed: such a button is unlit afterwards.
std::vector<std::uint64_t> depths_by_queue(const BitMatrix& by_button) {
  const std::uint32_t all = (1U << by_button.rows()) - 1;
  BitVector seen(std::size_t{all} + 1);
  seen.flip(0);
  std::vector<std::uint32_t> queue = {0};
  queue.reserve(std::size_t{1} << 23);
  std::vector<std::uint64_t> counts;
  for (std::size_t at = 0; at < queue.size();) {
    counts.push_back(queue.size() - at);
    for (const std::size_t end = queue.size(); at < end; ++at) {
      const std::uint32_t state = queue[at];
      for (std::uint32_t unlit = all & ~state; unlit != 0; unlit &= unlit - 1) {
        const auto before =
            static_cast<std::uint32_t>(state ^ by_button.data()[__builtin_ctz(unlit)]);
        if (seen.get(before)) continue;
        seen.flip(before);
        queue.push_back(before);
      }
    }
  }
  return counts;
}

}  // namespace

void add_reach_benchmarks() {
  const Puzzle puzzle(Grid{{5, 5}});
  const auto by_sets = [puzzle] {
    return StateSpace(puzzle, BitMatrix(5, 5), Restriction::lit).depths({1});
  };
  add("depths/5/sets", [=] { return seconds_of(by_sets); });
  add("depths/5/queue", [=] {
    std::vector<std::uint64_t> counts;
    const double seconds =
        seconds_of([&] { counts = depths_by_queue(transpose(puzzle.matrix())); });
    require(counts == by_sets(), "both searches find the same distances");
    return seconds;
  });
  add_command("depths/5x6/process", {"depths", "5x6", "--only", "lit"});
}

}  // namespace lightsout::bench

// Whether a sequence is legal depends only on the starting lights of the buttons that it presses.
// So one breadth-first search over (effect, lights assumed) finds every kind of detour by its
// shortest sequence, and the choice among them is a set cover.
#include <algorithm>
#include <bitset>
#include <unordered_set>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/solve/hand_method.hpp>

namespace lightsout {
namespace {

constexpr std::size_t kMostButtons = 9;
using States = std::bitset<1 << kMostButtons>;

struct Node {
  Word effect, on, off;
  std::size_t parent, button, length;
};

std::vector<Node> all_sequences(const BitMatrix& by_button, bool lit_only) {
  std::vector<Node> nodes = {{0, 0, 0, 0, 0, 0}};
  std::unordered_set<Word> seen = {0};
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    for (std::size_t button = 0; button < by_button.rows(); ++button) {
      Node next = nodes[at];
      const bool toggled = (next.effect >> button & 1) != 0;
      (toggled != lit_only ? next.on : next.off) |= Word{1} << button;
      next = {
          next.effect ^ by_button.row(button)[0], next.on, next.off, at, button, next.length + 1};
      if ((next.on & next.off) == 0 &&
          seen.insert(next.effect << 32 | next.on << 16 | next.off).second)
        nodes.push_back(next);
    }
  }
  return nodes;
}

struct Candidate {
  std::size_t node;
  States covers;
};

// Branches on the state that the fewest candidates cover.
bool cover(const std::vector<Candidate>& candidates, const States& left, std::size_t most,
           std::vector<std::size_t>& chosen, const Context& context) {
  if (left.none()) return true;
  if (most == 0) return false;
  detail::report_progress(context, 0);
  std::size_t hardest = 0;
  std::ptrdiff_t fewest = PTRDIFF_MAX;
  for (std::size_t state = 0; state < left.size() && fewest > 1; ++state) {
    if (!left[state]) continue;
    const auto count =
        std::ranges::count_if(candidates, [&](const Candidate& c) { return c.covers[state]; });
    if (count < fewest) fewest = count, hardest = state;
  }
  for (const Candidate& candidate : candidates) {
    if (!candidate.covers[hardest]) continue;
    chosen.push_back(candidate.node);
    if (cover(candidates, left & ~candidate.covers, most - 1, chosen, context)) return true;
    chosen.pop_back();
  }
  return false;
}

}  // namespace

std::vector<Detour> find_detours(const Puzzle& puzzle, Restriction only, const Context& context) {
  const std::size_t size = puzzle.buttons();
  if ((only != Restriction::lit && only != Restriction::unlit) || puzzle.lights() != size) {
    throw InputError(
        "detours are for puzzles in which only lit, or only unlit, buttons may be pressed");
  }
  if (size > kMostButtons) throw LimitError("detours are searched for up to 9 buttons");
  const BitMatrix by_button = transpose(puzzle.matrix());
  const std::vector<Node> nodes = all_sequences(by_button, only == Restriction::lit);
  std::vector<Detour> detours;
  for (std::size_t button = 0; button < size; ++button) {
    std::vector<Candidate> candidates;
    States cases;
    std::size_t longest_needed = 0;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      const Node& node = nodes[at];
      if (node.effect != by_button.row(button)[0]) continue;
      States covers;
      for (Word state = 0; state >> size == 0; ++state) {
        covers[state] = !may_press(only, 0, (state >> button & 1) != 0) &&
                        (state & node.on) == node.on && (state & node.off) == 0;
      }
      if ((covers & ~cases).any()) longest_needed = node.length;
      cases |= covers;
      const auto outdoes = [&](const Candidate& earlier) {
        return (covers & ~earlier.covers).none();
      };
      if (covers.any() && std::ranges::none_of(candidates, outdoes))
        candidates.push_back({at, covers});
    }
    std::erase_if(candidates,
                  [&](const Candidate& c) { return nodes[c.node].length > longest_needed; });
    std::vector<std::size_t> chosen;
    for (std::size_t most = 0; !cover(candidates, cases, most, chosen, context);) ++most;
    std::ranges::sort(chosen);
    for (const std::size_t last : chosen) {
      Detour detour{button,
                    {},
                    BitVector({&nodes[last].on, 1}, size),
                    BitVector({&nodes[last].off, 1}, size)};
      for (std::size_t at = last; at != 0; at = nodes[at].parent)
        detour.presses.insert(detour.presses.begin(), nodes[at].button);
      detours.push_back(std::move(detour));
    }
  }
  return detours;
}

}  // namespace lightsout

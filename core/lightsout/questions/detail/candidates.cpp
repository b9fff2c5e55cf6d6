#include <algorithm>
#include <numeric>
#include <unordered_map>

#include <lightsout/minimal/generate.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/detail/candidates.hpp>

namespace lightsout::detail {
namespace {

// A shuffle that stores only the places that it has touched.
Candidates shuffled(std::uint64_t count, std::function<Board(std::uint64_t)> at) {
  using Moved = std::unordered_map<std::uint64_t, std::uint64_t>;
  return {[count, at = std::move(at), moved = Moved()](Random& random) mutable {
            if (count == 0) return std::optional<Board>();
            const std::uint64_t place = random.below(count--);
            const auto last = moved.extract(count);
            const std::uint64_t filler = last ? last.mapped() : count;
            if (place == count) return std::optional(at(filler));
            return std::optional(
                at(std::exchange(moved.try_emplace(place, place).first->second, filler)));
          },
          true};
}

Board effect_of_buttons(const Puzzle& puzzle, const BitVector& buttons) {
  return effect_of(puzzle, Layout::of_buttons(puzzle).to_board(buttons));
}

}  // namespace

double choices(std::uint64_t n, std::uint64_t k) {
  if (k > n) return 0;
  double count = 1;
  for (std::uint64_t i = 0; i < std::min(k, n - k) && count <= Candidates::kMostListed; ++i)
    count = count * static_cast<double>(n - i) / static_cast<double>(i + 1);
  return count;
}

Candidates any_change(const Puzzle& puzzle) {
  return {[&](Random& random) { return random_solvable(puzzle, random()); }};
}

Candidates changes_in(const SymmetricBoards& boards, const Layout& layout) {
  const std::size_t bits = boards.dimension();
  if (bits < 32 && static_cast<double>(Word{1} << bits) <= Candidates::kMostListed) {
    return shuffled(Word{1} << bits, [&, bits](Word picks) {
      return layout.to_board(boards.change({{&picks, 1}, bits}));
    });
  }
  return {[&, bits](Random& random) {
    std::vector<Word> picks(words_for(bits));
    std::ranges::generate(picks, std::ref(random));
    return layout.to_board(boards.change({picks, bits}));
  }};
}

Candidates changes_in(const StateSet& states, const StateGraph& graph, const Game& game) {
  const auto change = [&](Word state) { return game.with_target(graph.board(state)); };
  const std::uint64_t count = states.count();
  if (static_cast<double>(count) > Candidates::kMostListed)
    return {[&, change, count](Random& random) { return change(states.nth(random.below(count))); }};
  const auto list = std::make_shared<std::vector<Word>>();
  states.for_each([&](Word state) { return list->push_back(state), true; });
  return shuffled(count, [list, change](std::uint64_t index) { return change((*list)[index]); });
}

// The sets that leave the last button out come first, and so on down.
Candidates changes_by_presses(const Puzzle& puzzle, std::uint64_t presses) {
  const std::size_t buttons = puzzle.buttons();
  const auto count = [](std::uint64_t n, std::uint64_t k) {
    return static_cast<std::uint64_t>(choices(n, k));
  };
  return shuffled(count(buttons, presses), [&puzzle, buttons, presses, count](std::uint64_t index) {
    BitVector pressed(buttons);
    for (std::uint64_t left = presses, button = buttons; left > 0;) {
      const std::uint64_t without = count(--button, left);
      if (index < without) continue;
      pressed.set(button);
      index -= without, --left;
    }
    return effect_of_buttons(puzzle, pressed);
  });
}

Candidates changes_by_groups(const Puzzle& puzzle, const SymmetricBoards& boards,
                             std::uint64_t presses) {
  return {[&, presses](Random& random) {
    std::vector<std::size_t> order(boards.groups().size());
    std::iota(order.begin(), order.end(), 0);
    BitVector pressed(puzzle.buttons());
    for (std::size_t left = presses, rest = order.size(); left > 0 && rest > 0; --rest) {
      const std::vector<std::size_t>& group =
          boards.groups()[std::exchange(order[random.below(rest)], std::size_t{order[rest - 1]})];
      if (group.size() > left) continue;
      for (const std::size_t cell : group) pressed.set(cell);
      left -= group.size();
    }
    return effect_of_buttons(puzzle, pressed);
  }};
}

Candidates changes_by_search(const Puzzle& puzzle, const Minimizer& minimizer,
                             std::uint64_t presses, const Context& context) {
  return {[&, presses](Random& random) {
    return random_with_minimum(puzzle, minimizer, presses, random(), 0, context);
  }};
}

}  // namespace lightsout::detail

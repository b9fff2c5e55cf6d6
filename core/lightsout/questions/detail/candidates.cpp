#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <unordered_map>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/detail/candidates.hpp>

namespace lightsout {
namespace {

struct Definition {
  std::string_view name;
  BoardSymmetry value;
  /// The moves that generate it, with blanks between. In each, x and y are mirrored, and s swaps
  /// them.
  std::string_view moves;
};

constexpr auto kSymmetries =
    std::to_array<Definition>({{"none", BoardSymmetry::none, ""},
                               {"left-right", BoardSymmetry::left_right, "x"},
                               {"top-bottom", BoardSymmetry::top_bottom, "y"},
                               {"both", BoardSymmetry::both, "x y"},
                               {"half-turn", BoardSymmetry::half_turn, "xy"},
                               {"quarter-turn", BoardSymmetry::quarter_turn, "sx"},
                               {"diagonal", BoardSymmetry::diagonal, "s"},
                               {"full", BoardSymmetry::full, "x s"}});

// From the centre of the drawing, in half cells.
using Place = std::pair<std::int64_t, std::int64_t>;

std::vector<Place> points_of(const Layout& layout) {
  const auto rows = static_cast<std::int64_t>(layout.rows());
  const auto cols = static_cast<std::int64_t>(layout.cols());
  const std::int64_t widest_row = layout.figure() == Figure::triangle ? rows - 1 : rows / 2;
  std::vector<Place> points;
  for (std::int64_t row = 0; row < rows; ++row) {
    const std::int64_t indent = is_polygon(layout.figure()) ? row - widest_row : 0;
    for (std::int64_t col = 0; col < cols; ++col) {
      if (!layout.is_hole(row, col))
        points.emplace_back(2 * col + 1 - cols + indent, 2 * row + 1 - rows);
    }
  }
  return points;
}

std::vector<std::vector<std::size_t>> groups_of(const Game& game, BoardSymmetry symmetry) {
  const Layout& layout = game.lights.layout();
  const std::string_view name = detail::name_in(kSymmetries, symmetry);
  const std::string_view moves = detail::find_named(kSymmetries, name, "symmetry").moves;
  if (!moves.empty() && (!game.puzzle.shape() || layout.shape().layers > 1))
    throw InputError(worded("`symmetry` takes a flat board"));
  const std::vector<Place> points = points_of(layout);
  std::map<Place, std::size_t> cells;
  for (const Place& point : points) cells.emplace(point, cells.size());
  const auto image = [&](std::size_t cell, std::string_view move) {
    auto [x, y] = points[cell];
    if (move.starts_with('s')) std::swap(x, y);
    const auto found = cells.find(
        {move.find('x') != std::string_view::npos ? -x : x, move.ends_with('y') ? -y : y});
    if (found == cells.end())
      throw InputError(
          worded("`symmetry`: the cells of {} lack the symmetry {}", describe(game.puzzle), name));
    return found->second;
  };
  std::vector<std::vector<std::size_t>> groups;
  BitVector seen(points.size());
  for (std::size_t first = 0; first < points.size(); ++first) {
    if (seen.get(first)) continue;
    seen.set(first);
    std::vector<std::size_t>& group = groups.emplace_back(1, first);
    for (std::size_t at = 0; at < group.size(); ++at) {
      for (const std::string_view move : detail::split(moves, " ")) {
        const std::size_t next = image(group[at], move);
        if (!seen.get(next)) seen.set(next), group.push_back(next);
      }
    }
  }
  return groups;
}

}  // namespace

BoardSymmetry board_symmetry_named(std::string_view name) {
  return detail::find_named(kSymmetries, name, "symmetry").value;
}

std::vector<std::string_view> board_symmetry_names() { return detail::names_in(kSymmetries); }

namespace detail {

// A change can be made if it has an even overlap with each quiet pattern of the transpose.
SymmetricBoards::SymmetricBoards(const Game& game, BoardSymmetry symmetry, const Context& context)
    : lights_(game.puzzle.lights()) {
  if (lights_ > 40'000) throw LimitError(worded("`symmetry` takes boards of up to 40,000 cells"));
  groups_ = groups_of(game, symmetry);
  if (!has_symmetry(game.lights.layout().to_vector(game.target_board().bits())))
    throw InputError(worded("`symmetry`: the target lacks that symmetry"));
  const BitMatrix checks =
      detail::quiet_patterns_by(transpose(game.puzzle), Method::automatic, context);
  BitMatrix overlaps(checks.rows(), groups_.size());
  for (std::size_t check = 0; check < checks.rows(); ++check) {
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      for (const std::size_t cell : groups_[group]) {
        if (checks.get(check, cell)) overlaps.flip(check, group);
      }
    }
  }
  basis_ = kernel(std::move(overlaps), context);
}

bool SymmetricBoards::has_symmetry(const BitVector& lights) const {
  return std::ranges::all_of(groups_, [&](const std::vector<std::size_t>& group) {
    return std::ranges::all_of(group,
                               [&](auto cell) { return lights.get(cell) == lights.get(group[0]); });
  });
}

BitVector SymmetricBoards::change(const BitVector& picks) const {
  BitVector lights(lights_);
  const BitVector chosen = multiply(picks, basis_);
  for_each_one(chosen.words(), [&](std::size_t group) {
    for (const std::size_t cell : groups_[group]) lights.set(cell);
  });
  return lights;
}

namespace {

// A shuffle that stores only the places that it has touched.
Candidates shuffled(std::uint64_t count, std::function<BitMatrix(std::uint64_t)> at) {
  using Moved = std::unordered_map<std::uint64_t, std::uint64_t>;
  return {[count, at = std::move(at), moved = Moved()](Random& random) mutable {
            if (count == 0) return std::optional<BitMatrix>();
            const std::uint64_t place = random.below(count--);
            const auto last = moved.extract(count);
            const std::uint64_t filler = last ? last.mapped() : count;
            if (place == count) return std::optional(at(filler));
            return std::optional(
                at(std::exchange(moved.try_emplace(place, place).first->second, filler)));
          },
          true};
}

BitMatrix effect_of_buttons(const Puzzle& puzzle, const BitVector& buttons) {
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
  const auto change = [&](Word state) { return game.with_target(graph.board(state)).bits(); };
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

}  // namespace detail

}  // namespace lightsout

#include <cmath>
#include <numeric>

#include <lightsout/gf2/linear.hpp>
#include <lightsout/modular/system.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/detail/nullity_finder.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/reach/detail/classes.hpp>
#include <lightsout/reach/detail/plain_search.hpp>
#include <lightsout/reach/state_space.hpp>

namespace lightsout {
namespace {

using detail::require_check;

bool is_pick(const BitMatrix& rows, Word picks) {
  return rows.rows() >= kWordBits || picks >> rows.rows() == 0;
}

// Counts the states that legal play reaches from the start, and then offers the others that free
// play reaches to `missed`, as StateSpace does.
std::uint64_t search(const Game& game, const BitMatrix& start, bool check, const Context& context,
                     const std::function<bool(const BitMatrix&)>& missed = {}) {
  const Puzzle& puzzle = game.puzzle;
  const StateSpace space(puzzle, start, game.only, context);
  detail::announce("searching", puzzle, detail::plan_search(space.size(), 2, game.only, check),
                   context);
  if (!check) return space.count_reached(missed, context);
  const detail::PlainSearch plain(puzzle, start, game.only, detail::PlainSearch::Ways::from_anchor,
                                  context);
  const auto checked = [&](const BitMatrix& state) {
    require_check(!plain.distance(state), puzzle, "a plain search reaches a listed state");
    return missed(state);
  };
  const std::uint64_t reached = space.count_reached(missed ? checked : missed, context);
  const std::vector<std::uint64_t> depths = plain.depths();
  require_check(reached == std::reduce(depths.begin(), depths.end()), puzzle,
                "a plain search gives another count");
  return reached;
}

}  // namespace

BitVector detail::sum_of_rows(const BitMatrix& rows, Word picks) {
  BitVector selection(rows.rows());
  if (rows.rows() > 0) selection.words()[0] = picks;
  return multiply(selection, rows);
}

StateCounts count_unreachable(const Game& game, const Board& start, const Options& options,
                              const Context& context) {
  detail::require_playable(game);
  detail::NullityFinder finder(game.modulus);
  const Nullity found = finder.find_announced(game.puzzle, options, context);
  if (game.only == Restriction::any) return detail::count_states(game.puzzle, finder.ring(), found);
  return detail::count_states(game.puzzle, finder.ring(), found,
                              search(game, start.bits(), options.check, context));
}

std::vector<Board> invariants(const Game& game, const Context& context) {
  const modular::System system(game.puzzle, modular::Ring(game.modulus), Method::chase, context);
  game.require_room(static_cast<double>(system.invariants().rows.size() + 2), context);
  std::vector<Board> boards;
  for (const modular::Vector& weights : system.invariants().rows) {
    detail::report_progress(context, 0);
    boards.push_back(game.lights.layout().from_residues(system.chase().extend_weights(weights)));
  }
  return boards;
}

StateClasses state_classes(const Puzzle& puzzle, const Options& options, const Context& context) {
  StateClasses classes = detail::find_classes(puzzle, context);
  require_check(!options.check || detail::classes_hold(puzzle, nullity(puzzle, options, context),
                                                       classes, context),
                puzzle, "the classes of states do not replay");
  return classes;
}

void for_each_unreachable(const Game& game, const Board& start, std::uint64_t limit,
                          const std::function<void(const Board&)>& visit, const Options& options,
                          const Context& context) {
  const Layout& layout = game.lights.layout();
  const auto add = [&](const Board& state) {
    detail::report_progress(context, 0);
    return limit > 0 && (visit(state), --limit > 0);
  };
  detail::require_playable(game);
  layout.require_fit(start, game.modulus);
  if (game.modulus > 2) {
    const modular::System system(game.puzzle, modular::Ring(game.modulus), options.method, context);
    const auto add_changed = [&](modular::Vector state) {
      system.ring().add_multiple(state, layout.to_residues(start), 1);
      return add(layout.from_residues(state));
    };
    return modular::for_each_impossible_change(system, add_changed, context);
  }
  const StateClasses classes = state_classes(game.puzzle, options, context);
  const double others = std::exp2(std::min<std::size_t>(layout.size(), kWordBits));
  if (classes.checks.rows() > 0) {
    detail::announce("writing the list",
                     std::min(others, static_cast<double>(limit)) * board_seconds(game.puzzle),
                     context);
  }
  if (game.only != Restriction::any) search(game, start.bits(), options.check, context, add);
  const BitVector from = layout.to_vector(start.bits());
  for (Word other = 1; limit > 0 && is_pick(classes.representatives, other); ++other) {
    const BitVector base = detail::sum_of_rows(classes.representatives, other);
    for (Word picks = 0; limit > 0 && is_pick(classes.changes, picks); ++picks) {
      const BitVector change = base ^ detail::sum_of_rows(classes.changes, picks);
      require_check(!options.check || detail::fails_a_check(classes, change), game.puzzle,
                    "free play reaches a listed state");
      add(layout.to_board(from ^ change));
    }
  }
}

}  // namespace lightsout

#pragma once

#include <lightsout/minimal/minimizer.hpp>
#include <lightsout/puzzle/game.hpp>
#include <lightsout/solve/hand_method.hpp>

namespace lightsout {

namespace detail {
class PreparedGame;
}

struct SolveOptions {
  Method method = Method::automatic;
  /// Whether each answer is also replayed, and compared with a second method's and a second
  /// search's. A difference throws CheckError.
  bool check = false;
  /// Whether to search until the fewest presses are proven. Otherwise that is done only up to
  /// nullity 20 and 10,000 cells, and other boards of up to 2^20 cells get a moment's search,
  /// unless `search.most_seconds` is 0.
  bool minimal = false;
  SearchOptions search = {};
  /// Whether to list every shortest solution: at most `limit`, or else a million.
  bool all = false;
  std::optional<std::uint64_t> limit = {};
  /// Whether to add the passes of solving by hand. The puzzle must allow chasing.
  bool steps = false;
  /// Whether an unsolvable board gets the presses that leave the fewest lights wrong. It takes free
  /// play, and goes with neither `all` nor `steps`.
  bool closest = false;

  bool seeks_fewest() const { return minimal || all || steps; }
};

/// The two passes of solving by hand. There is no second for an unsolvable board.
struct Steps {
  Chased first;
  std::optional<Board> second;
};

/// The nearest that presses can bring a board to its target.
struct Closest {
  /// The lights that then differ from the target, and their number.
  Board wrong;
  std::uint64_t lights_left = 0;
  /// No presses leave fewer.
  std::uint64_t lower_bound = 0;
  /// Whether `lower_bound` equals `lights_left`.
  bool proven = false;
};

struct Solution {
  /// Why the search for the fewest presses ended.
  enum class Ending { finished, not_asked, out_of_reach, timed_out, stopped };

  std::uint64_t nullity = 0;
  /// Proof that no presses solve the board; see Answer.
  std::optional<Board> witness = {};
  /// Empty unless the board is solvable, or has a `closest`: it is then about that one state.
  Shortest shortest = {};
  Ending ending = Ending::finished;
  /// Whether the limit cut the list of shortest solutions.
  bool has_more = false;
  /// Under a press restriction: the buttons in order, or else whether it alone bars the way.
  std::optional<std::vector<std::size_t>> sequence = {};
  bool blocked = false;
  std::optional<Steps> steps = {};
  /// For an unsolvable board, if that was asked for.
  std::optional<Closest> closest = {};

  bool solvable() const { return !witness && !blocked; }
};

/// Does a game's elimination once, and then solves any number of its boards. Several threads may
/// use one solver.
class GameSolver {
 public:
  /// Throws InputError if the options do not fit the game, and LimitError if memory is short or a
  /// proof would take years and there is no deadline.
  explicit GameSolver(Game game, const SolveOptions& options = {}, const Context& context = {});

  const Game& game() const;
  std::uint64_t nullity() const;
  /// A rough time for one board on one thread.
  double seconds() const;

  Solution solve(Board start, const Context& context = {}) const;

  /// Solves `start(i)` for each i below `count`, and gives the solution to `keep`. Both are called
  /// on all threads at once. `time_limit` is the seconds for each board's search.
  void solve_each(std::size_t count, const std::function<Board(std::size_t)>& start,
                  const std::function<void(std::size_t, Solution)>& keep,
                  std::optional<double> time_limit = {}, const Context& context = {}) const;

 private:
  std::shared_ptr<const detail::PreparedGame> prepared_;
};

/// The top row of presses that change every light, where that can be found with no board stored:
/// on a large plus grid, under free play, with no search and no check.
std::optional<BitVector> top_row_without_board(const Game& game, const SolveOptions& options,
                                               const Context& context = {});

/// As in "the fewest presses are not proven; they lie from 3 to 7".
std::string describe_bounds(const Shortest& shortest);
std::string describe_bounds(const Closest& closest);

}  // namespace lightsout

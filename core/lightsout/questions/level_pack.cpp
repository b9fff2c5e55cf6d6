// Each number of presses has a supply of boards, and the supplies give one each in turn. A supply
// tries the changes of the smallest source that holds all the wanted ones, so when it runs out,
// their number is known.
#include <algorithm>
#include <list>
#include <unordered_set>

#include <fmt/core.h>

#include <lightsout/base/wording.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/questions/detail/candidates.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/reach/detail/state_graph.hpp>

namespace lightsout {
namespace {

using detail::Candidates;
using detail::StateSet;
using Presses = std::optional<std::uint64_t>;

// Up to these, a list of all the states is quick to make, and one of all the changes.
constexpr std::uint64_t kSearchedRank = 26;
constexpr std::uint64_t kListedRank = 22;

struct Supply {
  Presses presses;
  detail::Random random;
  Candidates candidates = {};
  std::optional<StateSet> states = {};
  std::uint64_t given = 0;
};

class PackMaker {
 public:
  PackMaker(const Game& game, const PackOptions& options, const Context& context)
      : game_(game),
        puzzle_(game.puzzle),
        options_(options),
        context_(detail::stage(context, 0, 0)),
        is_free_(game.only == Restriction::any),
        is_symmetric_(options.symmetry != BoardSymmetry::none),
        rank_(puzzle_.buttons() - detail::nullity_by(puzzle_, Method::automatic, context_)) {
    if (options.unique && !is_free_) throw InputError(worded("`unique` takes free play"));
    if (is_symmetric_ || (rank_ <= kListedRank && puzzle_.lights() <= 4096))
      space_.emplace(game, options.symmetry, context_);
    if (!is_free_ || (options.presses && rank_ <= kSearchedRank))
      graph_.emplace(puzzle_, game.target_board().bits(), game.only, context_);
    if (is_free_ && (options.presses || options.unique)) {
      solver_.emplace(game, SolveOptions{.minimal = true, .all = options.unique, .limit = 1},
                      context_);
    }
  }

  // No board needs more.
  std::uint64_t most_presses() const {
    if (!graph_) return rank_;
    return StateSpace(puzzle_, game_.target_board().bits(), game_.only, context_)
               .depths(context_)
               .size() -
           1;
  }

  std::uint64_t rank() const { return rank_; }

  // Whether every supply that has run out had tried all its boards.
  bool is_exact() const { return is_exact_; }

  std::optional<Board> next(Supply& supply) {
    // A sample is given up after this many misses in a row. The number is part of what a seed
    // means.
    const std::uint64_t patience = puzzle_.buttons() - rank_ > 24 ? 100 : 20'000;
    if (!supply.candidates.next) open(supply);
    for (std::uint64_t misses = 0; supply.candidates.is_whole || misses < patience; ++misses) {
      detail::report_progress(context_, 0);
      const std::optional<BitMatrix> change = supply.candidates.next(supply.random);
      if (!change) break;
      Board start = game_.with_target(*change);
      if (!is_wanted(*change, start, supply) || !seen_.insert(change->to_string()).second) continue;
      ++supply.given;
      return start;
    }
    is_exact_ = is_exact_ && supply.candidates.is_whole;
    return std::nullopt;
  }

 private:
  void open(Supply& supply) {
    const Presses presses = supply.presses;
    const bool few_sets = presses && choices(*presses) <= (graph_ ? 1e5 : Candidates::kMostListed);
    const bool few_boards = is_symmetric_ && space_->dimension() <= kListedRank;
    if (graph_ && !(is_free_ && (few_boards || few_sets))) {
      graph_->require_sets(3 + ++open_sets_, context_);
      supply.states =
          presses ? states_at(*graph_, *presses, context_)
                  : detail::Walk(*graph_, 0, detail::Direction::backward, 0, context_).closure();
    }
    if (few_boards || (space_ && !presses && !supply.states)) {
      supply.candidates = changes_in(*space_, game_.lights.layout());
    } else if (supply.states) {
      supply.candidates = changes_in(*supply.states, *graph_, game_);
    } else if (few_sets) {
      supply.candidates = detail::changes_by_presses(puzzle_, *presses);
    } else if (!presses) {
      supply.candidates = detail::any_change(puzzle_);
    } else if (is_symmetric_) {
      supply.candidates = changes_by_groups(puzzle_, *space_, *presses);
    } else {
      if (!minimizer_) minimizer_.emplace(puzzle_, SearchOptions{}, Method::automatic, context_);
      supply.candidates = detail::changes_by_search(puzzle_, *minimizer_, *presses, context_);
    }
  }

  double choices(std::uint64_t presses) const {
    return detail::choices(puzzle_.buttons(), presses);
  }

  bool is_wanted(const BitMatrix& change, const Board& start, const Supply& supply) const {
    if (!supply.presses && change.count() == 0) return false;
    if (is_symmetric_ && !space_->has_symmetry(game_.lights.layout().to_vector(change)))
      return false;
    if (supply.states && !supply.states->contains(graph_->index_of(start.bits()).value()))
      return false;
    if (!solver_) return true;
    const Solution solution = solver_->solve(start, context_);
    detail::report_progress(context_, 0);
    const Shortest& shortest = solution.shortest;
    if (!shortest.proven || (options_.unique && !shortest.complete && !solution.has_more))
      throw LimitError("the fewest presses of " + describe(puzzle_) +
                       " are past what can be proven");
    return !solution.has_more && shortest.presses == supply.presses.value_or(shortest.presses);
  }

  const Game& game_;
  const Puzzle& puzzle_;
  const PackOptions& options_;
  Context context_;
  bool is_free_;
  bool is_symmetric_;
  std::uint64_t rank_;
  std::optional<detail::SymmetricBoards> space_;
  std::optional<detail::StateGraph> graph_;
  std::optional<GameSolver> solver_;
  std::optional<Minimizer> minimizer_;
  int open_sets_ = 0;
  std::unordered_set<std::string> seen_;
  bool is_exact_ = true;
};

// If the boards are fewer than the numbers, those that are evenly spaced come first.
std::list<Supply> supplies_for(const Interval& presses, std::uint64_t count, std::uint64_t seed) {
  std::list<Supply> spaced;
  std::list<Supply> others;
  const std::uint64_t span = presses.last - presses.first;
  for (std::uint64_t k = presses.first; k <= presses.last; ++k) {
    const bool is_next =
        count > span || (count > 1 && k == presses.first + spaced.size() * span / (count - 1));
    (is_next ? spaced : others).push_back({k, {seed, k}});
  }
  spaced.splice(spaced.end(), others);
  return spaced;
}

[[noreturn]] void refuse(std::uint64_t found, std::uint64_t asked, bool is_exact) {
  if (found == 0)
    throw LimitError(is_exact ? "there is no such board"
                              : "a random search found no such board, though one may exist");
  const std::string boards = "only " + counted(found, "such board", "such boards");
  throw LimitError(
      is_exact
          ? fmt::format("there {} {}, and the request is for {}", found > 1 ? "are" : "is", boards,
                        asked)
          : fmt::format("a random search found {}, and the request is for {}; there may be more",
                        boards, asked));
}

}  // namespace

std::vector<PackedLevel> make_pack(const Game& game, const PackOptions& options,
                                   const Context& context) {
  if (options.presses && options.presses->first > options.presses->last)
    throw InputError("the range of presses runs backwards");
  require_two_states(game.modulus, "a pack of different boards");
  PackMaker maker(game, options, context);
  std::optional<Interval> presses = options.presses;
  if (presses) presses->last = std::min(presses->last, maker.most_presses());
  const bool is_empty = presses && presses->first > presses->last;
  const std::uint64_t count = options.count.value_or(presses && !is_empty ? presses->count() : 1);
  if (count == 0) return {};
  if (is_empty) refuse(0, count, true);
  std::list<Supply> supplies = presses
                                   ? supplies_for(*presses, count, options.seed)
                                   : std::list<Supply>{{std::nullopt, {options.seed, UINT64_MAX}}};
  const double bytes_each =
      board_bytes(game.lights.layout()) + static_cast<double>(game.lights.layout().size()) + 256;
  if (const std::uint64_t rank = maker.rank(); rank > kSearchedRank) {
    if (rank < kWordBits && count > Word{1} << rank)
      throw LimitError(
          fmt::format("only 2^{} boards can be solved, and the request is for {}", rank, count));
    detail::require_memory(context, bytes_each * static_cast<double>(count), "the pack");
  }
  const bool is_filtered =
      options.unique || options.symmetry != BoardSymmetry::none || game.only != Restriction::any;
  std::vector<PackedLevel> levels;
  for (auto supply = supplies.begin(); levels.size() < count;) {
    if (supply == supplies.end() && !options.count && !levels.empty()) break;
    if (supplies.empty()) refuse(levels.size(), count, maker.is_exact());
    if (supply == supplies.end()) supply = supplies.begin();
    if (std::has_single_bit(levels.size()))
      detail::require_memory(context, 2 * bytes_each * static_cast<double>(levels.size()),
                             "the pack");
    detail::report_progress(context,
                            static_cast<double>(levels.size()) / static_cast<double>(count));
    if (std::optional<Board> start = maker.next(*supply)) {
      levels.push_back({std::move(*start), (supply++)->presses});
      continue;
    }
    // Any part of a shortest solution is one too, so if no board needs this many, none needs more.
    if (const Presses none = supply->presses; supply->given == 0 && !is_filtered)
      supplies.remove_if(
          [&](const Supply& other) { return other.presses > none && other.given == 0; });
    supply = supplies.erase(supply);
  }
  std::ranges::stable_sort(levels, {}, &PackedLevel::presses);
  return levels;
}

std::string describe_gaps(const std::vector<PackedLevel>& levels, const PackOptions& options) {
  if (!options.presses) return "";
  const auto [first, last] = *options.presses;
  if (options.count && *options.count <= last - first) return "";
  std::string gaps;
  std::uint64_t next = first;
  const auto add_up_to = [&](std::uint64_t end) {
    gaps += fmt::format("{}{}", gaps.empty() ? "" : ", ", next);
    if (end > next) gaps += fmt::format("..{}", end);
  };
  for (const PackedLevel& level : levels) {
    if (level.presses > next) add_up_to(*level.presses - 1);
    next = level.presses.value() + 1;
  }
  if (next <= last) add_up_to(last);
  return gaps.empty() ? "" : "no level was found for " + gaps + " presses";
}

}  // namespace lightsout

// Each number of presses has a supply of boards, and the supplies give one each in turn.
#include <algorithm>
#include <cmath>
#include <deque>
#include <list>
#include <unordered_set>

#include <fmt/core.h>

#include <lightsout/base/wording.hpp>
#include <lightsout/questions/detail/board_classes.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/detail/level_search.hpp>

namespace lightsout {
namespace {

using detail::LevelSearch;
using Presses = LevelSearch::Presses;

Word digest_of(const Board& board) {
  Word digest = 0;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    for (std::size_t col = 0; col < board.cols(); ++col)
      digest = digest * 0x9e3779b97f4a7c15 + board.get(row, col);
  }
  return digest;
}

struct Supply {
  Presses presses;
  LevelSearch::Draws draws;
  std::optional<LevelSearch::Source> source = {};
  /// Every different board that it has met; and those of them that are given, or wait as copies.
  std::unordered_multimap<Word, Board> met = {};
  std::vector<Board*> given = {};
  std::deque<Board*> copies = {};
  std::unordered_set<Word> classes = {};
  bool takes_copies = false;
};

class PackMaker {
 public:
  PackMaker(const Game& game, const PackOptions& options, const Context& context)
      : game_(game),
        options_(options),
        context_(detail::stage(context, 0, 0)),
        search_(game, options, context_) {}

  const LevelSearch& search() const { return search_; }
  // Whether every supply that has run out had tried all its boards.
  bool is_exact() const { return is_exact_; }

  // Returns false if the supply has run out.
  bool take_from(Supply& supply) {
    if (!supply.source) supply.source = search_.source_for(supply.presses, context_);
    Board* const board = options_.repeats ? any_board(supply) : other_board(supply);
    if (board != nullptr) supply.given.push_back(board);
    is_exact_ = is_exact_ && (board != nullptr || supply.source->at);
    return board != nullptr;
  }

 private:
  Board* any_board(Supply& supply) const {
    std::optional<Board> start = search_.draw(*supply.source, supply.given.size(), context_);
    return start ? &supply.met.emplace(supply.given.size(), std::move(*start))->second : nullptr;
  }

  // Null at the end.
  Board* unmet_board(Supply& supply) const {
    while (std::optional<Board> start = search_.next(*supply.source, supply.draws, context_)) {
      const Word digest = digest_of(*start);
      const auto [first, end] = supply.met.equal_range(digest);
      if (std::none_of(first, end, [&](const auto& entry) { return entry.second == *start; }))
        return &supply.met.emplace(digest, std::move(*start))->second;
    }
    return nullptr;
  }

  bool is_new_class(Supply& supply, const Board& start) {
    if (supply.given.empty()) return true;
    if (!classes_) classes_.emplace(game_, context_);
    if (supply.classes.empty()) supply.classes.insert(classes_->key_of(*supply.given[0]));
    supply.draws.seconds_left -= classes_->seconds();
    return supply.classes.insert(classes_->key_of(start)).second;
  }

  Board* other_board(Supply& supply) {
    supply.draws.seconds_left = search_.patience();
    while (!supply.takes_copies) {
      Board* const board = unmet_board(supply);
      if (board != nullptr && is_new_class(supply, *board)) return board;
      if (board != nullptr) supply.copies.push_back(board);
      supply.takes_copies = board == nullptr || supply.draws.seconds_left < 0;
    }
    if (supply.copies.empty()) return unmet_board(supply);
    Board* const board = supply.copies.front();
    supply.copies.pop_front();
    return board;
  }

  const Game& game_;
  const PackOptions& options_;
  Context context_;
  LevelSearch search_;
  std::optional<detail::BoardClasses> classes_;
  bool is_exact_ = true;
};

// The numbers of a range. If the boards are fewer, those that are evenly spaced come first.
class PressOrder {
 public:
  PressOrder(const Interval& range, std::uint64_t boards)
      : range_(range),
        spaced_(std::min(boards, range.count())),
        next_(range.first),
        last_(range.last) {}

  Presses next() {
    if (given_ < spaced_ && spaced_at(given_) <= last_) return spaced_at(given_++);
    for (; passed_ < spaced_ && next_ == spaced_at(passed_); ++passed_) ++next_;
    return next_ <= last_ ? Presses(next_++) : std::nullopt;
  }
  void end_before(std::uint64_t presses) { last_ = std::min(last_, presses - 1); }

 private:
  std::uint64_t spaced_at(std::uint64_t index) const {
    return range_.first +
           static_cast<std::uint64_t>(__uint128_t{index} * (range_.last - range_.first) /
                                      std::max<std::uint64_t>(spaced_ - 1, 1));
  }

  Interval range_;
  std::uint64_t spaced_;
  std::uint64_t given_ = 0;
  std::uint64_t passed_ = 0;
  std::uint64_t next_;
  std::uint64_t last_;
};

void admit_pack(const Game& game, const LevelSearch& search, const PackOptions& options,
                std::uint64_t count, const Context& context) {
  // Up to here, it is quick to find out exactly how many there are.
  constexpr std::uint64_t kFewBoards = 1 << 16;
  if (!options.repeats && search.solvable() > kFewBoards && count > search.solvable()) {
    throw LimitError(fmt::format("only {} boards can be solved, and the request is for {}",
                                 search.solvable(), count));
  }
  const auto boards =
      static_cast<double>(options.repeats ? count : std::min(count, search.solvable()));
  const Layout& layout = game.lights.layout();
  const double bytes = board_bytes(layout) * std::ceil(std::log2(game.modulus)) + 512;
  detail::admit(
      {std::max(2 * boards * search.seconds(), search.patience()), boards * bytes},
      [] { return "the pack"; }, context);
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
  PackMaker maker(game, options, context);
  std::optional<Interval> presses = options.presses;
  if (presses) presses->last = std::min(presses->last, maker.search().most_presses());
  const bool is_empty = presses && presses->first > presses->last;
  const std::uint64_t count = options.count.value_or(presses && !is_empty ? presses->count() : 1);
  if (count == 0) return {};
  if (is_empty) refuse(0, count, true);
  admit_pack(game, maker.search(), options, count, context);

  const bool is_filtered =
      options.unique || options.symmetry != BoardSymmetry::none || game.only != Restriction::any;
  PressOrder order(presses.value_or(Interval{}), count);
  std::list<Supply> supplies;
  std::list<Supply> spent;
  std::uint64_t found = 0;
  for (auto supply = supplies.end(); found < count;) {
    detail::report_progress(context, static_cast<double>(found) / static_cast<double>(count));
    if (const Presses next = supply == supplies.end() ? order.next() : std::nullopt) {
      const Presses wanted = presses ? next : std::nullopt;
      supply = supplies.insert(supply, {wanted, {{options.seed, wanted.value_or(UINT64_MAX)}}});
    }
    if (supply == supplies.end() && !options.count && found > 0) break;
    if (supplies.empty()) refuse(found, count, maker.is_exact());
    if (supply == supplies.end()) supply = supplies.begin();
    if (maker.take_from(*supply)) {
      // A source may be large, and with one board for each number it is not needed again.
      if (!options.count) supply->source.reset();
      ++found, ++supply;
      continue;
    }
    // Any part of a shortest solution is one too, so if no board needs this many, none needs more.
    if (supply->given.empty() && supply->presses > 0U && !is_filtered)
      order.end_before(*supply->presses);
    supply->source.reset();
    spent.splice(spent.end(), supplies, supply++);
  }
  supplies.splice(supplies.end(), spent);
  supplies.sort([](const Supply& a, const Supply& b) { return a.presses < b.presses; });
  std::vector<PackedLevel> levels;
  for (Supply& supply : supplies) {
    for (Board* start : supply.given) levels.push_back({std::move(*start), supply.presses});
  }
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

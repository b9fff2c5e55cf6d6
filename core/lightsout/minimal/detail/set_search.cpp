#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include <lightsout/base/cost.hpp>
#include <lightsout/base/detail/random.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/minimal/detail/set_search.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {

SetSearch::SetSearch(const BitMatrix& basis, const BitVector& member, bool from_middle,
                     Record& record, Orbits orbits)
    : basis_(basis),
      member_(member),
      record_(record),
      orbits_(std::move(orbits)),
      first_position_(from_middle ? basis.cols() / 2 : 0),
      varying_(basis.cols()) {
  BitVector fixed_ones = member;
  for (std::size_t row = 0; row < basis.rows(); ++row) {
    for (std::size_t w = 0; w < basis.row_words(); ++w) varying_.words()[w] |= basis.row(row)[w];
  }
  for (std::size_t w = 0; w < basis.row_words(); ++w) fixed_ones.words()[w] &= ~varying_.words()[w];
  positions_left_ = varying_.count();
  bound_ = fixed_ones_ = fixed_ones.count();
  others_ = positions_left_ - basis.rows();
  for (std::size_t row = 0; row < basis.rows(); ++row)
    is_even_ =
        is_even_ && kernels::active().count_ones(basis.row(row).data(), basis.row_words()) % 2 == 0;
}

std::uint64_t SetSearch::bound() const {
  return bound_ + (is_even_ ? (bound_ + member_.count()) % 2 : 0);
}

// A coset's first lightest member must be the same by every search, so all of them are seen.
std::uint64_t SetSearch::goal() const {
  if (!record_.skips_zero() || record_.keep() > 1) return record_.weight() + 1;
  return record_.weight() - (is_even_ ? 1 : 0);
}

// Each round takes the sets one level further. It finds them anew, so that only one is in memory.
bool SetSearch::run(double seconds, double most_seconds, const Context& context) {
  const auto rows = static_cast<double>(basis_.rows());
  if (!fits_in_memory(context, (record_.skips_zero() ? 4 : 3) *
                                   matrix_bytes(rows, static_cast<double>(basis_.cols()))))
    return false;
  constexpr double kTableBytes = 64 << 20;
  table_bytes_ = fits_in_memory(context, 2 * kTableBytes) ? kTableBytes : 1 << 20;
  if (record_.skips_zero()) shuffle_positions(0);
  double spent = 0;
  for (std::size_t level = 1; basis_.rows() > 0; ++level) {
    BitVector unused = varying_;
    for (std::size_t set = 0; unused.any() && (set < sets_.size() || positions_left_ > 0); ++set) {
      if (set < sets_.size() && sets_[set].borrowed > level) break;
      if (spent + view_seconds() + level_seconds(level) > seconds) {
        const double left = seconds_left(level, set, most_seconds);
        if (spent + left > most_seconds) return false;
        announce("the proof by information sets", left, context);
        seconds = spent + left;
      }
      const View view = next_view(unused, context);
      spent += view_seconds();
      if (set == sets_.size()) {
        sets_.push_back({view.borrowed}), positions_left_ = unused.count();
        if (set == 0 && !orbits_.empty()) spread_by_symmetry(view);
      }
      // No later set borrows fewer.
      if (view.borrowed > level) break;
      while (sets_[set].levels <= level) {
        spent += level_seconds(sets_[set].levels);
        see_level(view, set, context);
        if (is_finished() || sets_[set].levels > basis_.rows()) return true;
      }
    }
  }
  return true;
}

void SetSearch::spread_by_symmetry(const View& view) {
  Set spread{0, 0, 0, 1};
  for (const std::vector<std::uint32_t>& orbit : orbits_) {
    const std::size_t inside = std::ranges::count_if(
        orbit, [&](std::size_t at) { return varying_.get(at) && !view.others.get(at); });
    if (inside * spread.whole > spread.share * orbit.size())
      spread.share = inside, spread.whole = orbit.size();
  }
  // Disjoint sets raise the bound by up to the length over the dimension, with each level.
  if (10 * spread.whole * basis_.rows() < 9 * spread.share * varying_.count()) return;
  sets_[0] = spread;
  positions_left_ = 0;
}

void SetSearch::sample(double seconds, const Context& context) {
  const std::size_t most_rows = std::min<std::size_t>(basis_.rows(), 2);
  const double each = 2 * view_seconds() + level_seconds(1) + level_seconds(most_rows);
  for (auto rounds = static_cast<std::uint64_t>(seconds / each); rounds > 0; --rounds) {
    shuffle_positions(++samples_);
    BitVector unused = varying_;
    const View view = next_view(unused, context);
    for (std::size_t level = 1; level <= most_rows; ++level) {
      const LevelShape shape = shape_at(level);
      const LevelSums sums(view.rows, view.base, view.others, shape,
                           LevelPlan::of(shape, table_bytes_), context);
      for (std::size_t row = 0; row + level <= basis_.rows(); ++row)
        sums.offer(row, record_, context);
    }
    report_progress(context, 0);
  }
}

// Taken in their own order, the positions of a regular code use up one part of it, and the later
// sets must borrow. The sets of a coset stay as they are, since checkpoints count on them.
void SetSearch::shuffle_positions(std::uint64_t seed) {
  order_.resize(basis_.cols());
  std::iota(order_.begin(), order_.end(), 0);
  Random random(first_position_, seed);
  for (std::size_t i = order_.size(); i > 1; --i) std::swap(order_[i - 1], order_[random.below(i)]);
  std::vector<std::size_t> place(order_.size());
  for (std::size_t i = 0; i < order_.size(); ++i) place[order_[i]] = i;
  shuffled_ = BitMatrix(basis_.rows(), basis_.cols());
  for (std::size_t row = 0; row < basis_.rows(); ++row)
    for_each_one(basis_.row(row),
                 [&](std::size_t position) { shuffled_.flip(row, place[position]); });
}

// Eliminates with a copy of the unused positions in front, so that they become pivots first.
SetSearch::View SetSearch::next_view(BitVector& unused, const Context& context) const {
  const std::size_t size = basis_.cols();
  const std::size_t words = basis_.row_words();
  const std::size_t after = size - first_position_;
  BitMatrix both(basis_.rows(), words * kWordBits + size);
  std::vector<Word> kept(words);
  const BitMatrix& front = order_.empty() ? basis_ : shuffled_;
  BitVector is_free = unused;
  for (std::size_t i = 0; i < order_.size(); ++i) is_free.set(i, unused.get(order_[i]));
  for (std::size_t row = 0; row < basis_.rows(); ++row) {
    for (std::size_t w = 0; w < words; ++w) kept[w] = front.row(row)[w] & is_free.words()[w];
    add_bits(both.row(row), 0, kept, first_position_, after);
    add_bits(both.row(row), after, kept, 0, first_position_);
    std::ranges::copy(basis_.row(row), &both.row(row)[words]);
  }
  const std::vector<std::size_t> pivots = echelonize(both, Echelon::reduced, context);
  View view{BitMatrix(basis_.rows(), size), member_, varying_, 0};
  for (std::size_t row = 0; row < pivots.size(); ++row) {
    std::ranges::copy(both.row(row).last(words), view.rows.row(row).begin());
    const bool is_own = pivots[row] < size;
    std::size_t at =
        is_own ? (pivots[row] + first_position_) % size : pivots[row] - words * kWordBits;
    if (is_own && !order_.empty()) at = order_[at];
    if (is_own) unused.flip(at);
    view.others.flip(at);
    view.borrowed += is_own ? 0 : 1;
    if (member_.get(at))
      kernels::active().add(view.base.words().data(), view.rows.row(row).data(), words);
  }
  return view;
}

void SetSearch::see_level(const View& view, std::size_t set, const Context& context) {
  const std::size_t level = sets_[set].levels;
  const LevelShape shape = shape_at(level);
  const LevelPlan plan = LevelPlan::of(shape, table_bytes_);
  const LevelSums sums(view.rows, view.base, view.others, shape, plan, context);
  const std::size_t pieces = basis_.rows() - level + 1;
  Set seen = sets_[set];
  ++seen.levels;
  const std::uint64_t bound = bound_ - sets_[set].bound() + seen.bound();
  // For a board, another search may still take over.
  const bool is_last = record_.skips_zero() && bound >= goal();
  constexpr double kWorthSharing = 1e-3;
  if (level == 0) {
    record_.offer(view.base);
  } else if (level == 1 || plan.seconds < kWorthSharing) {
    for (std::size_t row = 0; row < pieces; ++row) sums.offer(row, record_, context);
  } else {
    // A piece is the sums that start with one row.
    record_.search(
        fmt::format("set {} from {}, level {}", set, first_position_, level), pieces, plan.seconds,
        is_last, [&](Word row, const Context& part) { sums.offer(row, record_, part); }, context);
  }
  sets_[set] = seen;
  bound_ = bound;
}

LevelShape SetSearch::shape_at(std::size_t level) const {
  const std::uint64_t weight = record_.weight();
  return {basis_.rows(), level, basis_.row_words(), others_,
          weight - std::min<std::uint64_t>(weight, level + fixed_ones_)};
}

double SetSearch::level_seconds(std::size_t level) const {
  return LevelPlan::of(shape_at(level), table_bytes_).seconds;
}

double SetSearch::view_seconds() const {
  const auto rows = static_cast<double>(basis_.rows());
  return 5e-6 + rows * (5e-8 + static_cast<double>(basis_.row_words()) * (3e-9 + 1e-11 * rows));
}

// Until the bound passes the record, supposing that the sets not found yet are as good as can be.
// It stops counting past `most`.
double SetSearch::seconds_left(std::size_t level, std::size_t next_set, double most) const {
  std::vector<Set> sets = sets_;
  const std::size_t own = basis_.rows() - (sets.empty() ? 0 : sets.back().borrowed);
  const std::uint64_t needed = goal();
  std::vector<double> by_level;
  std::size_t positions = positions_left_;
  double seconds = 0;
  for (std::uint64_t bound = bound_;; ++level, next_set = 0) {
    while (by_level.size() <= level) by_level.push_back(level_seconds(by_level.size()));
    for (std::size_t i = next_set; i < sets.size() || positions > 0; ++i) {
      if (i == sets.size()) {
        sets.push_back({basis_.rows() - std::min(positions, own)});
        positions -= std::min(positions, own);
      }
      Set& set = sets[i];
      if (set.borrowed > level) break;
      seconds += view_seconds();
      bound -= set.bound();
      while (set.levels <= level) seconds += by_level[set.levels++];
      bound += set.bound();
      if (bound >= needed || set.levels > basis_.rows() || seconds > most) return seconds;
    }
  }
}

}  // namespace lightsout::detail

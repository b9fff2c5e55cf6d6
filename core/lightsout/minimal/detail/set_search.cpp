#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <lightsout/base/cost.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/minimal/detail/set_search.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

// Offers the record the light ones among a vector's sums with a fixed number of rows.
class Sums {
 public:
  Sums(const BitMatrix& rows, BitVector start, Record& record, const Context& context)
      : rows_(rows), sum_(std::move(start)), record_(record), poller_(context) {}

  void add(std::size_t row) {
    kernels_.add(sum_.words().data(), rows_.row(row).data(), rows_.row_words());
  }

  // With `count` more rows, from `first` on.
  void offer(std::size_t count, std::size_t first) {
    if (count == 0) return record_.offer(sum_);
    poller_.count(rows_.rows());
    for (std::size_t row = first; row + count <= rows_.rows(); ++row) {
      if (count == 1) {
        row += kernels_.first_near(sum_.words().data(), rows_.row(row).data(), rows_.stride(),
                                   rows_.rows() - row, rows_.row_words(),
                                   record_.weight_of(record_.score()));
        if (row == rows_.rows()) return;
      }
      add(row);
      offer(count - 1, row + 1);
      add(row);
    }
  }

 private:
  const kernels::Table& kernels_ = kernels::active();
  const BitMatrix& rows_;
  BitVector sum_;
  Record& record_;
  Poller poller_;
};

double binomial(std::size_t n, std::size_t k) {
  double value = 1;
  for (std::size_t i = 0; i < k; ++i)
    value *= (static_cast<double>(n) - static_cast<double>(i)) / static_cast<double>(i + 1);
  return std::max(value, 0.0);
}

}  // namespace

SetSearch::SetSearch(const BitMatrix& basis, const BitVector& member, bool from_middle,
                     Record& record)
    : basis_(basis),
      member_(member),
      record_(record),
      first_position_(from_middle ? basis.cols() / 2 : 0),
      varying_(basis.cols()) {
  BitVector fixed_ones = member;
  for (std::size_t row = 0; row < basis.rows(); ++row) {
    for (std::size_t w = 0; w < basis.row_words(); ++w) varying_.words()[w] |= basis.row(row)[w];
  }
  for (std::size_t w = 0; w < basis.row_words(); ++w) fixed_ones.words()[w] &= ~varying_.words()[w];
  positions_left_ = varying_.count();
  bound_ = fixed_ones.count();
}

// Each round takes the sets one level further. It finds them anew, so that only one is in memory.
bool SetSearch::run(double seconds, double most_seconds, const Context& context) {
  const auto rows = static_cast<double>(basis_.rows());
  if (!fits_in_memory(context, 3 * matrix_bytes(rows, static_cast<double>(basis_.cols()))))
    return false;
  double spent = 0;
  for (std::size_t level = 1; basis_.rows() > 0; ++level) {
    BitVector unused = varying_;
    for (std::size_t set = 0; unused.any(); ++set) {
      if (set < sets_.size() && sets_[set].borrowed > level) break;
      if (spent + view_seconds() + level_seconds(level) > seconds) {
        const double left = seconds_left(level, set, most_seconds);
        if (spent + left > most_seconds) return false;
        announce("proving the least weight by information sets", left, context);
        seconds = spent + left;
      }
      const View view = next_view(unused, context);
      spent += view_seconds();
      if (set == sets_.size()) sets_.push_back({view.borrowed}), positions_left_ = unused.count();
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

// Eliminates with a copy of the unused positions in front, so that they become pivots first.
SetSearch::View SetSearch::next_view(BitVector& unused, const Context& context) const {
  const std::size_t size = basis_.cols();
  const std::size_t words = basis_.row_words();
  const std::size_t after = size - first_position_;
  BitMatrix both(basis_.rows(), words * kWordBits + size);
  std::vector<Word> kept(words);
  for (std::size_t row = 0; row < basis_.rows(); ++row) {
    for (std::size_t w = 0; w < words; ++w) kept[w] = basis_.row(row)[w] & unused.words()[w];
    add_bits(both.row(row), 0, kept, first_position_, after);
    add_bits(both.row(row), after, kept, 0, first_position_);
    std::ranges::copy(basis_.row(row), &both.row(row)[words]);
  }
  const std::vector<std::size_t> pivots = echelonize(both, Echelon::reduced, context);
  View view{BitMatrix(basis_.rows(), size), member_, 0};
  for (std::size_t row = 0; row < pivots.size(); ++row) {
    std::ranges::copy(both.row(row).last(words), view.rows.row(row).begin());
    const bool is_own = pivots[row] < size;
    const std::size_t at =
        is_own ? (pivots[row] + first_position_) % size : pivots[row] - words * kWordBits;
    if (is_own) unused.flip(at);
    view.borrowed += is_own ? 0 : 1;
    if (member_.get(at))
      kernels::active().add(view.base.words().data(), view.rows.row(row).data(), words);
  }
  return view;
}

void SetSearch::see_level(const View& view, std::size_t set, const Context& context) {
  const std::size_t level = sets_[set].levels;
  const double seconds = level_seconds(level);
  constexpr double kWorthSharing = 1e-3;
  if (level < 2 || seconds < kWorthSharing) {
    Sums(view.rows, view.base, record_, context).offer(level, 0);
  } else {
    // A piece is the sums that start with one row.
    record_.search(
        fmt::format("set {} from {}, level {}", set, first_position_, level),
        basis_.rows() - level + 1, seconds, false,
        [&](Word row, const Context& part) {
          Sums sums(view.rows, view.base, record_, part);
          sums.add(row);
          sums.offer(level - 1, row + 1);
        },
        context);
  }
  bound_ -= sets_[set].bound();
  ++sets_[set].levels;
  bound_ += sets_[set].bound();
}

// A sum is dropped once it has more ones than the record, and about half of its bits are ones.
double SetSearch::level_seconds(std::size_t level) const {
  const auto words = static_cast<double>(basis_.row_words());
  const auto weight = static_cast<double>(record_.weight_of(record_.score()));
  return binomial(basis_.rows(), level) * (1.5e-9 + 3e-10 * std::min(words, 4 + weight / 24)) +
         (level > 0 ? binomial(basis_.rows(), level - 1) * (2e-8 + 2e-10 * words) : 0);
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
  const std::uint64_t weight = record_.weight_of(record_.score());
  std::size_t positions = positions_left_;
  double seconds = 0;
  for (std::uint64_t bound = bound_;; ++level, next_set = 0) {
    for (std::size_t i = next_set; i < sets.size() || positions > 0; ++i) {
      if (i == sets.size()) {
        sets.push_back({basis_.rows() - std::min(positions, own)});
        positions -= std::min(positions, own);
      }
      Set& set = sets[i];
      if (set.borrowed > level) break;
      seconds += view_seconds();
      bound -= set.bound();
      while (set.levels <= level) seconds += level_seconds(set.levels++);
      bound += set.bound();
      if (bound > weight || set.levels > basis_.rows() || seconds > most) return seconds;
    }
  }
}

}  // namespace lightsout::detail

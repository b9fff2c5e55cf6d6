// Decides whether any balances keep every score within a cap.
//
// Split the types by their top bit, and let L and R be the transforms of the two halves. The scores
// are L + R and L - R. So intervals for the scores give intervals for L, their mean, and once L is
// known, for R. Applied down to single types, that leaves each balance a few values, given those
// before it, and the search tries them all. Every interval is rounded inward to the parity that its
// values must have.
#pragma once

#include <memory>

#include <lightsout/base/detail/random.hpp>
#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {

struct CappedTypes {
  /// These keep the tables small, and their sums within 16 bits.
  static constexpr unsigned kMostDimension = 16;
  static constexpr std::size_t kMostTypes = 1024;
  static constexpr std::int64_t kMostScore = 8000;

  /// Distinct and rising. For the limit above, a count is cut to one more than the last cap.
  TypeCounts set;
  /// For each level from 0, the greatest score that the types within it may have by themselves.
  std::vector<int> caps;
};

struct SearchOutcome {
  enum class Kind { none_exist, found, gave_up };

  Kind kind = Kind::gave_up;
  Work work = 0;
  Balances balances = {};
};

class IntervalSearch {
 public:
  /// The context must outlive this.
  IntervalSearch(const CappedTypes& problem, const Context& context);

  /// With a cap for each score, and none for the levels. The types are as in CappedTypes.
  IntervalSearch(const TypeCounts& set, std::span<const int> caps, const Context& context);

  /// Among the balances that start with `prefix`. Now and then it asks `allowed` for the work after
  /// which to give up.
  SearchOutcome run(const Balances& prefix, const std::function<Work()>& allowed);

  /// The starts of this length that the search would go on from, in its order.
  std::vector<Balances> prefixes(std::size_t length);

  struct Sample {
    /// An estimate of the whole search, which is usually low; kEndless if it was given up.
    Work whole;
    Work spent;
    bool found;
  };
  static constexpr Work kEndless = Work{1} << 62;

  /// Follows about `width` branches at each depth. It gives up past an estimate of `most`.
  Sample sample(std::uint64_t width, Work most, Random& random);

 private:
  using Value = std::int16_t;

  // The search is a fixed list of steps. A table of intervals holds all the lower ends, and then
  // all the upper ones.
  struct Step {
    enum class Kind : std::uint8_t { bound_level, bound_left, bound_right, choose, join };

    Kind kind;
    Value parity = 0;
    // The greatest magnitude of a value in this half.
    Value reach = 0;
    // The same for the right half, when the left is bounded; or the level's cap.
    Value other = 0;
    std::uint32_t size = 1;
    // Offsets into the tables.
    std::uint32_t intervals = 0;
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    std::uint32_t result = 0;
  };

  struct Choice {
    std::size_t step;
    // The balance may be taken as not negative if those from here up to it are all zero.
    std::size_t sign_from;
    int last = 0;
  };

  enum class Turn { skip, enter, stop };

  void allocate(std::size_t zeros);
  std::uint32_t reserve(std::size_t values);
  std::uint32_t add_bounding(Step step, std::size_t first, std::size_t end);
  std::uint32_t add_steps(std::uint32_t size, std::size_t first, std::size_t end,
                          std::uint32_t intervals);
  std::uint32_t add_join(std::uint32_t size, std::uint32_t left, std::uint32_t right);

  bool apply(const Step& step);
  void open_choice(std::size_t depth);
  /// Asks `decide(depth)` at each value of each balance. Returns whether all balances were chosen.
  template <class Decide>
  bool walk(Decide decide);

  const Context& context_;
  std::vector<Word> types_;
  std::vector<Value> reaches_;
  bool is_hopeless_ = false;
  std::vector<Step> steps_;
  std::vector<Choice> choices_;
  std::size_t table_size_ = 0;
  std::unique_ptr<Value[]> tables_;
  Balances balances_;
  Work work_ = 0;
};

/// An IntervalSearch that gives up past about this much work. A long one goes in pieces, on the
/// context's threads and through its checkpoint; the outcome is that of taking them in order.
SearchOutcome search_in_pieces(const CappedTypes& problem, Work budget, const Context& context);

/// Names a job by what it is given, so that a checkpoint never takes one job for another.
std::string job_name(std::string_view kind, const TypeCounts& set, std::span<const int> more,
                     Work budget);

}  // namespace lightsout::detail

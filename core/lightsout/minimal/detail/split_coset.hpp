// What the steps of one search by the split share.
#pragma once

#include <lightsout/minimal/detail/class_list.hpp>
#include <lightsout/minimal/detail/split.hpp>

namespace lightsout::detail {

/// A part of the total, rounded up.
inline Score share(Score total, Score parts) {
  return total > 0 ? (total + parts - 1) / parts : total / parts;
}

/// The members whose best score is in class `p`, and whose second best is in `q`.
struct SplitJoin {
  std::size_t p, q, third, fourth;

  /// In the order that stored pieces follow.
  static std::vector<SplitJoin> all();
};

/// A class's part of a member, from tables of sums of the class's basis.
class ClassBits {
 public:
  ClassBits() = default;
  ClassBits(const ClassView& seen, const BitVector& member);

  std::size_t positions() const { return positions_; }
  /// A part is padded with zeros to this many words.
  std::size_t words() const { return sums_.row_words(); }

  /// The part that has this view. Without the member, it is linear in the view.
  void write(Word view, bool with_member, Word* part) const;
  Score score(Word view) const;

 private:
  static constexpr std::size_t kTableBits = 4;

  std::size_t positions_ = 0;
  BitMatrix sums_;  // The tables, one under another, and then the member.
};

/// The coset as the four classes see it.
class SplitCoset {
 public:
  SplitCoset(const SplitPlan& split_plan, const BitMatrix& directions, const BitVector& reduced,
             bool use_symmetry, Record& best_so_far);

  /// Makes the lists anew, with about `length` entries each, and lowers `ceiling` by them.
  void make_lists(std::size_t length, const std::string& name, Score& ceiling,
                  const Context& context);

  /// Whether the checkpoint holds some of the first of those lists.
  bool has_begun_lists(std::size_t length, const std::string& name, const Context& context) const;

  /// What the symmetries that keep a class do to its views.
  std::vector<AffineMap> symmetries_within(std::size_t c) const;

  Score best() const { return record.score().load(std::memory_order_relaxed); }
  /// No member of the join with these two scores has a greater sum.
  Score most(const SplitJoin& join, Score first, Score second) const {
    return first + second + std::min(second, tops[join.third]) +
           std::min(second, tops[join.fourth]);
  }

  /// Offers the record a vector and its images, and returns whether they reach it.
  bool offer(const BitVector& vector);
  /// The same for a point, given its score in all classes but one.
  bool offer(SplitPoint point, Score known, std::size_t other_class);

  const SplitPlan& plan;
  const BitMatrix& basis;
  const BitVector& member;
  Record& record;
  std::array<ScoreFunction, kClasses> functions;
  std::array<ClassBits, kClasses> bits;
  /// No view scores more.
  std::array<Score, kClasses> tops{};
  std::array<ClassList, kClasses> lists;
  /// A class that a symmetry reaches from an earlier one takes that one's list, and never leads.
  std::array<bool, kClasses> is_copy{};
  /// One entry from each orbit.
  std::array<std::vector<Scored>, kClasses> leaders;

 private:
  bool copy_list(std::size_t c);

  std::vector<const Symmetry*> symmetries_;
};

/// Receives a leader that reached the record.
using Reached = std::function<void(const Scored* leader)>;

/// Scores the members that have the views of a leader and a partner, and offers those that may
/// count. It passes over the pairs whose scores sum to less than `least_sum`. Both lists fall in
/// score.
void score_pairs(SplitCoset& coset, const SplitJoin& join, std::span<const Scored> leaders,
                 std::span<const Scored> partners, Score least_sum, const Reached& reached,
                 const Context& context);

/// About what that takes for each partner.
double scoring_seconds(const SplitCoset& coset, const SplitJoin& join, std::size_t leaders);

/// Offers the best of the members whose two best views are listed.
void search_listed_pairs(SplitCoset& coset, const std::string& name, const Context& context);

/// The members whose best view is listed, while their second best, in class `q`, is not.
class UnlistedPairs {
 public:
  UnlistedPairs(SplitCoset& coset, std::size_t q);

  /// About what `search` takes.
  double seconds() const;
  /// Transforms the class again, and offers the best of those members.
  void search(const std::string& name, const Context& context) const;

 private:
  SplitCoset& coset_;
  std::size_t q_;
  /// For each other class, the entries whose partners run past the list.
  std::vector<std::pair<SplitJoin, std::span<const Scored>>> firsts_;
};

}  // namespace lightsout::detail

#pragma once

#include <string>

#include <lightsout/minimal/detail/linear_map.hpp>
#include <lightsout/minimal/detail/scores.hpp>

namespace lightsout::detail {

// A score function with symmetries needs a transform on only one part of each orbit of parts.

/// Cuts the points into parts that the symmetries permute. In the new coordinates, a part is the
/// points that share their top bits.
class Folding {
 public:
  /// Each symmetry is invertible and keeps every score. There are at most 2^`most_bits` parts,
  /// which are told by some of these linear forms and their images; by default, of single bits.
  Folding(const ScoreFunction& function, std::span<const AffineMap> symmetries,
          std::size_t most_bits, std::vector<Word> forms_to_try = {});

  /// With as many parts as are worth having.
  static Folding of(const ScoreFunction& function, std::span<const AffineMap> symmetries);

  /// In the new coordinates.
  const ScoreFunction& function() const { return function_; }
  /// How many top bits number a part.
  std::size_t bits() const { return bits_; }
  /// The parts whose images are all the others, rising.
  const std::vector<Word>& leading_parts() const { return leading_parts_; }

  /// The pieces that those parts have in a scan of the function, and the number of each there.
  Word pieces(const ScoreScan& scan) const {
    return leading_parts_.size() * (scan.pieces >> bits_);
  }
  Word piece_at(const ScoreScan& scan, Word index) const {
    const Word per_part = scan.pieces >> bits_;
    return leading_parts_[index / per_part] * per_part + index % per_part;
  }

  Word to_old(Word point) const { return to_old_(point); }

  /// Visits a point of a leading part, and its image in each part that this one stands for. The
  /// visitor gets the old coordinates.
  template <class Visit>
  void unfold(Word point, Visit visit) const {
    const Word old = to_old_(point);
    visit(old);
    for (const AffineMap* symmetry : unfoldings_[point >> (function_.dimension - bits_)])
      visit((*symmetry)(old));
  }

 private:
  ScoreFunction function_;
  std::size_t bits_;
  LinearMap<Word> to_old_;
  std::vector<Word> leading_parts_;
  std::vector<std::vector<const AffineMap*>> unfoldings_;
};

/// How many of the entries, whose scores fall, score at least this.
std::size_t count_reaching(std::span<const Scored> entries, Score score);

/// A class's best views: all those that score at least `floor`, by falling score and rising view.
struct ClassList {
  std::vector<Scored> entries;
  Score floor = 0;

  /// About `length` of them; or all, with a floor below every score, if there are no more. The
  /// list depends on the function and the length alone, since other pieces refer to its entries by
  /// number. The symmetries keep every score, and only save time.
  static ClassList best_of(const ScoreFunction& function, std::span<const AffineMap> symmetries,
                           std::size_t length, const std::string& name, const Context& context);

  /// Whether the context's checkpoint holds some of that list.
  static bool is_begun(const ScoreFunction& function, std::span<const AffineMap> symmetries,
                       std::size_t length, const std::string& name, const Context& context);

  /// No view scores more.
  Score top() const { return entries.empty() ? floor - 1 : entries.front().score; }
  /// How many entries score at least this.
  std::size_t reaching(Score score) const { return count_reaching(entries, score); }
};

}  // namespace lightsout::detail

#pragma once

#include <array>
#include <bit>
#include <optional>

#include <lightsout/minimal/detail/linear_map.hpp>
#include <lightsout/minimal/detail/record.hpp>
#include <lightsout/minimal/detail/scores.hpp>
#include <lightsout/minimal/least_weight.hpp>

namespace lightsout::detail {

// The linear algebra of the split, which does not depend on the coset.

/// Picks rows of the whole basis.
using SplitPoint = __uint128_t;

inline constexpr std::size_t kClasses = 4;

/// The subspace as one class of positions sees it. A "view" picks rows of `basis`.
struct ClassView {
  BitVector mask;
  BitMatrix basis;  ///< in reduced echelon form, and zero outside the class
  std::vector<std::size_t> pivots;
  LinearMap<Word> view_of;     ///< a point's
  LinearMap<SplitPoint> lift;  ///< some point with this view
  BitMatrix unseen;            ///< a basis of the vectors that are zero on the class
};

/// How the views of two or three classes fix a point. Some point has them all only if their keys
/// sum to zero. It is then the sum of their lifts, plus any sum of `free`.
struct Overlap {
  /// By class.
  std::array<LinearMap<Word>, kClasses> keys;
  std::array<LinearMap<SplitPoint>, kClasses> lifts;
  /// The number of linear conditions on the views. A key is a hash of their values.
  std::size_t checks = 0;
  std::vector<SplitPoint> free;  ///< a basis

  template <class Visit>
  void for_each_point(SplitPoint point, Visit visit) const {
    for (Word step = 1;; point ^= free[std::countr_zero(step++)]) {
      visit(point);
      if (step >> free.size() != 0) return;
    }
  }
};

struct Symmetry {
  std::vector<std::uint32_t> source;  ///< the position that each one takes its bit from
  std::array<std::size_t, kClasses> class_image;

  BitVector operator()(const BitVector& vector) const;
};

struct SplitPlan {
  /// Nothing if the basis or a class has too many dimensions. The basis is in reduced echelon form.
  static std::optional<SplitPlan> make(const BitMatrix& basis, const Structure& structure,
                                       const Context& context);

  /// For a coset with no symmetry. It errs on the long side above 70 dimensions.
  double seconds(std::size_t dimension) const;

  /// Those of the symmetries that map a coset to itself. `member` is reduced.
  std::vector<const Symmetry*> symmetries_of(const BitMatrix& basis, const BitVector& member) const;

  const Overlap& pair(std::size_t p, std::size_t q) const { return overlaps[1 << p | 1 << q]; }
  const Overlap& all_but(std::size_t c) const { return overlaps[overlaps.size() - 1 - (1 << c)]; }

  std::array<ClassView, kClasses> classes;
  /// By the set of classes, with a bit for each.
  std::array<Overlap, 1 << kClasses> overlaps;
  /// Those that map the subspace to itself, and classes to classes.
  std::vector<Symmetry> symmetries;
};

/// Offers the record the best of the whole coset, and returns true; or returns false if the lists
/// that a proof needs do not fit in memory. Meanwhile it lowers `ceiling`, which no score passes.
/// `member` is reduced.
bool search_by_split(const SplitPlan& plan, const BitMatrix& basis, const BitVector& member,
                     const SearchOptions& options, Record& record, Score& ceiling,
                     const std::string& name, const Context& context);

}  // namespace lightsout::detail

// A vector's score is its zeros less its ones. Over a coset x + span(K), the score of the member
// with coefficients u is the sum over positions of +-(-1)^(type . u), where a position's type is
// its column of K, and its sign comes from x: the Walsh-Hadamard transform of the signed types.
#pragma once

#include <atomic>
#include <functional>
#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout::detail {

using Score = std::int64_t;

struct Term {
  Word type;
  Score weight;
};

struct ScoreFunction {
  std::size_t dimension = 0;
  /// Of different types, and none of weight zero.
  std::vector<Term> terms;
};

/// Bit i of a type is row i of the basis, which has at most 64 rows. Only the positions in `mask`
/// count, if there is one.
ScoreFunction score_function(const BitMatrix& basis, const BitVector& member,
                             const BitVector* mask = nullptr);

/// About what `scan_scores` takes on one thread.
double scan_seconds(std::size_t dimension, std::size_t terms);

struct Scored {
  Word point;
  Score score;
};

/// Receives some points at a time.
using Collect = std::function<void(std::span<const Scored>)>;

/// Finds every point whose score reaches a threshold, which may rise meanwhile.
struct ScoreScan {
  /// The dimension is at most 62. The scan refers to the function.
  static ScoreScan of(const ScoreFunction& function);

  /// A piece is the points that share their top bits, whatever the instruction set.
  Word pieces;
  /// Several threads may call it at once.
  std::function<void(Word piece, const std::atomic<Score>& threshold, const Collect&)> scan;
};

}  // namespace lightsout::detail

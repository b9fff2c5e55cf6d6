// Proves that every coset has a high peak, which bounds the worst case from above.
//
// The types within a level are one problem. The others, without their first coordinates, are a
// second, and the lowest peak of the whole is at least the sum of theirs. So the levels are bounded
// from the last to the first, each by an IntervalSearch whose caps use the bounds before it. The
// basis changes the cost of that by many powers of ten, and is chosen by hill climbing.
#pragma once

#include <optional>

#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {

/// Enough to repeat a proof.
struct PeakProof {
  /// In the basis that the proof uses.
  TypeCounts set;
  /// For each level from 0: the types that are not within it have no lower peak than this.
  std::vector<int> bounds;
};

class BoundSearch {
 public:
  explicit BoundSearch(const TypeCounts& set);

  /// No coset has a lower peak.
  int bound() const { return proof_.bounds[0]; }
  const PeakProof& proof() const { return proof_; }

  /// Tries to raise the bound, to `goal` at most. If it meets balances whose peak is the bound, it
  /// returns them. It keeps what it had proved if it is cancelled.
  std::optional<Balances> improve(int goal, Work budget, const Context& context);

 private:
  void choose_basis(int goal, Work budget, const Context& context);

  // In the best basis for the next proof.
  TypeCounts set_;
  PeakProof proof_;
};

/// Whether the proof holds for this component. It repeats each search by a plain recursion that
/// shares no code with IntervalSearch, on one thread, and is several times slower.
bool confirms_proof(const Component& component, const PeakProof& proof, const Context& context);

}  // namespace lightsout::detail

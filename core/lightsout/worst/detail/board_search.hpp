// Finds cosets with a low peak, which bound the worst case from below.
//
// The types are cut into blocks that each span few dimensions. Vectors that are each the lightest
// for their own block join into the lightest of a whole coset, so that gives a proven peak at any
// dimension. Where a whole coset can be searched, the blocks are then fitted to one another.
#pragma once

#include <lightsout/base/detail/random.hpp>
#include <lightsout/worst/detail/blocks.hpp>

namespace lightsout::detail {

/// An exact search of one coset, for components whose transform is too large to hold.
struct CosetSearch {
  /// A rough time on one thread.
  std::function<double()> seconds;
  /// The balances of the coset's lightest vector.
  std::function<Balances(const Balances&, const Context&)> lightest;
};

class BoardSearch {
 public:
  /// The component must outlive this.
  explicit BoardSearch(const Component& component);

  /// Those of a vector that is the lightest of its coset.
  const Balances& best() const { return best_; }
  std::int64_t peak() const;

  /// Takes the balances of another such vector, if its peak is lower.
  void offer(Balances lightest);

  /// Stops early if the peak comes down to `goal`. It keeps its best if it is cancelled.
  void improve(std::int64_t goal, Work budget, const CosetSearch& search, const Context& context);

 private:
  void improve_blocks(Work budget, const Context& context);
  /// With no generator, each block keeps its lightest vector.
  Balances join_blocks(Random* random) const;
  void fit_together(std::int64_t goal, Work budget, const Context& context);
  void try_cosets(Work budget, const CosetSearch& search, const Context& context);

  const Component& component_;
  std::vector<Block> blocks_;
  std::vector<Balances> block_bests_;
  Balances best_;
};

}  // namespace lightsout::detail

// Finds cosets with a low peak, which bound the worst case from below.
//
// The types are cut into blocks that each span few dimensions. Vectors that are each the lightest
// for their own block join into the lightest of a whole coset, so that gives a proven peak at any
// dimension. Where a whole coset can be searched, the blocks are then fitted to one another.
#pragma once

#include <lightsout/base/detail/random.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {

/// Some of a component's types, which span few enough dimensions for a transform.
struct Block {
  /// In coordinates of its own.
  TypeCounts set;
  /// Their numbers in the component.
  std::vector<std::size_t> members;
};

/// A linear image of each type in one word. Past 64 dimensions, two types may share one.
std::vector<Word> sketches_of(const Component& component, const Context& context);

/// Each type is in one block, and a block has as many as can be found for its dimensions.
std::vector<Block> cut_into_blocks(const Component& component, const Context& context);

/// What that takes.
Work cutting_work(const Component& component);

// Looks for balances with a low peak. All its arithmetic is in integers, so that it takes the same
// steps on every machine.

/// The transform of the balances: the score of each vector of the coset.
std::vector<int> scores_of(const TypeCounts& set, const Balances& balances);

/// The balances of the vector that is this one plus the basis rows that `picks` names.
Balances translated(const TypeCounts& set, Balances balances, Word picks);

/// Those of the lightest vector of the same coset. Their sum is the peak.
Balances at_peak(const TypeCounts& set, const Balances& balances);

/// For one transform, and for one step of the search.
inline Work transform_work(const TypeCounts& set) {
  return (Work{set.dimension + 6} << set.dimension) / 4 + 4 * set.size() + 50;
}

/// A tabu search. Each step changes the one balance that most lowers a soft maximum of the scores,
/// and a second transform rates all such changes at once. `offsets` are added to the scores, and
/// `spread` is about their standard deviation. Returns the best balances that it met.
Balances lower_peak(const TypeCounts& set, Balances balances, std::span<const int> offsets,
                    int spread, std::uint64_t steps, Random& random, Poller& poller);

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

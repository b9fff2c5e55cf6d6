// Changes of basis. No peak depends on the basis, but the cost of every search does. The types
// below 2^k are those *within level* k.
#pragma once

#include <lightsout/base/detail/random.hpp>
#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {

inline bool is_within(Word type, unsigned level) {
  return level >= kWordBits || type >> level == 0;
}

/// Makes `vector`, which is not within `level`, the basis vector 2^level. Those before it stay, and
/// those after it keep their order.
void promote(TypeCounts& set, unsigned level, Word vector);

/// Chooses the basis vectors `from` to `to` anew, from the types within `among`. Each brings in as
/// many types as it can, where one of even count is worth `even_quarters` / 4 of an odd one.
/// Returns the level reached, which is less than `to` if no type is left.
unsigned gather_densely(TypeCounts& set, unsigned from, unsigned to, unsigned among,
                        int even_quarters, Random& random);

/// What choosing that many basis vectors takes.
inline Work gathering_work(const TypeCounts& set, unsigned vectors) {
  return vectors * (40 * set.size() + 100);
}

/// For hill climbing: a dense basis at random, and a small change to this one. Both return their
/// work.
Work draw_basis(TypeCounts& set, Random& random);
Work vary_basis(TypeCounts& set, Random& random);

/// The last level before `most` after which far fewer types come in; or else `most`.
unsigned end_of_cluster(const TypeCounts& set, unsigned most);

/// The types within `to` and not within `from`, without their first `from` coordinates: merged
/// where that makes them equal, and in rising order.
TypeCounts between_levels(const TypeCounts& set, unsigned from, unsigned to);

}  // namespace lightsout::detail

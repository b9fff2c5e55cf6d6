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

/// The level up to `most` that holds the most types for each of its dimensions.
unsigned densest_level(const TypeCounts& set, unsigned most);

/// The types within `to` and not within `from`, without their first `from` coordinates: merged
/// where that makes them equal, and in rising order.
TypeCounts between_levels(const TypeCounts& set, unsigned from, unsigned to);

}  // namespace lightsout::detail

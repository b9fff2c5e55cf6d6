#pragma once

#include <lightsout/methods/method.hpp>
#include <lightsout/reach/detail/plain_search.hpp>

namespace lightsout::detail {

/// The time and memory for a search that holds this many sets of states; if `checked`, with a
/// PlainSearch beside it.
inline Plan plan_search(std::uint64_t states, int sets, Restriction only, bool checked) {
  const auto count = static_cast<double>(states);
  return {.seconds = count * (2e-9 * sets + (checked ? 1e-7 : 0)),
          .bytes = checked ? PlainSearch::bytes_for(count, only) : count * sets / 8};
}

}  // namespace lightsout::detail

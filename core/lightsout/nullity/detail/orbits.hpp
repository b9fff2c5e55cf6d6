#pragma once

#include <lightsout/nullity/detail/orders.hpp>

namespace lightsout::detail {

/// The units modulo k fall into this many orbits under doubling and negation.
std::uint64_t orbit_count(const Order& k);

/// The least member of each orbit, rising. k is at least 3.
std::vector<std::uint64_t> orbit_leaders(const Order& k, const Context& context = {});

}  // namespace lightsout::detail

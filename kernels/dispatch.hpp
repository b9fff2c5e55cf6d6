// Which table of kernels runs.
#pragma once

#include <span>
#include <string_view>

#include "kernels/kernels.hpp"

namespace lightsout::kernels {

struct Set {
  std::string_view name;
  const Table* table;
  bool supported;  ///< by this CPU and operating system
};

/// The sets in this build, the slowest first.
std::span<const Set> sets();

/// The fastest supported set, unless another was activated.
const Set& active_set();
void activate(const Set& set);

inline const Table& active() { return *active_set().table; }

}  // namespace lightsout::kernels

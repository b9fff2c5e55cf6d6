// A bound on every coset's peak from the third moment of its scores; docs/searches.md has the
// proof.
#pragma once

#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {

struct MomentBound {
  /// The proof's a is this over `denominator`.
  static constexpr std::int64_t kNumerator = 16;

  /// No coset has a lower peak.
  std::int64_t peak = 0;
  std::int64_t denominator = 1;
};

MomentBound moment_bound(const Component& component, const Context& context);

/// What that takes.
Work moment_work(const Component& component);

/// Whether a plain count, which looks up whole types, proves as much.
bool confirms_moment_bound(const Component& component, const MomentBound& bound,
                           const Context& context);

}  // namespace lightsout::detail

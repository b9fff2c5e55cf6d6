// Estimated times: how they are written, and which are too long to start on.
#pragma once

#include <string>
#include <string_view>

#include <lightsout/base/context.hpp>

namespace lightsout::detail {

/// As in "45 minutes" or "3.2 years".
std::string describe_seconds(double seconds);

/// Whether that is over ten years.
bool is_hopeless(double seconds);

/// Throws LimitError, saying what `job` would take, if that is hopeless.
void require_time(double seconds, std::string_view job);

inline constexpr double kLongSeconds = 1800;

/// Tells the context of a long job. `seconds` is on one thread, for `items` things that each have
/// the deadline's time to themselves.
void announce(std::string_view job, double seconds, const Context& context, double items = 1);

}  // namespace lightsout::detail

// Estimated times: how they are written, and which are too long to start on.
#pragma once

#include <string>
#include <string_view>

namespace lightsout::detail {

/// As in "45 minutes" or "3.2 years".
std::string describe_seconds(double seconds);

/// Whether that is over ten years.
bool is_hopeless(double seconds);

/// Throws LimitError, saying what `job` would take, if that is hopeless.
void require_time(double seconds, std::string_view job);

}  // namespace lightsout::detail

// Ctrl-C and SIGTERM end the process with exit code 130: at once, but for a row that is being
// written, or a checkpoint.
#pragma once

#include <lightsout/base/stopping.hpp>

namespace lightsout::cli {

void install_signal_handlers();

/// The one that the signals set.
StopToken& stop_token();

}  // namespace lightsout::cli

// The process dies of Ctrl-C, SIGTERM or SIGHUP: at once, but for a row that is being written, or a
// checkpoint. One that it inherits as ignored stays so.
#pragma once

#include <lightsout/base/context.hpp>

namespace lightsout::cli {

void install_signal_handlers();

/// The one that the signals set.
StopToken& stop_token();

}  // namespace lightsout::cli

// Standard error: messages, and a line of progress. Any thread may call these.
#pragma once

#include <lightsout/runs/run.hpp>

namespace lightsout::cli {

/// Writes "lightsout: " and the text as one line.
void print_message(std::string_view text);

/// The line appears once the program has run for a second.
void show_progress(const RunProgress& progress);

/// Safe to call from a signal handler.
void erase_status_line();

}  // namespace lightsout::cli

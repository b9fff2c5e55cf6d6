// A look at standard input that takes nothing from it.
#pragma once

#include <lightsout/requests/description.hpp>

namespace lightsout::cli {

/// For a question that is about to take its default board. Throws InputError if a board is waiting
/// on standard input, and no option reads that.
void refuse_waiting_board(const requests::Description& question, const Settings& settings);

}  // namespace lightsout::cli

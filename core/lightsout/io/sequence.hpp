#pragma once

#include <string>

#include <lightsout/io/input.hpp>

namespace lightsout {

/// The labels in a file of presses, as one list for `Labels::find_all`. '#' starts a comment, and
/// of what `lightsout solve` writes, the first sequence is taken. Throws InputError or LimitError.
std::string read_sequence(Input input);

}  // namespace lightsout

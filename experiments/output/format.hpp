#pragma once

#include <initializer_list>

#include "experiments/cli/command.hpp"

namespace lightsout::cli {

enum class Format { text, csv, json, bfile, png, pbm };

/// The format of --format, or else of the extension of -o, or else the first one offered.
/// Throws InputError if --format names one that is not offered.
Format choose_format(const Arguments& arguments, std::initializer_list<Format> offered);

}  // namespace lightsout::cli

#pragma once

#include <initializer_list>

#include "experiments/cli/command.hpp"

namespace lightsout::cli {

enum class Format { text, csv, json, bfile, png, pbm };

std::string_view name_of(Format format);
/// Throws an InputError that lists the known names.
Format format_named(std::string_view name);

/// The format of --format, or else of the extension of -o, or else the first one offered.
/// Throws InputError if --format names one that is not offered.
Format choose_format(const Arguments& arguments, std::initializer_list<Format> offered);

}  // namespace lightsout::cli

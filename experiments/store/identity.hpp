#pragma once

#include "experiments/cli/command.hpp"
#include "experiments/output/format.hpp"
#include "experiments/store/records.hpp"

namespace lightsout::cli {

/// Leaves out the options that change no result, and reads each input file for its checksum.
Identity identify(const Arguments& arguments, Format format);

/// The first difference, as in "--rule king, against --rule hex"; nothing if they are the same
/// sweep.
std::optional<std::string> difference(const Identity& stored, const Identity& wanted);

/// Whether the input can be read only once.
bool is_piped(const std::string& path);

/// The options whose input is piped.
std::vector<std::string> piped_options(const Identity& identity);

/// Arguments for the identity's command.
std::vector<std::string> words_of(const Identity& identity);

}  // namespace lightsout::cli

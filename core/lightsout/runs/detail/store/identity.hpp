#pragma once

#include <lightsout/runs/detail/store/records.hpp>
#include <lightsout/runs/sweep.hpp>

namespace lightsout::runs {

/// Reads each input file for its checksum.
Identity identify(const Sweep& sweep, const std::optional<Shard>& shard);
/// The reverse. Throws InputError if it describes no sweep.
Sweep sweep_of(const Identity& identity);

std::vector<std::string> input_files(const Sweep& sweep);

/// The first difference, as in "--rule king, against --rule hex"; nothing if they are the same
/// sweep. The sizes come last, since they alone may grow.
std::optional<std::string> difference(const Identity& first, const Identity& second);

/// The settings that change neither the puzzle nor what is asked of it.
enum class Aspect {
  effort,   ///< how the answers are sought and checked
  columns,  ///< the format, and further columns
  rows,     ///< which rows are kept, and what becomes of them
  sizes,
};

/// The first identity, with the settings of these aspects as the second has them.
Identity aligned(Identity first, const Identity& second, std::initializer_list<Aspect> aspects);

/// Whether the input can be read only once.
bool is_piped(const std::string& path);

/// The options whose input is piped.
std::vector<std::string> piped_options(const Identity& identity);

}  // namespace lightsout::runs

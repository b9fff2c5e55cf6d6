#pragma once

#include <lightsout/runs/sweep.hpp>

namespace lightsout::modular {

/// With this as `RunOptions::modular`, `run_sweep`, `for_each_row` and `merge_shards` take games of
/// any modulus, and the DeterminantQuestion.
const runs::ModularSweeps* sweeps();

/// Throws an InputError that names the first setting which has no meaning mod K, or is not built
/// for it. `question` is the name of a command.
void require_options_fit(std::string_view question, const Settings& settings,
                         std::uint64_t modulus);

}  // namespace lightsout::modular

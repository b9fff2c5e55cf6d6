// The commands for lights of more than two states. Their tables need nothing here.
#pragma once

#include "experiments/commands/commands.hpp"
#include "experiments/render/colours.hpp"

namespace lightsout::cli {

/// The game that the options give, with these sizes.
GameSpec spec_of(const Arguments& arguments, const std::optional<std::string>& sizes);

/// Whether the options ask for a table, or name several sizes or a stream of graphs.
bool may_be_many(const Arguments& arguments, const GameSpec& spec);

Status solve_mod_k(const Arguments&arguments), verify_mod_k(const Arguments&arguments);

}  // namespace lightsout::cli

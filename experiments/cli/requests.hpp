// From a command's arguments to the library's requests.
#pragma once

#include "experiments/cli/command.hpp"

namespace lightsout::cli {

/// Also switches to the instruction set that the arguments name.
RunOptions run_options(const Arguments& arguments);
/// For one question: the run's, with the time limit counted from now, and a line of progress.
Context single_context(const RunOptions& run);
Options question_options(const Arguments& arguments);
/// With the operand as its sizes.
Source source_of(const Arguments& arguments);
/// The boards of the file that is the operand, or the one that the options give.
LevelReader open_levels(const Arguments& arguments, const Context& context);

/// What a command does whose name is that of a sweep's question.
Status sweep(const Arguments& arguments);

}  // namespace lightsout::cli

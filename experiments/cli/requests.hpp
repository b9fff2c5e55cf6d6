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
/// The operand; or standard input, if no option gives a board or fixes the puzzle.
std::optional<std::string> boards_to_read(const Arguments& arguments, bool is_fixed);
/// For a command that is about to take its default board. Throws InputError if a board is waiting
/// on standard input, and no option reads that.
void refuse_waiting_board(const Arguments& arguments);
/// The boards of the file that is the operand, or the one that the options give.
LevelReader open_levels(const Arguments& arguments, const Context& context);
/// The one board that the options give, for a game that has been read already.
LevelReader open_level(const Arguments& arguments, const Game& game, const Context& context);

/// What a command does whose name is that of a sweep's question.
Status sweep(const Arguments& arguments);

/// Whether an option asks for a table with a row for each puzzle, even if there is just one.
bool asks_for_rows(const Arguments& arguments);

/// The same as `sweep`, except that one puzzle goes to `single`, unless rows are asked for.
Status sweep_unless_single(const Arguments& arguments, const std::optional<std::string>& sizes,
                           const std::function<Status(const Game&, const RunOptions&)>& single);

}  // namespace lightsout::cli

// The readers behind ProblemReader, each in a file of its own. The input must outlive its source.
#pragma once

#include <functional>

#include <lightsout/base/error.hpp>
#include <lightsout/io/problem_reader.hpp>

namespace lightsout::detail {

using ProblemSource = std::function<std::optional<Problem>()>;

ProblemSource csv_source(Input& input, const ReadOptions& options, const Context& context);
ProblemSource pbm_source(Input& input, const ReadOptions& options, const Context& context);
ProblemSource png_source(Input& input, const ReadOptions& options, const Context& context);
ProblemSource flip_source(Input& input, const ReadOptions& options, const Context& context);
ProblemSource button_list_source(Input& input, const ReadOptions& options, const Context& context);
ProblemSource net_source(Input& input, const ReadOptions& options, const Context& context);

/// Whether the text starts as a net of `options.figure` does, and not as a rectangle.
bool starts_as_net(Input& input, const ReadOptions& options);

/// Whether a line is the header of a table with a column of boards.
bool is_table_header(std::string_view line, const ReadOptions& options);

/// Throws `error` again, with `advice` if it suggests an option that only boards have.
[[noreturn]] void rethrow_for_matrix(const InputError& error, std::string_view advice);

/// PBM or PNG, by the first bytes; otherwise BoardFormat::automatic.
BoardFormat image_format(Input& input);

}  // namespace lightsout::detail

// The readers behind ProblemReader, each in a file of its own. The input must outlive its source.
#pragma once

#include <functional>

#include <lightsout/io/problem_reader.hpp>

namespace lightsout::detail {

using ProblemSource = std::function<std::optional<Problem>()>;

ProblemSource csv_source(Input& input, bool keep_unsolvable);
ProblemSource json_source(Input& input, const std::string& lit_symbols);
ProblemSource pbm_source(Input& input, const Context& context);
ProblemSource png_source(Input& input, const Context& context);
ProblemSource flip_source(Input& input);
ProblemSource button_list_source(Input& input);

/// Which field of a CSV header holds boards, if one does.
std::optional<std::size_t> board_column(std::string_view header);

}  // namespace lightsout::detail

// What the lines around a picture's rows look like: comments, titles, rules, sizes and labels.
#pragma once

#include <span>

#include <lightsout/io/detail/cells.hpp>

namespace lightsout::detail {

/// Whether a line reads as words, and not as a row with slips in it.
bool is_prose(std::string_view line, const RowParser& parser);
/// '#' is also a cell, so "##q#" and "# . q" are rows with a slip in them, and no comments.
bool is_picture_comment(std::string_view line, const RowParser& parser);
/// Whether it is the comment that we write above a board.
inline bool is_our_heading(std::string_view line) { return line.starts_with("# board "); }
/// A comment or a title, without its marks or a closing colon.
std::string_view title_of(std::string_view line);
/// As in "#1" or "# 12:". Nobody draws one row with both '#' and '1' for on.
bool is_numbered_heading(std::string_view line);
/// As in "===", "-  -  -" or "+--+".
bool is_rule(std::string_view line);
/// The numbers of a line such as "5", "5 7" or "5x7": none, unless that is all that it has.
std::vector<std::size_t> size_numbers(std::string_view line);
/// Whether the labels rise by one, as in 0 1 2, V1 V2 or A B C.
bool count_up(std::span<const std::string_view> labels);

}  // namespace lightsout::detail

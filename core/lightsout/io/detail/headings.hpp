// What the lines around a picture's rows look like: comments, titles, sizes and labels.
#pragma once

#include <span>

#include <lightsout/io/detail/text_row.hpp>

namespace lightsout::detail {

/// Whether a line reads as words, and not as a row with slips in it. `row` is its parse.
bool is_prose(std::string_view line, const TextRow& row, const TextRowParser& parser);

/// '#' is also a cell, so "##q#" and "# . q" are rows with a slip in them, and no comments.
bool is_picture_comment(std::string_view line, const TextRowParser& parser);

/// A comment or a title, without its marks or a closing colon.
std::string_view title_of(std::string_view line);

/// As in "#1" or "# 12:". Nobody draws one row with both '#' and '1' for on.
bool is_numbered_heading(std::string_view line);

/// Whether a line is one symbol three times or more, as in "---", or a table's rule, as in "+--+".
bool is_rule(std::string_view line);

/// The numbers of a line such as "5", "5 7" or "5x7": none, unless that is all that it has.
std::vector<std::size_t> size_numbers(std::string_view line);

/// The fields of a line, without blanks or quotes around them. Of a long line, the first 2^20.
std::vector<std::string_view> labels_in(std::string_view line);

/// Whether the labels are the same but for a number that rises by one, as in 0 1 2 or V1 V2.
bool count_up(std::span<const std::string_view> labels);

}  // namespace lightsout::detail

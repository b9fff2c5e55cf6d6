#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/records.hpp>
#include <lightsout/io/detail/table_reader.hpp>

namespace lightsout::detail {
namespace {

// Splits a row as RFC 4180 does, and takes the quotes off its fields. Returns false if a quote is
// still open at its end.
bool split_row(std::string_view row, char separator, std::vector<std::string_view>& fields) {
  constexpr std::size_t kMostFields = 1 << 16;
  fields.clear();
  for (std::size_t at = 0; at <= row.size() && fields.size() < kMostFields; ++at) {
    const std::size_t start = at;
    while (at < row.size() && row[at] == ' ') ++at;
    while (at < row.size() && row[at] == '"') {
      at = row.find('"', at + 1);
      if (at++ == std::string_view::npos) return false;
    }
    at = std::min(row.find(separator, at), row.size());
    std::string_view field = trim(row.substr(start, at - start));
    if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
      field = field.substr(1, field.size() - 2);
    fields.push_back(field);
  }
  return true;
}

char separator_of(std::string_view header) {
  const std::size_t at = header.find_first_of(",;\t");
  return at == std::string_view::npos ? ',' : header[at];
}

}  // namespace

bool is_table_header(std::string_view line, const ReadOptions& options) {
  std::vector<std::string_view> names;
  split_row(line, separator_of(line), names);
  // One name alone is a title.
  return names.size() > 1 && !is_comment(trim(line)) && trim(line).find_first_of("[{") != 0 &&
         std::ranges::any_of(
             names, [&](auto name) { return holds_picture(kind_of_field(name, options)); });
}

TableReader::TableReader(Input& input, const ReadOptions& options) : input_(input) {
  std::optional<std::string_view> header;
  while (!header || !is_table_header(*header, options)) {
    header = input.read_line();
    if (!header) input.fail("no header names a column of boards: start, board, grid or solution");
  }
  separator_ = separator_of(*header);
  split_whole_row(*header);
  names_.assign(texts_.begin(), texts_.end());
}

std::optional<std::size_t> TableReader::next_row() {
  std::optional<std::string_view> text = input_.read_line();
  while (text && (is_empty_line(*text) || trim(*text).starts_with("# "))) text = input_.read_line();
  if (!text) return std::nullopt;
  const std::size_t line = input_.line_number();
  split_whole_row(*text);
  while (texts_.size() > names_.size() && texts_.back().empty()) texts_.pop_back();
  if (texts_.size() > names_.size()) {
    fail(line, fmt::format("this row has {} fields, and the header names {}", texts_.size(),
                           names_.size()));
  }
  texts_.resize(names_.size());
  return line;
}

// A quoted field may hold line breaks.
void TableReader::split_whole_row(std::string_view text) {
  if (split_row(text, separator_, texts_)) return;
  const std::size_t line = input_.line_number();
  for (row_ = text; true;) {
    const std::optional<std::string_view> more = input_.read_line();
    if (!more) fail(line, "a quote opens here, and is never closed");
    input_.require_room(4 * (row_.size() + more->size()), "the row");
    row_.append("\n").append(*more);
    if (std::ranges::count(*more, '"') % 2 == 1 && split_row(row_, separator_, texts_)) return;
  }
}

void TableReader::fail(std::size_t line, std::string_view cause) const {
  throw InputError(fmt::format("{}, line {}: {}", input_.name(), line, cause));
}

}  // namespace lightsout::detail

#include "experiments/output/table.hpp"

#include <array>
#include <charconv>

#include <fmt/core.h>

namespace lightsout::cli {
namespace {

std::string csv_field(std::string_view text) {
  if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
  std::string field = "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

}  // namespace

std::string json_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ') {
      result += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      result.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
    }
  }
  return result + '"';
}

Table::Table(Format format, const std::vector<std::string_view>& columns) : format_(format) {
  for (const std::string_view name : columns) {
    const bool first = columns_.empty();
    Column column{first ? "" : " ", 0};
    if (format == Format::csv && !first) column.before = ",";
    if (format == Format::json) column.before = fmt::format("{}\"{}\": ", first ? "{" : ", ", name);
    if (format == Format::text) column.width = std::max<std::size_t>(name.size(), 8);
    columns_.push_back(std::move(column));
  }
  if (format == Format::csv || format == Format::text) {
    Row names = row(header_);
    for (const std::string_view name : columns) names.text(name);
  }
}

void Table::Row::open(std::size_t length) {
  const Column& column = table_.columns_[column_++];
  out_ += column.before;
  if (length < column.width) out_.append(column.width - length, ' ');
}

Table::Row& Table::Row::close() {
  if (column_ == table_.columns_.size()) out_ += table_.format_ == Format::json ? "}\n" : "\n";
  return *this;
}

Table::Row& Table::Row::add(std::string_view encoded) {
  open(encoded.size());
  out_ += encoded;
  return close();
}

void Table::Row::leave_rest_empty() {
  while (column_ < table_.columns_.size()) add(table_.format_ == Format::json ? "null" : "");
}

Table::Row& Table::Row::number(std::uint64_t value) {
  // With room for a separator before the digits, and a line break after them.
  std::array<char, 22> field;
  char* digits = field.data() + 1;
  char* end = std::to_chars(digits, digits + 20, value).ptr;
  // The longest tables are in these formats, where a field can go out in one piece.
  if (table_.format_ == Format::csv || table_.format_ == Format::bfile) {
    const std::string& before = table_.columns_[column_++].before;
    field[0] = before[0];
    if (column_ == table_.columns_.size()) *end++ = '\n';
    out_.append(digits - before.size(), end - digits + before.size());
    return *this;
  }
  const std::string_view written(digits, end - digits);
  // Many JSON readers hold numbers as doubles, and would round a larger one.
  const bool as_text = table_.format_ == Format::json && value > std::uint64_t{1} << 53;
  return as_text ? text(written) : add(written);
}

Table::Row& Table::Row::count(std::string_view value) {
  std::uint64_t small = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), small);
  return error == std::errc() && end == value.data() + value.size() ? number(small) : text(value);
}

Table::Row& Table::Row::text(std::string_view value) {
  if (table_.format_ == Format::json) return add(json_string(value));
  return table_.format_ == Format::csv ? add(csv_field(value)) : add(value);
}

}  // namespace lightsout::cli

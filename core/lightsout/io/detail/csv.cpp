// A table with a level in each row, under a header that names its fields. Our own CSV is one.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/records.hpp>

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

class Table {
 public:
  Table(Input& input, const ReadOptions& options) : input_(input), records_(input, options) {
    std::optional<std::string_view> header;
    while (!header || !is_table_header(*header, options)) {
      header = input.read_line();
      if (!header) input.fail("no header names a column of boards: start, board, grid or solution");
    }
    separator_ = separator_of(*header);
    split_whole_row(*header);
    for (const std::string_view name : texts_) {
      if (to_lower(name) == "solvable") verdict_column_ = columns_.size();
      columns_.emplace_back(name, kind_of_field(name, options));
    }
  }

  std::optional<Problem> operator()() {
    while (boards_.empty()) {
      const std::optional<std::string_view> text = input_.read_line();
      if (!text) return std::nullopt;
      if (!is_empty_line(*text) && !trim(*text).starts_with("# ")) read_row(*text);
    }
    Problem problem = std::move(boards_.front());
    boards_.pop_front();
    return problem;
  }

 private:
  // A quoted field may hold line breaks.
  void split_whole_row(std::string_view text) {
    if (split_row(text, separator_, texts_)) return;
    const std::size_t line = input_.line_number();
    for (row_ = text; true;) {
      const std::optional<std::string_view> more = input_.read_line();
      if (!more) records_.fail(line, "a quote opens here, and is never closed");
      input_.require_room(4 * (row_.size() + more->size()), "the row");
      row_.append("\n").append(*more);
      if (std::ranges::count(*more, '"') % 2 == 1 && split_row(row_, separator_, texts_)) return;
    }
  }

  // Our tables, and others, number their rows under "board".
  void settle_board_column() {
    for (std::size_t i = 0; i < std::min(columns_.size(), texts_.size()); ++i) {
      auto& [name, kind] = columns_[i];
      if (kind != FieldKind::start || to_lower(name) != "board") continue;
      for (std::size_t other = 0; other < std::min(columns_.size(), texts_.size()); ++other) {
        const bool is_picture = other != i && holds_picture(columns_[other].second);
        const bool is_number = texts_[other].size() != texts_[i].size() &&
                               parse_digits(texts_[i]) && texts_[i].size() < 4;
        const bool is_ours = verdict_column_ || to_lower(columns_[other].first) == "start";
        if (is_picture && (is_number || (is_ours && parse_digits(texts_[i]))))
          kind = FieldKind::other;
      }
    }
  }

  void read_row(std::string_view text) {
    const std::size_t line = input_.line_number();
    split_whole_row(text);
    while (!texts_.empty() && texts_.back().empty() && texts_.size() > columns_.size())
      texts_.pop_back();
    if (texts_.size() > columns_.size()) {
      records_.fail(line, fmt::format("this row has {} fields, and the header names {}",
                                      texts_.size(), columns_.size()));
    }
    texts_.resize(columns_.size());
    if (std::exchange(first_row_, false)) settle_board_column();
    fields_.clear();
    bool lacks_start = false;
    for (std::size_t i = 0; i < texts_.size(); ++i) {
      if (!texts_[i].empty()) fields_.push_back({columns_[i].first, columns_[i].second, texts_[i]});
      lacks_start = lacks_start || (texts_[i].empty() && columns_[i].second == FieldKind::start);
    }
    const ReadOptions& options = records_.options();
    const std::size_t first = boards_.size();
    const bool wants_start = options.role == PictureRole::start && options.key.empty();
    if (!(lacks_start && wants_start) && records_.add(fields_, line, boards_)) {
      std::string& name = boards_[first].name;
      for (std::size_t at = 0; (at = name.find("\"\"", at)) != std::string::npos;)
        name.erase(at++, 1);
      return;
    }
    if (!options.keep_unsolvable || !verdict_column_ ||
        to_lower(texts_[*verdict_column_]) != "false")
      records_.fail(line, "this row has no board");
    boards_.push_back({.picture = {}, .unsolvable = true});
  }

  Input& input_;
  RecordReader records_;
  char separator_ = ',';
  std::vector<std::pair<std::string, FieldKind>> columns_;
  std::optional<std::size_t> verdict_column_;
  bool first_row_ = true;
  // A row of several lines; then the current row's texts, and those that are not empty.
  std::string row_;
  std::vector<std::string_view> texts_;
  std::vector<Field> fields_;
  Problems boards_;
};

}  // namespace

bool is_table_header(std::string_view line, const ReadOptions& options) {
  std::vector<std::string_view> names;
  split_row(line, separator_of(line), names);
  // One name alone is a title.
  return names.size() > 1 && !is_comment(trim(line)) && trim(line).find_first_of("[{") != 0 &&
         std::ranges::any_of(
             names, [&](auto name) { return holds_picture(kind_of_field(name, options)); });
}

ProblemSource csv_source(Input& input, const ReadOptions& options, const Context& /*context*/) {
  return Table(input, options);
}

}  // namespace lightsout::detail

// A table with a level in each row, under a header that names its fields. Our own CSV is one.
#include <algorithm>
#include <utility>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/records.hpp>
#include <lightsout/io/detail/table_reader.hpp>

namespace lightsout::detail {
namespace {

class Table {
 public:
  Table(Input& input, const ReadOptions& options)
      : table_(input, options), records_(input, options) {
    for (const std::string& name : table_.names()) {
      if (to_lower(name) == "solvable") verdict_column_ = columns_.size();
      columns_.emplace_back(name, kind_of_field(name, options));
    }
  }

  std::optional<Problem> operator()() {
    while (boards_.empty()) {
      const std::optional<std::size_t> line = table_.next_row();
      if (!line) return std::nullopt;
      read_row(table_.texts(), *line);
    }
    Problem problem = std::move(boards_.front());
    boards_.pop_front();
    return problem;
  }

 private:
  // Our tables, and others, number their rows under "board".
  void settle_board_column(std::span<const std::string_view> texts) {
    for (std::size_t i = 0; i < texts.size(); ++i) {
      auto& [name, kind] = columns_[i];
      if (kind != FieldKind::start || to_lower(name) != "board") continue;
      for (std::size_t other = 0; other < texts.size(); ++other) {
        const bool is_picture = other != i && holds_picture(columns_[other].second);
        const bool is_number =
            texts[other].size() != texts[i].size() && parse_digits(texts[i]) && texts[i].size() < 4;
        const bool is_ours = verdict_column_ || to_lower(columns_[other].first) == "start";
        if (is_picture && (is_number || (is_ours && parse_digits(texts[i]))))
          kind = FieldKind::other;
      }
    }
  }

  void read_row(std::span<const std::string_view> texts, std::size_t line) {
    if (std::exchange(first_row_, false)) settle_board_column(texts);
    fields_.clear();
    bool lacks_start = false;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (!texts[i].empty()) fields_.push_back({columns_[i].first, columns_[i].second, texts[i]});
      lacks_start = lacks_start || (texts[i].empty() && columns_[i].second == FieldKind::start);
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
        to_lower(texts[*verdict_column_]) != "false")
      records_.fail(line, "this row has no board");
    boards_.push_back({.picture = {}, .unsolvable = true});
  }

  TableReader table_;
  RecordReader records_;
  std::vector<std::pair<std::string, FieldKind>> columns_;
  std::optional<std::size_t> verdict_column_;
  bool first_row_ = true;
  // The current row's fields that are not empty.
  std::vector<Field> fields_;
  Problems boards_;
};

}  // namespace

ProblemSource csv_source(Input& input, const ReadOptions& options, const Context& /*context*/) {
  return Table(input, options);
}

}  // namespace lightsout::detail

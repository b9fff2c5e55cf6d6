#include <algorithm>
#include <array>

#include <lightsout/questions/detail/big_counts.hpp>
#include <lightsout/runs/detail/sweeps/last_step.hpp>
#include <lightsout/runs/detail/sweeps/row_writer.hpp>

namespace lightsout::runs {
namespace {

std::vector<std::string_view> all_columns(const SweepSetting& setting,
                                          const std::vector<SizeRange>& sizes,
                                          const Columns& columns) {
  std::vector<std::string_view> names = {"rows", "cols"};
  if (sizes.empty()) names = {"graph", "vertices"};
  if (setting.source.spec().shape) names = {"side"};
  if (has_solids(sizes)) names.emplace_back("layers");
  if (has_formula(sizes)) names.insert(names.begin(), "n");
  names.insert(names.end(), columns.names.begin(), columns.names.end());
  if (setting.echo) names.emplace_back("graph6");
  return names;
}

}  // namespace

RowWriter::RowWriter(const SweepSetting& setting, const std::vector<SizeRange>& sizes,
                     const Columns& columns)
    : form_(!setting.rows.tally.empty()        ? Form::tally
            : setting.rows.offset              ? Form::terms
            : setting.format == Format::bfile  ? Form::bfile
            : setting.format == Format::graph6 ? Form::graph6
                                               : Form::table),
      by_size_(!sizes.empty()),
      by_side_(setting.source.spec().shape.has_value()),
      solids_(has_solids(sizes)),
      formula_(has_formula(sizes)),
      echo_(setting.echo),
      columns_(all_columns(setting, sizes, columns)),
      filter_(setting.rows.where, columns_),
      is_simple_(columns.names.size() == 1 && !setting.wants_rows()),
      written_columns_(columns_) {
  validate(setting, columns);
  const RowOptions& asked = setting.rows;
  for (const std::string& name : asked.tally)
    chosen_.push_back(column_named(columns_, name, "tally"));
  if (setting.format == Format::bfile) {
    chosen_ = {asked.column.empty() ? columns_.size() - columns.names.size() + columns.for_bfile
                                    : column_named(columns_, asked.column, "column")};
    if (by_size_ && !asked.offset) index_.emplace(sizes);
  }
  if (!chosen_.empty()) written_columns_.clear();
  for (const std::size_t column : chosen_) written_columns_.push_back(columns_[column]);
  if (form_ == Form::tally) written_columns_.emplace_back("count");
  if (setting.format == Format::bfile) written_columns_.insert(written_columns_.begin(), "n");
  if (setting.format) table_.emplace(*setting.format, written_columns_);
}

void RowWriter::validate(const SweepSetting& setting, const Columns& columns) const {
  const bool is_bfile = setting.format == Format::bfile;
  const bool is_graph6 = setting.format == Format::graph6;
  if (echo_ && is_bfile) throw InputError("--echo does not fit the two columns of a b-file");
  if (!is_bfile && (setting.rows.offset || !setting.rows.column.empty()))
    throw InputError("--offset and --column are for b-files, with --format bfile");
  if (form_ == Form::tally && (is_bfile || is_graph6))
    throw InputError("--tally is written as csv, json or text");
  if (is_graph6 && !setting.source.spec().graph) throw InputError("--format graph6 needs --graph");
  if (columns.repeats && form_ == Form::bfile)
    throw InputError("this table has several rows for each puzzle, so its b-file needs --offset");
  if (columns.repeats && is_graph6)
    throw InputError("this table has several rows for each graph; --echo adds its graph6 to each");
}

bool RowWriter::can_show(Status status) const {
  return form_ == Form::table || status <= Status::answer_is_no;
}

std::size_t RowWriter::name_item(const ItemName& item, Numbers& numbers) const {
  std::size_t count = 0;
  if (formula_) numbers[count++] = item.term;
  numbers[count++] = by_size_ ? item.shape.rows : item.number;
  if (!by_side_) numbers[count++] = item.shape.cols;
  if (solids_) numbers[count++] = item.shape.layers;
  return count;
}

std::uint64_t RowWriter::bfile_index(const ItemName& item) const {
  return index_ ? index_->of(item.shape, item.term) : item.number;
}

void RowWriter::add(Rows& rows, const ItemName& item, std::span<const Value> values) const {
  const auto* number = is_simple_ ? std::get_if<std::uint64_t>(values.data()) : nullptr;
  number != nullptr ? add(rows, item, *number) : add_any(rows, item, values);
}

void RowWriter::add(Rows& rows, const ItemName& item, std::uint64_t value) const {
  if (!is_simple_ || item.long_size != nullptr)
    return add_any(rows, item, std::array{Value(value)});
  if (form_ == Form::bfile)
    return table_->append_numbers(rows, std::array{bfile_index(item), value});
  Numbers numbers;
  const std::size_t count = name_item(item, numbers);
  numbers[count] = value;
  if (table_) return table_->append_numbers(rows, std::span(numbers).first(count + 1));
  for (std::size_t i = 0; i <= count; ++i) rows.values.emplace_back(numbers[i]);
}

void RowWriter::add_gap(Rows& rows) const {
  if (form_ == Form::terms || form_ == Form::bfile) rows.text += kMissingTerm;
  if (form_ == Form::tally && table_)
    append_tally_key(rows.text, ValueList(columns_.size(), std::string(kUnknownValue)), chosen_);
}

void RowWriter::add_any(Rows& rows, const ItemName& item, std::span<const Value> values) const {
  Numbers numbers;
  ValueList row;
  row.reserve(columns_.size());
  row.insert(row.end(), numbers.begin(), numbers.begin() + name_item(item, numbers));
  for (std::size_t i = 0; item.long_size != nullptr && i < 2; ++i)
    row[row.size() - 2 + i] = Count{item.long_size->sides[i]};
  row.insert(row.end(), values.begin(), values.end());
  row.resize(columns_.size());
  if (echo_) row.back() = std::string(item.text);
  if (!filter_.keeps(row)) return;
  if (form_ == Form::tally) return append_tally_key(rows.text, row, chosen_);
  if (form_ == Form::graph6) return rows.text.append(item.text).push_back('\n');
  if (form_ != Form::table) return add_to_bfile(rows, item, row[chosen_[0]]);
  if (table_) return table_->append(rows, row);
  std::ranges::move(row, std::back_inserter(rows.values));
}

void RowWriter::add_to_bfile(Rows& rows, const ItemName& item, const Value& value) const {
  if (value.index() == 0) return add_gap(rows);
  if (std::holds_alternative<std::string>(value))
    throw InputError("--column: a b-file holds numbers, and " + std::string(columns_[chosen_[0]]) +
                     " is a text");
  const auto* count = std::get_if<Count>(&value);
  const auto* truth = std::get_if<bool>(&value);
  const std::string digits = count != nullptr   ? detail::in_full(*count)
                             : truth != nullptr ? *truth ? "1" : "0"
                                                : std::to_string(std::get<std::uint64_t>(value));
  if (form_ == Form::bfile) rows.text.append(std::to_string(bfile_index(item))) += ' ';
  rows.text.append(digits) += '\n';
}

}  // namespace lightsout::runs

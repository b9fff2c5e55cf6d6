#include <algorithm>
#include <array>

#include <lightsout/runs/detail/sweeps/row_writer.hpp>

namespace lightsout::runs {
namespace {

// The side that tells the sizes apart, which must be the same one throughout.
std::uint64_t Shape::*bfile_index(const std::vector<SizeRange>& sizes) {
  const auto all = [&](auto holds) { return std::all_of(sizes.begin(), sizes.end(), holds); };
  if (all([](const SizeRange& range) {
        const Shape shape = range.at(0);
        return range.sides == 1 || (range.count() == 1 && shape.rows == shape.cols &&
                                    shape.layers == (range.sides == 3 ? shape.rows : 1));
      })) {
    return &Shape::rows;
  }
  const Shape first = sizes.front().at(0);
  for (const auto side : {&Shape::cols, &Shape::rows, &Shape::layers}) {
    const auto differs_only_there = [&](Shape shape) {
      shape.*side = first.*side;
      return shape == first;
    };
    if (all([&](const SizeRange& range) {
          return differs_only_there(range.at(0)) && differs_only_there(range.at(range.count() - 1));
        })) {
      return side;
    }
  }
  throw InputError("--format: a b-file needs one index: squares, or one side as in 5x1..100");
}

}  // namespace

RowWriter::RowWriter(std::optional<Format> format, const std::vector<SizeRange>& sizes,
                     const Columns& columns, bool echo)
    : is_bfile_(format == Format::bfile),
      by_size_(!sizes.empty()),
      solids_(std::ranges::any_of(sizes, [](const SizeRange& range) { return range.sides == 3; })),
      echo_(echo),
      index_(is_bfile_ && by_size_ ? bfile_index(sizes) : nullptr),
      bfile_column_(columns.for_bfile) {
  if (echo && is_bfile_) throw InputError("--echo does not fit the two columns of a b-file");
  columns_ = {by_size_ ? "rows" : "graph", by_size_ ? "cols" : "vertices"};
  if (solids_) columns_.emplace_back("layers");
  columns_.insert(columns_.end(), columns.names.begin(), columns.names.end());
  if (echo) columns_.emplace_back("graph6");
  if (is_bfile_) columns_ = {"n", columns.names[bfile_column_]};
  if (format) table_.emplace(*format, columns_);
}

std::size_t RowWriter::name_item(const ItemName& item, std::span<std::uint64_t> numbers) const {
  numbers[0] = !by_size_ ? item.number : is_bfile_ ? item.shape.*index_ : item.shape.rows;
  numbers[1] = item.shape.cols;
  numbers[2] = item.shape.layers;
  return is_bfile_ ? 1 : solids_ ? 3 : 2;
}

void RowWriter::add(Rows& rows, const ItemName& item, std::span<const Value> values) const {
  if (is_bfile_) values = values.subspan(bfile_column_, 1);
  if (values.size() == 1 && std::holds_alternative<std::uint64_t>(values[0]) &&
      columns_.size() <= (solids_ ? 4 : 3))
    return add(rows, item, std::get<std::uint64_t>(values[0]));
  add_any(rows, item, values);
}

void RowWriter::add(Rows& rows, const ItemName& item, std::uint64_t value) const {
  if (echo_) return add_any(rows, item, std::array{Value(value)});
  std::array<std::uint64_t, 4> numbers;
  const std::size_t count = name_item(item, numbers);
  numbers[count] = value;
  if (table_) return table_->append_numbers(rows, std::span(numbers).first(count + 1));
  for (std::size_t i = 0; i <= count; ++i) rows.values.emplace_back(numbers[i]);
}

void RowWriter::add_any(Rows& rows, const ItemName& item, std::span<const Value> values) const {
  std::array<std::uint64_t, 3> numbers;
  ValueList row;
  row.reserve(columns_.size());
  row.insert(row.end(), numbers.begin(), numbers.begin() + name_item(item, numbers));
  row.insert(row.end(), values.begin(), values.end());
  if (echo_) row.resize(columns_.size()), row.back() = std::string(item.text);
  if (table_) return table_->append(rows, row);
  row.resize(columns_.size());
  std::ranges::move(row, std::back_inserter(rows.values));
}

}  // namespace lightsout::runs

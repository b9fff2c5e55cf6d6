#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/graph_formats.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/matrix_market.hpp>

namespace lightsout {
namespace detail {
namespace {

class MatrixMarket {
 public:
  MatrixMarket(Input& input, const Context& context) : input_(input), lines_(input) {
    input.limit_memory(context.memory);
    std::string banner;
    while (!is_matrix_market_banner(banner)) {
      const auto line = input.read_line();
      if (!line) input.fail("the line '%%MatrixMarket matrix ...' is missing");
      banner = to_lower(trim(*line));
    }
    const std::vector<std::string_view> words = fields_of(banner, 6);
    const auto is_one_of = [&](std::size_t at, std::initializer_list<std::string_view> known) {
      return words.size() == 5 && std::ranges::count(known, words[at]) > 0;
    };
    if (!is_one_of(1, {"matrix"}) || !is_one_of(2, {"coordinate", "array"}) ||
        !is_one_of(3, {"pattern", "integer", "unsigned-integer", "real", "double", "complex"}) ||
        !is_one_of(4, {"general", "symmetric", "skew-symmetric", "hermitian"})) {
      input.fail("the first line has the form '%%MatrixMarket matrix coordinate integer general'");
    }
    listed_ = words[2] == "coordinate";
    values_ = words[3] == "complex" ? 2 : words[3] != "pattern" || !listed_ ? 1 : 0;
    symmetric_ = words[4] != "general";
    skipped_ = words[4] == "skew-symmetric" ? 1 : 0;
    const std::vector<std::string_view> size = next_fields(listed_ ? 3 : 2, "its size");
    rows = lines_.number(size[0], "a number of rows");
    cols = lines_.number(size[1], "a number of columns");
    require_vertices(input, std::max(rows, cols), context);
    if (symmetric_ && rows != cols) input.fail("a symmetric matrix is square");
    entries_ = symmetric_ ? rows * (rows + 1) / 2 - skipped_ * rows : rows * cols;
    if (listed_) entries_ = lines_.number(size[2], "a number of entries");
  }

  // Calls `visit(row, col, value)` for each entry that is not zero, and for its mirror image. The
  // value is its magnitude, if that is whole.
  template <class Visit>
  void for_each_entry(Visit visit) {
    for (std::uint64_t entry = 0, row = skipped_, col = 0; entry < entries_; ++entry) {
      const std::vector<std::string_view> fields =
          next_fields((listed_ ? 2 : 0) + values_, "an entry");
      if (listed_) row = index(fields[0], rows), col = index(fields[1], cols);
      value_text_ = fields[fields.size() - std::max<std::size_t>(values_, 1)];
      std::optional<std::uint64_t> value = values_ == 0 ? 1 : number(value_text_).whole;
      if (values_ == 2 && !number(fields.back()).is_zero()) value = {}, value_text_ = fields.back();
      is_real_ = values_ != 2 || number(fields.back()).is_zero();
      is_mirrored_ = false;
      if (value != 0) visit(row, col, value);
      is_mirrored_ = true;
      if (value != 0 && symmetric_ && row != col) visit(col, row, value);
      if (symmetric_ && row != col) (row < col ? has_upper_ : has_lower_) = true;
      if (++row == rows) row = symmetric_ ? col + 1 + skipped_ : 0, ++col;
    }
    if (const auto line = lines_.next(""))
      lines_.fail(*line, fmt::format("the header promises only {} entries", entries_));
  }

  // To be called for each entry that is kept. Zeros take no memory.
  void require_room_for_entry() {
    input_.require_room(kBytesPerVertex * std::max(rows, cols) + kBytesPerEdge * ++kept_,
                        "the matrix");
  }

  [[noreturn]] void refuse_value() const {
    lines_.fail(value_text_, quoted(value_text_) + " is not a whole number below 2^64");
  }

  // Gives `use` the text of the entry that is being visited, and whether its sign is to be changed.
  template <class Use>
  void use_value(Use use) const {
    if (!is_real_) refuse_value();
    try {
      use(values_ == 0 ? "1" : value_text_, is_mirrored_ && skipped_ == 1);
    } catch (const InputError& error) {
      lines_.fail(value_text_, error.what());
    }
  }

  // Whether an entry that stands twice is one entry. Otherwise values add up, as SciPy has it.
  bool repeats_count_once() const { return values_ == 0 || (has_upper_ && has_lower_); }

  std::uint64_t rows = 0;
  std::uint64_t cols = 0;

 private:
  std::vector<std::string_view> next_fields(std::size_t count, std::string_view what) {
    const auto line = lines_.next("");
    if (!line) input_.fail(fmt::format("the file ends where it needs {}", what));
    std::vector<std::string_view> fields = fields_of(*line, count + 1);
    if (fields.size() != count) lines_.fail(*line, fmt::format("{} takes {} numbers", what, count));
    return fields;
  }

  std::uint64_t index(std::string_view field, std::uint64_t count) const {
    const std::uint64_t at = lines_.number(field, "an index") - 1;
    if (at >= count) lines_.fail(field, fmt::format("this index goes from 1 to {}", count));
    return at;
  }

  Decimal number(std::string_view field) const {
    const std::optional<Decimal> value = parse_decimal(field);
    if (!value) lines_.fail(field, quoted(field) + " is not a number");
    return *value;
  }

  Input& input_;
  DataLines lines_;
  bool listed_;
  std::size_t values_;
  bool symmetric_;
  // 1 where an array leaves the diagonal out.
  std::uint64_t skipped_;
  bool has_upper_ = false;
  bool has_lower_ = false;
  std::string_view value_text_;
  bool is_real_ = true;
  bool is_mirrored_ = false;
  std::uint64_t entries_;
  std::uint64_t kept_ = 0;
};

}  // namespace

bool is_matrix_market_banner(std::string_view line) {
  return (consume(line, "%%") || consume(line, "%")) &&
         to_lower(line.substr(0, 12)) == "matrixmarket";
}

LabelledGraph read_matrix_market_graph(Input& input, const Context& context) {
  MatrixMarket file(input, context);
  if (file.rows != file.cols) input.fail("a graph's matrix is square; give this one as --matrix");
  std::vector<Graph::Edge> edges;
  file.for_each_entry([&](std::uint64_t row, std::uint64_t col, auto /*value*/) {
    file.require_room_for_entry();
    edges.emplace_back(row, col);
  });
  return numbered_from(1, file.rows, std::move(edges));
}

MatrixMarketSummary read_matrix_market_entries(
    Input& input, const Context& context,
    const std::function<void(std::size_t, std::size_t, std::string_view, bool)>& visit) {
  MatrixMarket file(input, context);
  file.for_each_entry([&](std::uint64_t row, std::uint64_t col, auto /*value*/) {
    // An entry with its value takes what two edges do.
    file.require_room_for_entry(), file.require_room_for_entry();
    file.use_value([&](std::string_view text, bool negated) { visit(row, col, text, negated); });
  });
  return {file.rows, file.cols, file.repeats_count_once()};
}

}  // namespace detail

Puzzle read_matrix_market(Input input, const Context& context) {
  detail::MatrixMarket file(input, context);
  std::vector<std::vector<std::size_t>> buttons(file.cols);
  file.for_each_entry(
      [&](std::uint64_t row, std::uint64_t col, std::optional<std::uint64_t> value) {
        if (!value) file.refuse_value();
        if (*value % 2 == 0) return;
        file.require_room_for_entry();
        buttons[col].push_back(row);
      });
  for (std::size_t col = 0; col < buttons.size() && file.repeats_count_once(); ++col) {
    std::vector<std::size_t>& lights = buttons[col];
    std::ranges::sort(lights);
    lights.erase(std::unique(lights.begin(), lights.end()), lights.end());
  }
  return {file.rows, buttons};
}

}  // namespace lightsout

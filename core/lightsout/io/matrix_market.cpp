#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/edge_lists.hpp>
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
    while (!banner.starts_with("%%matrixmarket")) {
      const auto line = input.read_line();
      if (!line) input.fail("the line '%%MatrixMarket matrix ...' is missing");
      banner = to_lower(trim(*line));
    }
    const std::vector<std::string_view> words = fields_of(banner, 6);
    if (words.size() != 5 || words[1] != "matrix" ||
        (words[2] != "coordinate" && words[2] != "array") ||
        (words[3] != "pattern" && words[3] != "integer" && words[3] != "real") ||
        (words[4] != "general" && words[4] != "symmetric")) {
      input.fail(
          "only a coordinate or array matrix is read: pattern, integer or real; general or "
          "symmetric");
    }
    listed_ = words[2] == "coordinate";
    valued_ = words[3] != "pattern" || !listed_;
    symmetric_ = words[4] == "symmetric";
    const std::vector<std::string_view> size = next_fields(listed_ ? 3 : 2, "its size");
    rows = lines_.number(size[0], "a number of rows");
    cols = lines_.number(size[1], "a number of columns");
    require_vertices(input, std::max(rows, cols), context);
    if (symmetric_ && rows != cols) input.fail("a symmetric matrix is square");
    entries_ = symmetric_ ? rows * (rows + 1) / 2 : rows * cols;
    if (listed_) entries_ = lines_.number(size[2], "a number of entries");
  }

  // Calls `visit(row, col, value, text)` for each entry, and for its mirror image.
  template <class Visit>
  void for_each_entry(Visit visit) {
    for (std::uint64_t entry = 0, row = 0, col = 0; entry < entries_; ++entry) {
      const std::vector<std::string_view> fields =
          next_fields((listed_ ? 2 : 0) + (valued_ ? 1 : 0), "an entry");
      if (listed_) row = index(fields[0], rows), col = index(fields[1], cols);
      const double value = valued_ ? real(fields.back()) : 1;
      visit(row, col, value, fields.back());
      if (symmetric_ && row != col) visit(col, row, value, fields.back());
      if (++row == rows) row = symmetric_ ? col + 1 : 0, ++col;
    }
    if (const auto line = lines_.next(""))
      lines_.fail(*line, fmt::format("the header promises only {} entries", entries_));
  }

  // To be called for each entry that is kept. Zeros take no memory.
  void require_room_for_entry() {
    input_.require_room(kBytesPerVertex * std::max(rows, cols) + kBytesPerEdge * ++kept_,
                        "the matrix");
  }

  const DataLines& lines() const { return lines_; }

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

  double real(std::string_view field) const {
    double value = 0;
    consume(field, "+");
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
    if (error != std::errc() || end != field.data() + field.size())
      lines_.fail(field, quoted(field) + " is not a number");
    return value;
  }

  Input& input_;
  DataLines lines_;
  bool listed_;
  bool valued_;
  bool symmetric_;
  std::uint64_t entries_;
  std::uint64_t kept_ = 0;
};

}  // namespace

NumberedEdges read_matrix_market_graph(Input& input, const Context& context) {
  MatrixMarket file(input, context);
  if (file.rows != file.cols) input.fail("a graph's matrix is square; give this one as --matrix");
  std::vector<Graph::Edge> edges;
  file.for_each_entry(
      [&](std::uint64_t row, std::uint64_t col, double value, std::string_view /*text*/) {
        if (value == 0) return;
        file.require_room_for_entry();
        edges.emplace_back(row, col);
      });
  return numbered_from_one(file.rows, std::move(edges));
}

}  // namespace detail

Puzzle read_matrix_market(Input input, const Context& context) {
  detail::MatrixMarket file(input, context);
  std::vector<std::vector<std::size_t>> buttons(file.cols);
  file.for_each_entry(
      [&](std::uint64_t row, std::uint64_t col, double value, std::string_view text) {
        if (!(std::abs(value) < 0x1p53) || value != std::floor(value)) {
          file.lines().fail(text, detail::quoted(text) + " is not a whole number below 2^53");
        }
        if (std::fmod(value, 2) == 0) return;
        file.require_room_for_entry();
        buttons[col].push_back(row);
      });
  return {file.rows, buttons};
}

}  // namespace lightsout

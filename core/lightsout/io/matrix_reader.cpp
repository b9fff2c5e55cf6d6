#include <algorithm>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/matrix_reader.hpp>

namespace lightsout {
namespace detail {
namespace {

class MatrixMarket {
 public:
  MatrixMarket(Input& input, const Context& context) : input_(input), lines_(input) {
    std::string banner;
    while (!is_matrix_market_banner(banner)) {
      const auto line = input.read_line();
      if (!line) input.fail("the line '%%MatrixMarket matrix ...' is missing");
      banner = to_lower(trim(*line));
    }
    const std::vector<std::string_view> words = words_of(banner, 6);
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
    symmetric = words[4] != "general";
    skipped_ = words[4] == "skew-symmetric" ? 1 : 0;
    const std::vector<std::string_view> size = next_fields(listed_ ? 3 : 2, "its size");
    rows = lines_.number(size[0], "a number of rows");
    cols = lines_.number(size[1], "a number of columns");
    require_vertices(input, std::max(rows, cols), context);
    if (symmetric && rows != cols) input.fail("a symmetric matrix is square");
    entries_ = symmetric ? rows * (rows + 1) / 2 - skipped_ * rows : rows * cols;
    if (listed_) entries_ = lines_.number(size[2], "a number of entries");
  }

  // Calls `visit(row, col, value)` for each entry that is not zero, and for its mirror image. With
  // no modulus the entries are weights, and each value is 1.
  template <class Visit>
  void for_each_entry(std::optional<Residue> modulus, Visit visit) {
    for (std::uint64_t entry = 0, kept = 0, row = skipped_, col = 0; entry < entries_; ++entry) {
      const std::vector<std::string_view> fields =
          next_fields((listed_ ? 2 : 0) + values_, "an entry");
      if (listed_) row = index(fields[0], rows), col = index(fields[1], cols);
      const std::int64_t value = value_of(std::span(fields).last(values_), modulus);
      const bool is_mirrored = symmetric && row != col;
      if (value != 0) visit(row, col, value), ++kept;
      if (value != 0 && is_mirrored) visit(col, row, skipped_ == 1 ? -value : value), ++kept;
      // An entry with its value takes what two edges do.
      input_.require_room(kBytesPerVertex * std::max(rows, cols) +
                              kBytesPerEdge * kept * (modulus.value_or(2) == 2 ? 1 : 2),
                          "the matrix");
      if (is_mirrored) (row < col ? has_upper_ : has_lower_) = true;
      if (++row == rows) row = symmetric ? col + 1 + skipped_ : 0, ++col;
    }
    if (const auto line = lines_.next())
      lines_.fail(*line, fmt::format("the header promises only {} entries", entries_));
  }

  // Whether an entry that stands twice is one entry. Otherwise values add up, as SciPy has it.
  bool repeats_count_once() const { return values_ == 0 || (has_upper_ && has_lower_); }

  std::uint64_t rows = 0;
  std::uint64_t cols = 0;
  bool symmetric = false;

 private:
  std::vector<std::string_view> next_fields(std::size_t count, std::string_view what) {
    const auto line = lines_.next();
    if (!line) input_.fail(fmt::format("the file ends where it needs {}", what));
    std::vector<std::string_view> fields = words_of(*line, count + 1);
    if (fields.size() != count) lines_.fail(*line, fmt::format("{} takes {} numbers", what, count));
    return fields;
  }

  std::uint64_t index(std::string_view field, std::uint64_t count) const {
    const std::uint64_t at = lines_.number(field, "an index") - 1;
    if (at >= count) lines_.fail(field, fmt::format("this index goes from 1 to {}", count));
    return at;
  }

  // From the real part and any imaginary one.
  std::int64_t value_of(std::span<const std::string_view> parts,
                        std::optional<Residue> modulus) const {
    std::int64_t value = parts.empty() ? 1 : 0;
    for (const std::string_view& part : parts) {
      if (!parse_decimal(part)) lines_.fail(part, in_quotes(part) + " is not a number");
      const std::optional<std::int64_t> whole = parse_entry(part, modulus.value_or(0));
      if (modulus && (!whole || (*whole != 0 && &part != parts.data())))
        lines_.fail(part, in_quotes(part) + " is not a whole number below 2^63");
      if (whole != 0) value = modulus ? *whole : 1;
    }
    return modulus == 2 ? value & 1 : value;
  }

  Input& input_;
  DataLines lines_;
  bool listed_;
  std::size_t values_;

  // 1 where an array leaves the diagonal out.
  std::uint64_t skipped_;
  bool has_upper_ = false;
  bool has_lower_ = false;
  std::uint64_t entries_;
};

// Where an entry that stands twice is one entry.
template <class Item, class Place>
void drop_repeats(std::vector<Item>& items, Place place) {
  const auto is_before = [&](const Item& a, const Item& b) { return place(a) < place(b); };
  const auto is_same = [&](const Item& a, const Item& b) { return place(a) == place(b); };
  std::stable_sort(items.begin(), items.end(), is_before);
  items.erase(std::unique(items.begin(), items.end(), is_same), items.end());
}

std::variant<Puzzle, IntegerMatrix> read_matrix_market(Input& input, Residue modulus,
                                                       const Context& context) {
  MatrixMarket file(input, context);
  IntegerMatrix matrix{file.rows, file.cols};
  std::vector<std::vector<std::size_t>> buttons(modulus == 2 ? file.cols : 0);
  file.for_each_entry(modulus, [&](std::size_t row, std::size_t col, std::int64_t value) {
    modulus == 2 ? buttons[col].push_back(row) : matrix.entries.push_back({row, col, value});
  });
  if (file.repeats_count_once()) {
    for (std::vector<std::size_t>& lights : buttons) drop_repeats(lights, std::identity());
    drop_repeats(matrix.entries, [](const auto& entry) { return std::pair(entry.col, entry.row); });
  }
  if (modulus == 2) return Puzzle(matrix.rows, buttons);
  return matrix;
}

// David MacKay's alist: the columns and rows; the greatest weight of each; each one's weight; then
// the ones of each column and of each row, from 1, with zeros as padding.
Puzzle read_alist(Input& input, const Context& context) {
  DataLines lines(input);
  std::string_view rest;
  const auto next = [&]() -> std::optional<std::uint64_t> {
    std::string_view field;
    while ((field = take_word(rest)).empty()) {
      const std::optional<std::string_view> line = lines.next();
      if (!line) return std::nullopt;
      rest = *line;
    }
    return lines.number(field, "a whole number");
  };
  const auto take = [&](std::uint64_t least, std::uint64_t most) {
    std::optional<std::uint64_t> number = next();
    while (number == 0 && least > 0) number = next();
    if (!number) input.fail("the alist file is cut short");
    if (*number > most)
      input.fail(fmt::format("{} is past {}, the most for its place", *number, most));
    return *number;
  };
  const std::uint64_t cols = take(0, UINT64_MAX);
  const std::uint64_t rows = take(0, UINT64_MAX);
  require_vertices(input, std::max(rows, cols), context);
  const std::uint64_t in_col = take(0, rows);
  const std::uint64_t in_row = take(0, cols);
  std::vector<std::uint64_t> weights;
  for (std::uint64_t i = 0; i < cols + rows; ++i)
    weights.push_back(take(0, i < cols ? in_col : in_row));

  std::vector<std::vector<std::size_t>> by_col(cols);
  std::vector<std::vector<std::size_t>> from_rows(cols);
  for (std::uint64_t i = 0, ones = 0; i < cols + rows; ++i) {
    for (std::uint64_t one = 0; one < weights[i]; ++one) {
      input.require_room(kBytesPerVertex * cols + kBytesPerEdge * ++ones, "the matrix");
      if (i < cols) by_col[i].push_back(take(1, rows) - 1);
      if (i >= cols) from_rows[take(1, cols) - 1].push_back(i - cols);
    }
  }
  while (const std::optional<std::uint64_t> number = next()) {
    if (*number != 0) input.fail("the alist file goes on after its last row");
  }
  for (std::size_t col = 0; col < cols; ++col) {
    std::ranges::sort(by_col[col]);
    if (by_col[col] != from_rows[col] ||
        std::ranges::adjacent_find(by_col[col]) != by_col[col].end())
      input.fail(fmt::format("the rows' lists disagree with that of column {}", col + 1));
  }
  return {rows, by_col};
}

// Any picture, in which a cell may be any integer.
std::variant<BitMatrix, IntegerMatrix> read_entries(Input& input, const GridOptions& options,
                                                    bool may_have_holes, const Context& context) {
  IntegerMatrix matrix;
  Problem problem = read_only_problem(input, options, context, &matrix.entries);
  if (problem.puzzle)
    input.fail("this is a whole puzzle with its board; give it to solve as a file of boards");
  if (problem.picture.mask && !may_have_holes)
    fail_at(input, problem.picture.line, 0, "a matrix has no holes");
  const Board& cells = problem.picture.cells;
  if (options.modulus == 2) {
    BitMatrix bits = std::move(problem.picture.cells).bits();
    for (const auto& [row, col, value] : matrix.entries) bits.set(row, col, (value & 1) != 0);
    return bits;
  }
  matrix.rows = cells.rows();
  matrix.cols = cells.cols();
  input.require_room(3 * sizeof(IntegerMatrix::Entry) * (cells.count() + matrix.entries.size()),
                     "the matrix");
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    for (std::size_t col = 0; col < matrix.cols; ++col) {
      if (const Residue value = cells.get(row, col); value != 0)
        matrix.entries.push_back({row, col, value});
    }
  }
  return matrix;
}

}  // namespace

bool is_matrix_market_banner(std::string_view line) {
  return (consume(line, "%%") || consume(line, "%")) &&
         to_lower(line.substr(0, 12)) == "matrixmarket";
}

bool is_alist(const std::vector<std::string_view>& lines) {
  if (lines.size() < 3) return false;
  const std::vector<std::string_view> sides = words_of(lines[0], 3);
  const std::vector<std::string_view> greatest = words_of(lines[1], 3);
  if (sides.size() != 2 || greatest.size() != 2) return false;
  bool is_all_pairs = true;
  for (std::size_t side = 0; side < 2 && side + 2 < lines.size(); ++side) {
    std::uint64_t count = 0;
    std::uint64_t most = 0;
    for (std::string_view rest = lines[side + 2], field; !(field = take_word(rest)).empty();
         ++count)
      most = std::max(most, parse_digits(field).value_or(UINT64_MAX));
    // The last line ahead may have been cut short.
    const bool is_cut = side + 3 == lines.size() && count > 1000;
    if (!is_cut && (parse_digits(sides[side]) != count || parse_digits(greatest[side]) != most))
      return false;
    is_all_pairs = is_all_pairs && count <= 2;
  }
  // Two columns of numbers may start as a file of two buttons does.
  const auto is_pair = [](std::string_view line) { return words_of(line, 3).size() == 2; };
  return !is_all_pairs || (lines.size() >= 6 && !std::ranges::all_of(lines, is_pair));
}

LabelledGraph read_matrix_market_graph(Input& input, const Context& context) {
  MatrixMarket file(input, context);
  if (file.rows != file.cols)
    input.fail(worded("a graph's matrix is square; give this one as `matrix`"));
  std::vector<Graph::Edge> edges;
  file.for_each_entry(
      {}, [&](std::size_t row, std::size_t col, auto /*weight*/) { edges.emplace_back(row, col); });
  if (!file.symmetric) require_undirected(edges, input);
  return numbered_from(1, file.rows, std::move(edges));
}

}  // namespace detail

std::variant<Puzzle, IntegerMatrix> read_matrix(Input input, std::optional<Residue> modulus,
                                                const Context& context) {
  input.limit_memory(context.memory);
  const bool is_text = detail::image_format(input) == BoardFormat::automatic;
  std::vector<std::string_view> lines;
  if (is_text) lines = detail::lines_ahead(input, 6);
  if (std::ranges::any_of(lines, detail::is_matrix_market_banner))
    return detail::read_matrix_market(input, modulus.value_or(0), context);
  std::erase_if(lines, detail::is_comment);
  // A title may stand first.
  if (detail::is_alist(lines) || (!lines.empty() && detail::is_letter(lines[0][0]) &&
                                  detail::is_alist({lines.begin() + 1, lines.end()}))) {
    Puzzle puzzle = detail::read_alist(input, context);
    if (modulus == 2) return puzzle;
    IntegerMatrix matrix{puzzle.lights(), puzzle.buttons()};
    puzzle.for_each_button([&](std::size_t button, std::span<const std::size_t> lights) {
      for (const std::size_t light : lights) matrix.entries.push_back({light, button, 1});
    });
    return matrix;
  }
  auto matrix = detail::read_entries(
      input, {{.modulus = modulus.value_or(0)}, detail::CellKind::entry}, false, context);
  if (modulus == 2) return Puzzle(std::get<BitMatrix>(std::move(matrix)));
  return std::get<IntegerMatrix>(std::move(matrix));
}

std::variant<BitMatrix, IntegerMatrix> read_stencil(Input input, std::optional<Residue> modulus,
                                                    const ReadOptions& options) {
  const ReadOptions own{.lit_symbols = modulus == 2 ? options.lit_symbols : "",
                        .modulus = modulus.value_or(0)};
  if (std::ranges::any_of(detail::lines_ahead(input, 1), detail::is_matrix_market_banner)) {
    auto matrix = read_matrix(std::move(input), modulus);
    if (modulus == 2) return std::get<Puzzle>(matrix).matrix();
    return std::get<IntegerMatrix>(std::move(matrix));
  }
  return detail::read_entries(input, {own, detail::CellKind::entry}, true, {});
}

}  // namespace lightsout

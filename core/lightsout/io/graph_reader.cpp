#include <algorithm>
#include <array>
#include <utility>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/io/detail/brackets.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/formats.hpp>

namespace lightsout {
namespace detail {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t kTellingLines = 8;

// The name of a format that is not read, by how one of its first lines starts.
std::string_view foreign_format(std::string_view line, std::string_view next) {
  const std::string lower = to_lower(line.substr(0, 200));
  const auto starts = [&](std::string_view word) { return lower.starts_with(word); };
  if (starts("<?xml") || starts("<graphml") || starts("<gexf")) return "GraphML or other XML";
  if (starts("*vertices") || starts("*network")) return "Pajek";

  if (starts("creator \"")) return "GML";
  if (starts("{") && (lower.find("\"directed\"") != npos || lower.find("\"nodes\"") != npos ||
                      next.starts_with("\"directed\"") || next.starts_with("\"nodes\"")))
    return "node-link JSON";
  if (starts("leda.graph") || starts("graphs :=")) return "LEDA's or GRAPE's format";
  if (!starts("graph") && !starts("digraph ") && !starts("digraph{") && !starts("strict "))
    return {};
  if (lower.find('{') != npos || next.starts_with('{')) return "DOT";
  return lower.find('[') != npos || next.starts_with('[') ? "GML" : "";
}

bool is_dimacs(const Lines& lines) {
  for (const std::string_view line : lines) {
    const std::vector<std::string_view> fields = words_of(line, 4);
    const std::string kind = fields.empty() ? "" : to_lower(fields[0]);
    if (kind == "p" && fields.size() == 4 && !parse_digits(fields[1]) && parse_digits(fields[2]))
      return true;
    if (kind == "e" && fields.size() >= 3 && parse_digits(fields[1]) && parse_digits(fields[2]))
      return true;
    // One line may be a title.
    if (kind != "c" && line.data() != lines[0].data()) return false;
  }
  return false;
}

// Whether the lines from `top` on start a square of numbers, after `labels` fields each: one whose
// rows have the labels of its header, or that is symmetric about a diagonal of zeros.
bool starts_square(const Lines& lines, std::size_t top, std::size_t labels) {
  std::vector<Lines> rows;
  for (std::size_t i = top; i < lines.size(); ++i) rows.push_back(fields_of(lines[i]));
  if (rows.size() < 3 || rows[0].size() < rows.size() + labels) return false;
  const std::size_t side = rows[0].size() - labels;
  const Lines header = fields_of(top > 0 ? lines[top - 1] : "");
  bool is_labelled =
      labels > 0 && (header.size() == side || (header.size() > side && !parse_decimal(header[0])));
  bool is_symmetric = side == rows.size() || lines.size() == kTellingLines;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].size() != side + labels) return false;
    is_labelled = is_labelled && rows[i][0] == header[header.size() - side + i];
    is_symmetric = is_symmetric && parse_entry(rows[i][labels + i], 0) == 0;
    for (std::size_t j = 0; j < i; ++j)
      is_symmetric = is_symmetric && rows[i][labels + j] == rows[j][labels + i];
  }
  return is_symmetric || (is_labelled && (side == rows.size() || side > 4));
}

// Rows of three cells or more, all 0 or 1, perhaps after a label: no edge list has three such
// lines. Or else a square with weights.
bool is_adjacency_matrix(const Lines& lines) {
  const RowParser parser;
  const auto is_row = [&](std::string_view line) {
    if (line.starts_with('|') || line.starts_with("+-")) return true;
    const Lines fields = fields_of(line.substr(0, 200));
    const TextRow whole = parser.parse(line);
    const TextRow rest =
        parser.parse(fields.size() > 2 ? line.substr(fields[1].data() - line.data()) : "");
    const auto fits = [](const TextRow& row) {
      return row.is_plain() && row.width() >= 3 && row.group == 0;
    };
    return fits(whole) || fits(rest);
  };
  const std::size_t rows = std::ranges::count_if(lines, is_row);
  // The first row may stand under the number of vertices.
  const std::string_view top = lines.size() == 3 && lines[0] == "2" ? lines[1] : lines[0];
  bool is_square = false;
  for (std::size_t above = 0; above < 3; ++above)
    is_square = is_square || starts_square(lines, above, 0) || starts_square(lines, above, 1);
  return is_square || (rows >= 3 && rows + 2 >= lines.size()) ||
         (rows > 0 && lines[0].size() > 1000) ||
         (top.size() > 1 && top[0] == '0' && parse_digits(top)) ||
         (lines[0].find('/') != npos && lines[0].find_first_not_of("01/") == npos);
}

// None of the lines is consumed. A table of vertices that does not say what it is gets
// GraphFormat::automatic.
GraphFormat detect_graph_format(Input& input) {
  if (image_format(input) != BoardFormat::automatic) return GraphFormat::adjacency;
  Lines lines;
  const auto look = [&](std::size_t wanted) {
    lines = lines_ahead(input, wanted);
    const auto data = std::ranges::find_if_not(lines, is_comment);
    const bool has_banner = std::ranges::find_if(lines, is_matrix_market_banner) - data <
                            std::min<std::ptrdiff_t>(2, lines.end() - data);
    std::erase_if(lines, is_comment);
    lines.resize(std::min(lines.size(), wanted));
    return has_banner;
  };
  // A stream of graphs must not wait for more lines.
  if (look(1)) return GraphFormat::matrix_market;
  if (lines.empty() || is_graph6_line(lines[0])) return GraphFormat::graph6;
  if (lines[0].starts_with("Graph ") && lines[0].find(", order ") != npos)
    return GraphFormat::showg;
  if (look(kTellingLines)) return GraphFormat::matrix_market;

  const std::string_view second = lines.size() > 1 ? lines[1] : "";
  if (const std::string_view name = foreign_format(lines[0], second); !name.empty()) {
    throw InputError(
        fmt::format("{} looks like {}, which is not read; convert it to graph6 or an "
                    "edge list, as with NetworkX's write_edgelist",
                    input.name(), name));
  }
  if (is_alist(lines))
    throw InputError(worded("{} looks like an alist matrix; give it as `matrix`", input.name()));
  if (to_lower(lines[0]) == "c" || to_lower(lines[0].substr(0, 2)) == "c " ||
      to_lower(second.substr(0, 2)) == "c ") {
    Lines more = lines_ahead(input, 10'000);
    std::erase_if(more, is_comment);
    if (is_dimacs(more) || (more.size() > 100 && std::ranges::all_of(more, [](auto line) {
                              return to_lower(line[0]) == 'c' && words_of(line, 3).size() != 2;
                            })))
      return GraphFormat::dimacs;
    look(kTellingLines);
  } else if (is_dimacs(lines)) {
    return GraphFormat::dimacs;
  }
  const auto has_head = [](std::string_view line) {
    consume(line, "{");
    const std::size_t colon = line.find(':');
    return colon != npos && colon > 0 && words_of(line.substr(0, colon), 3).size() == 1;
  };
  const bool in_braces = lines[0].starts_with('{');
  if (has_head(lines[std::min<std::size_t>(1, lines.size() - 1)]) ||
      (has_head(lines[0]) && (in_braces || is_digit(lines[0][0]))))
    return GraphFormat::lists;
  const bool names_pair = lines[0].starts_with('(') &&
                          lines[0].find('(', lines[0].find(')')) != npos &&
                          !lines[0].starts_with("((");
  const auto is_literal = [](std::string_view line) {
    return literal_start(line, RowParser()).has_value();
  };
  if (is_adjacency_matrix(lines) ||
      (!names_pair && (is_literal(lines[0]) || (lines.size() > 1 && is_literal(lines[1])))))
    return GraphFormat::adjacency;
  // A damaged line of graph6, or a title above some.
  const auto has_one_word = [](auto line) {
    return words_of(line, 2).size() == 1 && !is_digit(line[0]) && line.find('-') == npos;
  };
  if ((std::ranges::all_of(lines, has_one_word) && !input.peek().starts_with('#')) ||
      (lines.size() > 1 && is_graph6_line(lines[1]) &&
       std::all_of(lines.begin() + 1, lines.end(), has_one_word)))
    return GraphFormat::graph6;
  return GraphFormat::automatic;
}

LabelledGraph graph_of_matrix(Picture picture, const Input& input) {
  Board& cells = picture.cells;
  const auto refuse = [&](std::string_view cause) {
    fail_at(
        input, picture.line, 0,
        worded(
            "an adjacency matrix {}; any other goes to `matrix`, and a list has one edge to a line",
            cause));
  };
  if (picture.mask) refuse("has no holes");
  if (cells.rows() != cells.cols())
    refuse(fmt::format("is square, and this one is {}x{}", cells.rows(), cells.cols()));
  for (std::size_t row = 0, side = cells.is_binary() ? 0 : cells.rows(); row < side; ++row) {
    if (cells.get(row, row) != 0) refuse("with weights has zeros on its diagonal");
    for (std::size_t col = 0; col < side; ++col)
      cells.set(row, col, cells.get(row, col) != 0 ? 1 : 0);
  }
  if (!(transpose(cells.bits()) == cells.bits())) refuse("is symmetric");
  return {Graph(std::move(picture.cells).bits())};
}

constexpr auto kGraphFormats =
    std::to_array<Named<GraphFormat>>({{"auto", GraphFormat::automatic},
                                       {"graph6", GraphFormat::graph6},
                                       {"sparse6", GraphFormat::graph6},
                                       {"edges", GraphFormat::edges},
                                       {"counted", GraphFormat::counted},
                                       {"lists", GraphFormat::lists},
                                       {"adjacency", GraphFormat::adjacency},
                                       {"showg", GraphFormat::showg},
                                       {"dimacs", GraphFormat::dimacs},
                                       {"mtx", GraphFormat::matrix_market}});

}  // namespace

}  // namespace detail

GraphFormat graph_format_named(std::string_view name) {
  return detail::find_named(detail::kGraphFormats, name, "graph format").value;
}

GraphReader::GraphReader(Input input, GraphFormat format, Context context)
    : input_(std::make_unique<Input>(std::move(input))),
      format_(format),
      context_(std::move(context)) {
  input_->limit_memory(context_.memory);
}

void GraphReader::detect_format() {
  if (std::exchange(started_, true)) return;
  if (format_ == GraphFormat::automatic) format_ = detail::detect_graph_format(*input_);
  if (format_ == GraphFormat::adjacency)
    matrices_ = detail::open_problems(*input_, {{}, detail::CellKind::weight}, context_);
}

std::optional<Graph> GraphReader::next(std::string* text) {
  detect_format();
  if (format_ == GraphFormat::graph6) {
    std::size_t indent = 0;
    const std::optional<Input::Piece> piece = start_line(indent);
    if (!piece) return std::nullopt;
    return detail::read_graph6_line(*input_, *piece, indent, text, context_);
  }
  std::optional<detail::LabelledGraph> read;
  if (format_ == GraphFormat::showg) {
    read = detail::read_showg(*input_, context_);
  } else if (matrices_) {
    if (std::optional<Problem> matrix = matrices_())
      read = detail::graph_of_matrix(std::move(matrix->picture), *input_);
  } else if (!std::exchange(finished_, true) ||
             (format_ == GraphFormat::lists && !input_->peek().empty())) {
    read = format_ == GraphFormat::dimacs ? detail::read_dimacs(*input_, context_)
           : format_ == GraphFormat::matrix_market
               ? detail::read_matrix_market_graph(*input_, context_)
               : detail::read_vertex_table(*input_, format_);
  }
  if (!read) return std::nullopt;
  numbers_ = std::move(read->numbers);
  names_ = std::move(read->names);
  return std::move(read->graph);
}

bool GraphReader::skip(std::string* text) {
  detect_format();
  if (format_ != GraphFormat::graph6) return next().has_value();
  std::size_t indent = 0;
  std::optional<Input::Piece> piece = start_line(indent);
  if (!piece) return false;
  if (text != nullptr) text->assign(piece->text);
  while (!piece->ends_line) {
    piece = input_->read_piece();
    if (text != nullptr) text->append(piece->text);
  }
  while (text != nullptr && detail::is_blank(text->back())) text->pop_back();
  return true;
}

// The first piece of the next line that holds a graph, less the `indent` before that.
std::optional<Input::Piece> GraphReader::start_line(std::size_t& indent) {
  while (auto piece = input_->read_piece()) {
    const std::size_t length = piece->text.size();
    std::string_view& line = piece->text;
    // Most lines start with their number of vertices.
    if (!line.empty() && line.front() >= '?') return indent = 0, piece;
    while (detail::consume(line, " ") || detail::consume(line, "\t") ||
           detail::consume(line, ">>graph6<<") || detail::consume(line, ">>sparse6<<")) {
    }
    indent = length - line.size();
    if (!line.empty() && line.front() != '#') return piece;
    while (!piece->ends_line) piece = input_->read_piece();
  }
  return std::nullopt;
}

}  // namespace lightsout

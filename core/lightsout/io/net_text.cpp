// A figure in text: rows of any length, which may be indented, and names over a toy's faces.
//
//   net = {comment | title} {[names] rows}
//
// The faces that a line names stand side by side under it, in that order.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/board_text.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/picture_builder.hpp>
#include <lightsout/puzzle/detail/net.hpp>

namespace lightsout {
namespace detail {
namespace {

using Faces = std::vector<const Net::Face*>;

// None unless every word of the line names one.
Faces faces_named(std::string_view line, const Net& net) {
  Faces faces;
  for (const std::string_view word : fields_of(line.substr(0, line.find(':')), 8)) {
    if (word == "|") continue;
    const std::string name = to_lower(word);
    const auto face = std::ranges::find(net.faces,
                                        name == "up"     ? "top"
                                        : name == "down" ? "bottom"
                                                         : name,
                                        &Net::Face::name);
    if (face == net.faces.end()) return {};
    faces.push_back(&*face);
  }
  return faces;
}

// A spreadsheet pads a row with empty fields, and bars may stand between faces.
std::string without_padding(std::string_view row) {
  constexpr std::string_view kPadding = " \t,;|";
  row.remove_prefix(std::min(row.find_first_not_of(kPadding), row.size()));
  std::string text(row.substr(0, row.find_last_not_of(kPadding) + 1));
  std::ranges::replace(text, '|', ' ');
  return text;
}

bool is_remark(std::string_view line, const TextRowParser& parser) {
  return is_picture_comment(line, parser) || is_numbered_heading(line) ||
         (line.find('/') == std::string_view::npos && is_prose(line, parser.parse(line), parser));
}

class NetReader {
 public:
  NetReader(Input& input, const ReadOptions& options)
      : input_(input), figure_(options.figure), builder_(input, options.lit_symbols) {}

  std::optional<Problem> operator()() { return is_polygon(figure_) ? read_polygon() : read_toy(); }

 private:
  struct Row {
    std::string text;
    std::size_t line;
    bool ends_board;
  };

  void note_title(std::string_view line) {
    if (line.starts_with("# board ")) next_is_witness_ = trim(line).ends_with(": unsolvable");
    next_title_ = title_of(line);
  }

  void start_board() {
    title_ = std::exchange(next_title_, {});
    is_witness_ = std::exchange(next_is_witness_, false);
  }

  // Passes over remarks and blank lines. With `in_block`, the first of those ends the rows.
  std::optional<Row> next_row(bool in_block, const Net* named = nullptr) {
    while (waiting_.empty()) {
      const std::optional<std::string_view> line = input_.read_line();
      if (!line) return std::nullopt;
      const bool is_names = named != nullptr && !faces_named(*line, *named).empty();
      if (is_empty_line(*line) || (!is_names && is_remark(*line, builder_.parser()))) {
        if (!is_empty_line(*line)) note_title(*line);
        if (in_block) return std::nullopt;
        continue;
      }
      std::vector<std::string_view> parts = split(*line, is_names ? ":/" : "/");
      if (trim(parts.back()).empty()) parts.pop_back();
      input_.require_room(parts.size() * 2 * sizeof(Row), "the board");
      for (auto part = parts.rbegin(); part != parts.rend(); ++part)
        waiting_.push_back({without_padding(*part), input_.line_number(),
                            parts.size() > 1 && part == parts.rbegin()});
    }
    Row row = std::move(waiting_.back());
    waiting_.pop_back();
    return row;
  }

  // Puts a row's cells in the strips that stand side by side there.
  void fill(const Row& row, const std::vector<const Net::Strip*>& strips, BitMatrix& cells) {
    builder_.add_text(row.text, row.line, 1);
    const Picture read = builder_.take().picture;
    std::size_t count = 0;
    for (const Net::Strip* strip : strips) count += strip->places.size();
    if (read.mask || read.cells.cols() != count) {
      builder_.fail_at(
          row.line, 1,
          fmt::format("this row of the {} takes {}, with no holes, and has {}", name_of(figure_),
                      counted(count, "cell", "cells"), read.cells.cols()));
    }
    for (std::size_t col = 0; const Net::Strip* strip : strips) {
      for (const std::size_t place : strip->places)
        cells.set(place / cells.cols(), place % cells.cols(), read.cells.get(0, col++));
    }
  }

  Problem finish(BitMatrix cells, const Net& net, std::size_t line) {
    return {
        .picture = {std::move(cells), net.mask, line}, .unsolvable = is_witness_, .name = title_};
  }

  std::optional<Problem> read_polygon() {
    std::vector<Row> rows;
    for (std::optional<Row> row;
         (rows.empty() || !rows.back().ends_board) && (row = next_row(!rows.empty()));) {
      if (rows.empty()) start_board();
      rows.push_back(std::move(*row));
      input_.require_room(16 * rows.size() * rows.size(), "the board");
    }
    if (rows.empty()) return std::nullopt;
    const Net net = net_of(figure_, rows.size());
    if (net.rows != rows.size())
      builder_.fail_at(rows[0].line, 1,
                       fmt::format("a hexagon has an odd number of rows, not {}", rows.size()));
    BitMatrix cells(net.rows, net.cols);
    for (std::size_t i = 0; i < rows.size(); ++i) fill(rows[i], {&net.faces[0].strips[i]}, cells);
    return finish(std::move(cells), net, rows[0].line);
  }

  std::optional<Problem> read_toy() {
    const Net net = net_of(figure_, 1);
    BitMatrix cells(net.rows, net.cols);
    Faces missing;
    for (const Net::Face& face : net.faces) missing.push_back(&face);
    std::optional<Row> row = next_row(false, &net);
    if (!row) return std::nullopt;
    start_board();
    const std::size_t first_line = row->line;
    const bool has_names = !faces_named(row->text, net).empty();
    const auto advance = [&](const Net::Face* wanted) {
      row = next_row(false, &net);
      if (!row)
        input_.fail(
            fmt::format("the {} ends before the face '{}' does", name_of(figure_), wanted->name));
    };
    for (;; advance(missing[0])) {
      const Faces faces = take_faces(*row, net, has_names, missing);
      for (std::size_t line = 0; line < faces[0]->strips.size(); ++line) {
        if (has_names || line > 0) advance(faces[0]);
        std::vector<const Net::Strip*> strips;
        for (const Net::Face* face : faces) strips.push_back(&face->strips[line]);
        fill(*row, strips, cells);
      }
      if (missing.empty()) return finish(std::move(cells), net, first_line);
    }
  }

  // Those that the row names, or else the next ones of the net.
  Faces take_faces(const Row& row, const Net& net, bool has_names, Faces& missing) const {
    Faces faces = faces_named(row.text, net);
    if (faces.empty() == has_names)
      builder_.fail_at(
          row.line, 1,
          fmt::format("name every face or none; a line of names such as '{}' is expected here",
                      missing[0]->name));
    for (const Net::Face* face : missing) {
      if (!has_names && face->top == missing[0]->top) faces.push_back(face);
    }
    for (const Net::Face* face : faces) {
      if (std::erase(missing, face) == 0)
        builder_.fail_at(row.line, 1, fmt::format("the face '{}' is given twice", face->name));
    }
    return faces;
  }

  Input& input_;
  Figure figure_;
  PictureBuilder builder_;
  std::vector<Row> waiting_;  // The rest of a line of joined rows, the next one last.
  std::string title_;
  std::string next_title_;
  bool is_witness_ = false;
  bool next_is_witness_ = false;
};

}  // namespace

bool starts_as_net(Input& input, const ReadOptions& options) {
  if (options.figure == Figure::rectangle) return false;
  const TextRowParser parser(options.lit_symbols);
  const std::optional<Net> toy =
      is_polygon(options.figure) ? std::nullopt : std::optional(net_of(options.figure, 1));
  std::vector<std::size_t> widths;
  // A toy's flat board is one line, and a pipe is not waited on for more.
  for (std::size_t wanted = 1; wanted <= 4 && widths.size() < (toy ? 1U : 2U); ++wanted) {
    widths.clear();
    for (const std::string_view line : lines_ahead(input, wanted)) {
      if (toy && widths.empty() && !faces_named(line, *toy).empty()) return true;
      if (widths.empty() && line.find_first_of("[{(") == 0) return false;
      if (is_empty_line(line) || is_remark(line, parser)) continue;
      for (const std::string_view row : split(line.substr(0, 1 << 16), "/"))
        widths.push_back(parser.parse(without_padding(row)).cells);
    }
  }
  if (toy) return !widths.empty() && widths[0] == toy->faces[0].strips[0].places.size();
  return widths.size() > 1 && (widths[1] == widths[0] + 1 || widths[0] == 1);
}

ProblemSource net_source(Input& input, const ReadOptions& options, const Context& /*context*/) {
  return NetReader(input, options);
}

}  // namespace detail

std::string to_net_text(const Layout& layout, const Board& board, std::string_view off,
                        std::string_view on) {
  layout.require_fit(board);
  const detail::Net net = detail::net_of(layout.figure(), layout.rows());
  std::vector<std::string> lines(net.height);
  // A symbol takes one column, whatever its bytes.
  std::vector<std::size_t> columns(net.height);
  const auto put = [&](std::size_t left, std::size_t line, std::string_view text,
                       std::size_t width) {
    lines[line].append(left - std::exchange(columns[line], left + width), ' ') += text;
  };
  for (const auto& [name, top, strips] : net.faces) {
    if (!name.empty()) put(strips[0].left, top - 1, name, name.size());
  }
  net.for_each_cell([&](std::size_t left, std::size_t line, std::size_t place) {
    put(left, line, board.get(place / net.cols, place % net.cols) ? on : off, 1);
  });
  std::string text;
  for (const std::string& line : lines) text.append(line) += '\n';
  return text;
}

}  // namespace lightsout

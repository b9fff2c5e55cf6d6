// A toy in text: rows of any length, which may be indented, and names over its faces.
//
//   net = {comment | title} {[names] rows}
//
// The faces that a line names stand side by side under it, in that order.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/stated_puzzle.hpp>
#include <lightsout/io/table.hpp>
#include <lightsout/puzzle/detail/net.hpp>

namespace lightsout {
namespace detail {
namespace {

using Faces = std::vector<const Net::Face*>;

// None unless every word of the line names one.
Faces faces_named(std::string_view line, const Net& net) {
  Faces faces;
  for (const std::string_view word : words_of(line.substr(0, line.find(':')), 8)) {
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
  std::string text(strip(row, " \t,;|"));
  std::ranges::replace(text, '|', ' ');
  return text;
}

bool is_remark(std::string_view line, const RowParser& parser) {
  return is_picture_comment(line, parser) || is_numbered_heading(line) ||
         (line.find('/') == npos && is_prose(line, parser));
}

class NetReader {
 public:
  NetReader(Input& input, const GridOptions& options)
      : input_(input),
        name_(name_of(options.figure)),
        net_(net_of(options.figure, 1)),
        builder_(input, options) {}

  std::optional<Problem> next() {
    Problem problem{{{net_.rows, net_.cols}, net_.mask}};
    if (!advance(&problem)) return std::nullopt;
    builder_.read_for(problem.game);
    problem.picture.line = input_.line_number();
    Faces missing;
    for (const Net::Face& face : net_.faces) missing.push_back(&face);
    const bool has_names = !faces_named(row_, net_).empty();
    const auto go_on = [&](const Net::Face* wanted) {
      if (!advance(nullptr))
        input_.fail(fmt::format("the {} ends before the face '{}' does", name_, wanted->name));
    };
    for (;; go_on(missing[0])) {
      const Faces faces = take_faces(has_names, missing);
      for (std::size_t line = 0; line < faces[0]->strips.size(); ++line) {
        if (has_names || line > 0) go_on(faces[0]);
        fill(faces, line, problem.picture.cells);
      }
      if (missing.empty()) return problem;
    }
  }

 private:
  // Moves on to the next row or line of names. The remarks on the way are about `problem`.
  bool advance(Problem* problem) {
    for (bool has_title = false; waiting_.empty();) {
      const std::optional<std::string_view> line = input_.read_line();
      if (!line && has_title) input_.fail("the last words are no row, and head no board");
      if (!line) return false;
      if (is_empty_line(*line)) continue;
      const bool is_names = !faces_named(*line, net_).empty();
      if (!is_names && is_remark(*line, builder_.parser())) {
        has_title = !is_comment(trim(*line));
        if (problem == nullptr) continue;
        if (const std::string_view stated = statement_in_comment(trim(*line)); !stated.empty()) {
          problem->game = statements_.read(stated, input_, input_.line_number());
          continue;
        }
        if (is_our_heading(*line)) problem->unsolvable = trim(*line).ends_with(": unsolvable");
        problem->name = title_of(*line);
        continue;
      }
      input_.require_room(64 * line->size(), "the board");
      for (const std::string_view part : split(*line, is_names ? ":/" : "/"))
        waiting_.push_back(without_padding(part));
      if (waiting_.back().empty()) waiting_.pop_back();
    }
    row_ = std::move(waiting_.front());
    waiting_.pop_front();
    return true;
  }

  // Puts the row's cells in the faces that stand side by side there.
  void fill(const Faces& faces, std::size_t line, Board& cells) {
    builder_.add_rows(row_, {}, input_.line_number(), 1);
    const Picture read = builder_.take().grid.picture();
    std::vector<std::size_t> places;
    for (const Net::Face* face : faces)
      places.insert(places.end(), face->strips[line].places.begin(),
                    face->strips[line].places.end());
    if (read.mask || read.cells.cols() != places.size()) {
      input_.fail(fmt::format("this row of the {} takes {}, with no holes, and has {}", name_,
                              counted(places.size(), "cell", "cells"), read.cells.cols()),
                  1);
    }
    for (std::size_t i = 0; i < places.size(); ++i)
      cells.set(places[i] / net_.cols, places[i] % net_.cols, read.cells.get(0, i));
  }

  // Those that the row names, or else the next ones of the net.
  Faces take_faces(bool has_names, Faces& missing) const {
    Faces faces = faces_named(row_, net_);
    if (faces.empty() == has_names) {
      input_.fail(
          fmt::format("name every face or none; a line of names such as '{}' is expected here",
                      missing[0]->name),
          1);
    }
    for (const Net::Face* face : missing) {
      if (!has_names && face->top == missing[0]->top) faces.push_back(face);
    }
    for (const Net::Face* face : faces) {
      if (std::erase(missing, face) == 0)
        input_.fail(fmt::format("the face '{}' is given twice", face->name), 1);
    }
    return faces;
  }

  Input& input_;
  std::string_view name_;
  Net net_;
  GridBuilder builder_;
  StatementReader statements_;
  std::string row_;
  // The rest of a line of joined rows.
  std::deque<std::string> waiting_;
};

bool starts_as_net(Input& input, const GridOptions& options) {
  if (options.figure == Figure::rectangle || is_polygon(options.figure)) return false;
  const RowParser parser(options);
  const Net net = net_of(options.figure, 1);
  // A flat board is one line, and a pipe is not waited on for more.
  for (std::size_t wanted = 1; wanted <= 4; ++wanted) {
    for (const std::string_view line : lines_ahead(input, wanted)) {
      if (!faces_named(line, net).empty()) return true;
      if (line.find_first_of("[{(") == 0) return false;
      if (is_empty_line(line) || is_remark(line, parser)) continue;
      return parser.parse(without_padding(line.substr(0, line.find('/')))).width() ==
             net.faces[0].strips[0].places.size();
    }
  }
  return false;
}

}  // namespace

ProblemSource net_source(Input& input, GridOptions options) {
  for (const std::string_view line : lines_ahead(input, 1)) {
    for (const Figure toy : {Figure::cube, Figure::orbix}) {
      if (statement_in_comment(line).find(fmt::format("preset={}", name_of(toy))) != npos)
        options.figure = toy;
    }
  }
  if (!starts_as_net(input, options)) return {};
  return [reader = std::make_shared<NetReader>(input, options)] { return reader->next(); };
}

}  // namespace detail

std::string to_net_text(const Layout& layout, const BitMatrix& board, std::string_view off,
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

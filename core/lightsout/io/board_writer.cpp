#include <cmath>

#include <fmt/core.h>

#include <lightsout/base/wording.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/io/board_writer.hpp>
#include <lightsout/io/stated_puzzle.hpp>
#include <lightsout/puzzle/detail/graph_drawing.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/questions/states.hpp>

namespace lightsout {
namespace {

// Row by row, four cells to a digit, with the first as the high bit.
std::string in_hex(const BitMatrix& bits) {
  std::string digits(detail::divide_up(bits.rows() * bits.cols(), 4), '\0');
  for (std::size_t row = 0; row < bits.rows(); ++row) {
    detail::for_each_one(bits.row(row), [&](std::size_t col) {
      const std::size_t at = row * bits.cols() + col;
      digits[at / 4] = static_cast<char>(digits[at / 4] | 8 >> at % 4);
    });
  }
  for (char& digit : digits) digit = "0123456789abcdef"[static_cast<unsigned char>(digit)];
  return digits;
}

std::string painted(const std::string& text, Residue state, Residue modulus) {
  if (state == 0) return text;
  if (modulus == 2) return "\033[30;103m" + text + "\033[0m";
  const auto [red, green, blue] = colour_of_state(state, modulus);
  const bool is_dark = 3 * red + 6 * green + blue < 1400;
  return fmt::format("\033[{};48;2;{};{};{}m{}\033[0m", is_dark ? 97 : 30, red, green, blue, text);
}

bool has_names(const detail::GraphDrawing& drawing, const Labels& labels) {
  for (std::size_t vertex = 0; vertex < drawing.names.size(); ++vertex) {
    if (drawing.names[vertex] != labels.name_at(vertex)) return false;
  }
  return true;
}

// Cells in columns. The reader takes these symbols, so a board copied from the screen reads back.
void append_spaced(TextBuffer& out, const BoardView& view, bool in_colour) {
  const Layout& layout = *view.layout;
  const Board& board = *view.board;
  const bool is_shaped = is_polygon(layout.figure());
  const std::vector<Residue> states = layout.to_residues(board);
  // With its blank, a polygon's cell takes an even width, so that a row can start half a cell in.
  const std::size_t width =
      std::to_string(states.empty() ? 0 : std::ranges::max(states)).size() | (is_shaped ? 1 : 0);
  for (std::size_t row = 0; row < board.rows(); ++row) {
    std::string line;
    std::size_t indent = 0;
    for (std::size_t col = 0; col < board.cols(); ++col) {
      const Residue state = board.get(row, col);
      const std::string symbol = layout.is_hole(row, col) ? "_"
                                 : view.modulus > 2       ? std::to_string(state)
                                 : state > 0              ? "x"
                                                          : ".";
      const std::string cell = fmt::format("{:>{}} ", symbol, width);
      if (is_shaped && layout.is_hole(row, col)) {
        indent += (width + 1) / 2;
      } else {
        line += in_colour ? painted(cell, state, view.modulus) : cell;
      }
    }
    if (line.ends_with(' ')) line.pop_back();
    out.text.append(indent, ' ').append(line) += '\n';
    out.drain();
  }
}

void append_lines(TextBuffer& out, const BoardView& view, const BoardStyle& style) {
  constexpr std::size_t kWidestDrawn = 60;
  const Board& board = *view.board;
  const Figure figure = view.layout->figure();
  const bool is_drawn = style.on_terminal && board.cols() <= kWidestDrawn;
  if (view.modulus == 2 &&
      (style.net || is_polygon(figure) || (style.on_terminal && figure != Figure::rectangle))) {
    out.text += style.on_terminal ? to_net_text(*view.layout, board.bits(), ".",
                                                style.in_colour ? painted("x", 1, 2) : "x")
                                  : to_net_text(*view.layout, board.bits());
  } else if (is_drawn || is_polygon(figure) || view.modulus > 10) {
    append_spaced(out, view, is_drawn && style.in_colour);
  } else {
    for (std::size_t row = 0; row < board.rows(); ++row) {
      append_row(out.text, view, row);
      out.text += '\n';
      if (board.rows() * board.cols() > 1 << 20) out.drain();
    }
  }
}

void write_stated_boards(const Layout& layout, Residue modulus, std::span<const Board> boards,
                         Format format, const ByteSink& sink, const BoardStyle& style,
                         const Game* game, bool is_pack) {
  const std::string statement = game != nullptr ? statement_of(*game, is_pack) : "";
  const FormatKind kind = description_of(format).kind;
  if (kind == FormatKind::sequence || format == Format::flip)
    throw InputError(fmt::format("boards alone cannot be written as {}", name_of(format)));
  BoardWriter writer(format, style, modulus);
  writer.bytes_for(layout);
  if (kind == FormatKind::image && boards.empty()) throw InputError("there is no board to draw");
  for (const Board& board : boards) layout.require_fit(board, modulus);
  if (format == Format::mtx)
    return write_matrix_market(
        boards.size(), layout.size(),
        [&](std::size_t index) {
          SparseRow row;
          for (std::size_t col = 0; const Residue value : layout.to_residues(boards[index])) {
            if (value != 0) row.emplace_back(col, value);
            ++col;
          }
          return row;
        },
        "a board in each row", sink);
  const Context context;
  const ParFinder par_of = game != nullptr && description_of(format).write_sheet != nullptr
                               ? par_finder(*game, boards.size(), context)
                               : ParFinder();
  const TableWriter table(format, {"board", "start"});
  TextBuffer out{kind == FormatKind::records ? table.header() : "", {}, sink};
  const std::string stated = statement_in(format, statement);
  if (!out.text.empty() && !stated.empty()) add_last_field(out.text, format, ",puzzle");
  if (is_pack) out.text = fmt::format("{{{}, \"levels\": [\n", stated.substr(2));
  for (std::uint64_t number = 1; number <= boards.size(); ++number) {
    const BoardView view(layout, boards[number - 1], modulus, game);
    if (format == Format::text)
      out.text += fmt::format("{}# board {}\n{}", number > 1 ? "\n" : "", number, stated);
    kind == FormatKind::records ? table.append(out, {number, view})
                                : writer.append(out, view, number, statement,
                                                {par_of ? par_of(*view.board) : std::nullopt});
    if (kind == FormatKind::records && !is_pack) add_last_field(out.text, format, stated);
    if (is_pack && number < boards.size()) out.text.insert(out.text.size() - 1, ",");
    out.drain();
  }
  if (is_pack) out.text += "]}\n";
  out.drain(1);
  writer.finish(sink);
}

}  // namespace

ParFinder par_finder(const Game& game, std::uint64_t levels, const Context& context) {
  if (game.only != Restriction::any || game.puzzle.buttons() > 1024 || levels > 10'000 ||
      static_cast<double>(nullity(game, {}, context)) * std::log2(game.modulus) > 20)
    return {};
  return [solver = std::make_shared<const GameSolver>(game, SolveOptions{.minimal = true}, context),
          &context](const Board& start) {
    const Solution found = solver->solve(start, context);
    return found.solvable() && found.shortest.proven ? std::optional(found.shortest.presses)
                                                     : std::nullopt;
  };
}

std::shared_ptr<const detail::GraphDrawing> graph_drawing_of(const Puzzle& puzzle,
                                                             const Labels* names) {
  if (!detail::GraphDrawing::suits(puzzle)) return nullptr;
  detail::GraphDrawing drawing = detail::GraphDrawing::of(puzzle);
  for (std::size_t vertex = 0; names != nullptr && vertex < puzzle.buttons(); ++vertex)
    drawing.names.push_back(names->name_at(vertex));
  return std::make_shared<const detail::GraphDrawing>(std::move(drawing));
}

BoardWriter::BoardWriter(Format format, const BoardStyle& style, Residue modulus)
    : format_(description_of(format)), style_(style), modulus_(modulus) {
  if (format_.is_binary) require_two_states(modulus, fmt::format("the format {}", format_.name));
  if (style.on_terminal && format_.kind == FormatKind::image)
    throw InputError(worded("an image cannot go to a terminal; name a file with `output`"));
  if (style.net && format != Format::text && format_.write_sheet == nullptr)
    throw InputError(worded("`net` is written as text, png or svg"));
  if (style.numbered && format_.write_sheet == nullptr)
    throw InputError(worded(
        "`numbered` is for a png or svg sheet; text, csv and json always number their boards"));
}

double BoardWriter::bytes_for(const Layout& layout) const {
  if (style_.net && layout.figure() == Figure::rectangle)
    throw InputError(worded("`net` takes the preset cube or orbix"));
  const auto cols = static_cast<double>(layout.cols());
  if (format_.write_sheet != nullptr) return board_bytes(layout, modulus_) + cols;
  return format_.write_board != nullptr ? cols / 4 : 2 * cols;
}

void BoardWriter::append(TextBuffer& out, const BoardView& view, std::uint64_t number,
                         std::string_view statement, const BoardNotes& notes) {
  if (format_.kind != FormatKind::image) return append_lines(out, view, style_);
  if (format_.is_binary && view.modulus > 2)
    require_two_states(view.modulus, fmt::format("the format {}", format_.name));
  has_drawn_ = true;
  if (format_.write_board != nullptr)
    return format_.write_board(
        view.board->bits(), [&](std::string_view bytes) { out.text += bytes, out.drain(); },
        statement);
  const std::lock_guard lock(holding_);
  if (!sheet_layout_) sheet_layout_ = *view.layout, sheet_modulus_ = view.modulus;
  if (sheet_layout_->shape() != view.layout->shape())
    throw InputError("a sheet holds boards of one size; PBM takes any");
  if (sheet_modulus_ != view.modulus) throw InputError("a sheet holds boards of one modulus");
  auto known = statements_.find(statement);
  if (known == statements_.end()) known = statements_.emplace(statement).first;
  // Past this, a sheet has no room for graphs.
  constexpr std::size_t kMostVertices = 1 << 14;
  if (view.game == nullptr || !detail::GraphDrawing::suits(view.game->puzzle) ||
      sheet_.size() * view.layout->size() > kMostVertices) {
    graph_.reset();
  } else if (BitMatrix matrix = view.game->puzzle.matrix();
             !graph_ || matrix != graph_matrix_ || !has_names(*graph_, view.game->buttons)) {
    graph_ = graph_drawing_of(view.game->puzzle, &view.game->buttons);
    graph_matrix_ = std::move(matrix);
  }
  sheet_.emplace(number,
                 Held{*view.board, &*known,
                      notes.is_witness ? "unsolvable"
                      : notes.par      ? fmt::format("par {}", *notes.par)
                                       : "",
                      notes.start != nullptr ? std::optional(*notes.start) : std::nullopt, graph_});
}

void BoardWriter::finish(const ByteSink& sink) {
  if (sheet_.empty()) return;
  std::vector<Board> boards;
  for (auto& [number, held] : std::exchange(sheet_, {})) {
    if (boards.empty() || statements_.size() > 1)
      style_.statements.append(boards.empty() ? "" : "\n") += *held.statement;
    boards.push_back(std::move(held.board));
    style_.captions.push_back(std::move(held.caption));
    style_.graphs.push_back(std::move(held.graph));
    style_.starts.push_back(std::move(held.start));
  }
  const auto is_set = [](const auto& note) { return note.has_value(); };
  if (std::ranges::all_of(style_.captions, [](const auto& words) { return words.empty(); }))
    style_.captions.clear();
  if (!std::ranges::all_of(style_.graphs, [](const auto& graph) { return graph != nullptr; }))
    style_.graphs.clear();
  if (std::ranges::none_of(style_.starts, is_set)) style_.starts.clear();
  TextBuffer out{.sink = sink};
  format_.write_sheet(*sheet_layout_, sheet_modulus_, boards, style_,
                      [&](std::string_view bytes) { out.text += bytes, out.drain(); });
  out.drain(0);
}

void write_boards(const Layout& layout, Residue modulus, std::span<const Board> boards,
                  Format format, const ByteSink& sink, const BoardStyle& style) {
  write_stated_boards(layout, modulus, boards, format, sink, style, nullptr, false);
}

void write_boards(const Game& game, std::span<const Board> starts, Format format,
                  const ByteSink& sink, const BoardStyle& style, bool is_pack) {
  if (format == Format::flip) {
    require_two_states(game.modulus, "the format flip");
    const FlipIds ids(game);
    for (const Board& start : starts) sink(ids.of(start) + "\n");
    return;
  }
  is_pack = is_pack && format == Format::json;
  write_stated_boards(game.lights.layout(), game.modulus, starts, format, sink, style, &game,
                      is_pack);
}

void write_matrix_market(std::size_t rows, std::size_t cols,
                         const std::function<SparseRow(std::size_t)>& row_at,
                         std::string_view comment, const ByteSink& sink) {
  std::uint64_t count = 0;
  for (std::size_t row = 0; row < rows; ++row) count += row_at(row).size();
  TextBuffer out{fmt::format("%%MatrixMarket matrix coordinate integer general\n% {}\n{} {} {}\n",
                             comment, rows, cols, count),
                 {},
                 sink};
  const TableWriter entries(Format::bfile, {"row", "col", "value"});
  for (std::uint64_t row = 0; row < rows; ++row) {
    for (const auto& [col, value] : row_at(row))
      entries.append_numbers(out, std::array<std::uint64_t, 3>{row + 1, col + 1, value});
    out.drain();
  }
  out.drain(1);
}

FlipIds::FlipIds(Game game) : game_(std::move(game)) {
  const std::optional<Shape> shape = game_.puzzle.shape();
  if (!shape || shape->layers > 1 || game_.lights.layout().has_holes() ||
      game_.only != Restriction::any)
    throw InputError("Flip takes free play, on a flat rectangle with no holes");
  if (game_.puzzle.lights() > 10'000)
    throw LimitError("a Flip game ID is written for at most 10,000 cells");
  puzzle_part_ =
      fmt::format("{}x{}:{},", shape->cols, shape->rows, in_hex(transpose(game_.puzzle.matrix())));
}

std::string FlipIds::of(const Board& start) const {
  return puzzle_part_ + in_hex(game_.with_target(start).bits());
}

}  // namespace lightsout

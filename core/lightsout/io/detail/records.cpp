#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/records.hpp>
#include <lightsout/io/detail/text_grid.hpp>

namespace lightsout::detail {
namespace {

using enum FieldKind;

constexpr auto kKinds = std::to_array<Named<FieldKind>>({{"start", start},
                                                         {"board", start},
                                                         {"grid", start},
                                                         {"solution", presses},
                                                         {"buttons", presses},
                                                         {"witness", witness},
                                                         {"target", target},
                                                         {"goal", target},
                                                         {"rows", rows},
                                                         {"height", rows},
                                                         {"cols", cols},
                                                         {"columns", cols},
                                                         {"width", cols},
                                                         {"size", size},
                                                         {"solutions", ours},
                                                         {"first_pass", ours},
                                                         {"second_pass", ours},
                                                         {"leftover", ours},
                                                         {"sequence", ours}});

// The best comes first.
constexpr auto kNames = std::to_array<std::string_view>({"name", "title", "label", "id", "level"});

std::string name_in(std::span<const Field> fields) {
  for (const std::string_view name : kNames) {
    for (const Field& field : fields) {
      if (field.kind == other && to_lower(field.name) == name) return std::string(field.text);
    }
  }
  return "";
}

const Field* find_kind(std::span<const Field> fields, FieldKind kind) {
  const auto found = std::ranges::find(fields, kind, &Field::kind);
  return found == fields.end() ? nullptr : &*found;
}

// Where a role's own field is missing, the next serves: so what solve wrote can be solved in turn.
const Field* field_for(std::span<const Field> fields, const ReadOptions& options) {
  if (!options.key.empty()) return find_kind(fields, chosen);
  const FieldKind first = options.role == PictureRole::target    ? target
                          : options.role == PictureRole::presses ? presses
                                                                 : start;
  for (const FieldKind kind : {first, first == target ? start : presses, presses, witness, start}) {
    if (const Field* field = find_kind(fields, kind)) return field;
  }
  return nullptr;
}

std::uint64_t number_in(const Field* field) {
  const auto number = field == nullptr ? std::nullopt : parse_decimal(field->text);
  return number ? number->natural().value_or(0) : 0;
}

// A "size" may give the width first, count the cells, or be the side of a cube.
bool agrees(const BitMatrix& cells, const Shape& shape, bool loosely) {
  const std::pair sides(cells.rows(), cells.cols());
  if (sides == std::pair(board_rows(shape), shape.cols)) return true;
  const bool is_one_number = shape.rows == shape.cols;
  return loosely && (sides == std::pair(shape.cols, shape.rows) ||
                     (is_one_number && (sides.first * sides.second == shape.cols ||
                                        sides == std::pair(shape.cols * shape.cols, shape.cols))));
}

}  // namespace

FieldKind kind_of_field(std::string_view name, const ReadOptions& options) {
  if (name == options.key && !name.empty()) return chosen;
  const auto found = std::ranges::find(kKinds, to_lower(name), &Named<FieldKind>::name);
  return found == kKinds.end() ? other : found->value;
}

bool is_name_field(std::string_view name) { return std::ranges::count(kNames, to_lower(name)) > 0; }

std::string RecordReader::place(std::size_t line) const {
  return fmt::format("{}, line {}", input_.name(), line);
}

void RecordReader::fail(std::size_t line, std::string_view cause) const {
  throw InputError(fmt::format("{}: {}", place(line), cause));
}

Problems RecordReader::pictures_in(const Field& field, const std::optional<Shape>& shape,
                                   std::size_t line) {
  Problems pictures;
  Input input =
      Input::from_string(std::string(field.text), place(line) + ", " + detail::quoted(field.name));
  TextGridReader reader(input, {.lit_symbols = options_.lit_symbols, .shape = shape});
  while (std::optional<Problem> next = reader.next()) pictures.push_back(std::move(*next));
  if (pictures.empty()) fail(line, detail::quoted(field.name) + " holds no board");
  return pictures;
}

// What "rows" and "cols", or "size", say. One side is enough for a flat board.
std::optional<Shape> RecordReader::stated_shape(std::span<const Field> fields,
                                                const Field& board) const {
  std::uint64_t height = number_in(find_kind(fields, rows));
  std::uint64_t width = number_in(find_kind(fields, cols));
  if (height > 0 && width > 0) return Shape{height, width};
  const Field* sides = find_kind(fields, size);
  if (height + width == 0 && sides == nullptr) return std::nullopt;
  const auto inside = [](std::string_view text) {
    return text.starts_with('[') ? text.substr(1, text.size() - 2) : text;
  };
  std::string flat(inside(board.text));
  const TextRow row = builder_.parser().parse(flat);
  const bool is_flat =
      !row.fault && row.group == 0 && flat.find_first_of("/|\n") == std::string::npos;
  if (height + width > 0 && !is_flat) return std::nullopt;
  if (height + width > 0) {
    if (height == 0) height = std::max<std::size_t>(row.cells / width, 1);
    return Shape{height, width > 0 ? width : std::max<std::size_t>(row.cells / height, 1)};
  }
  // "size" may as well count the cells, or be a word.
  const std::vector<std::size_t> numbers = size_numbers(inside(sides->text));
  if (numbers.empty() || numbers[0] == 0 || numbers.back() == 0 ||
      (is_flat && numbers.size() == 1 && numbers[0] == row.cells))
    return std::nullopt;
  return Shape{numbers.front(), numbers.back()};
}

void RecordReader::require_no_rival(std::span<const Field> fields, const Field& chosen_field,
                                    const Picture& picture, std::size_t line) {
  const BitMatrix& cells = picture.cells;
  const auto may_be_picture = [&](std::string_view text) {
    return text.size() >= cells.rows() * cells.cols() &&
           text.find_first_of("[/|\n") != std::string_view::npos &&
           !(is_letter(text[0]) && builder_.parser().is_stray(text[0]));
  };
  // A solution stands in for the board only where nothing else could be it, in whatever form.
  const bool stands_in = options_.role == PictureRole::start && chosen_field.kind == presses;
  for (const Field& field : fields) {
    if (&field == &chosen_field || field.text == chosen_field.text) continue;
    if (field.kind == other && is_name_field(field.name)) continue;
    const bool is_unknown = field.kind == other && options_.role != PictureRole::presses;
    const auto refuse = [&] {
      fail(line, fmt::format("{0} or {1} may hold the board: choose with --key {0} or --key {1}",
                             detail::quoted(chosen_field.name), detail::quoted(field.name)));
    };
    if (stands_in && is_unknown && field.text.size() > 2 && field.text[0] == '[' &&
        (field.text[1] == '[' || is_digit(field.text[1])))
      refuse();
    if (field.kind != chosen_field.kind && !(is_unknown && may_be_picture(field.text))) continue;
    Problems rivals;
    try {
      rivals = pictures_in(field, Shape{cells.rows(), cells.cols()}, line);
    } catch (const InputError&) {
      continue;
    }
    const BitMatrix& rival = rivals[0].picture.cells;
    if (rivals.size() == 1 && rival.rows() == cells.rows() && rival.cols() == cells.cols() &&
        rival != cells)
      refuse();
  }
}

bool RecordReader::add(std::span<const Field> fields, std::size_t line, Problems& boards) {
  const Field* field = field_for(fields, options_);
  if (field == nullptr) return false;
  const std::optional<Shape> stated = stated_shape(fields, *field);
  const std::optional<Shape>& shape = stated && options_.least_rows <= 1 ? stated : options_.shape;
  const std::size_t first = boards.size();
  // Our own tables are long, and are spared the whole grammar.
  if (std::ranges::all_of(field->text, [](char c) { return c >= '/' && c <= '1'; })) {
    // A puzzle may have no buttons.
    CellBlock block{{BitMatrix(1, 0)}};
    if (!field->text.empty()) {
      builder_.add_joined(field->text, "/", line, 1);
      block = builder_.take();
    }
    block.is_joined = block.picture.cells.rows() > 1;
    add_boards(std::move(block), field->text.empty() ? std::nullopt : shape, input_, boards);
  } else {
    for (Problem& problem : pictures_in(*field, shape, line)) boards.push_back(std::move(problem));
  }

  const BitMatrix& cells = boards[first].picture.cells;
  if (stated && !agrees(cells, *shape, find_kind(fields, rows) == nullptr)) {
    fail(line, fmt::format("the level's size is {}, and its board is {}x{}", to_string(*shape),
                           cells.rows(), cells.cols()));
  }
  if (options_.key.empty()) require_no_rival(fields, *field, boards[first].picture, line);
  std::optional<BitMatrix> goal;
  if (const Field* given = find_kind(fields, target);
      given != nullptr && options_.role == PictureRole::start) {
    goal.emplace(cells.rows(), cells.cols());
    if (const std::string word = to_lower(given->text.substr(0, 4)); word == "on") {
      const std::optional<BitMatrix>& mask = boards[first].picture.mask;
      for (std::size_t row = 0; row < cells.rows(); ++row)
        goal->set_row(row, mask ? mask->row_vector(row) : BitVector(cells.cols(), true));
    } else if (word != "off") {
      Problems goals = pictures_in(*given, Shape{cells.rows(), cells.cols()}, line);
      goal = std::move(goals[0].picture.cells);
      if (goals.size() > 1 || goal->rows() != cells.rows() || goal->cols() != cells.cols())
        fail(line, detail::quoted(given->name) + " is not one board of the start's size");
    }
  }
  for (std::size_t i = first; i < boards.size(); ++i) {
    boards[i].picture.line = line;
    boards[i].unsolvable = field->kind == witness;
    boards[i].target = goal;
    if (options_.keep_names) boards[i].name = name_in(fields);
  }
  return true;
}

}  // namespace lightsout::detail

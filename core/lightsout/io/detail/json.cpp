// Boards in brackets: an array of rows, each an array of cells or a string; or arrays of those.
// Arrays are read as they stream by, which also takes what Python and NumPy print. An object goes
// to a JSON parser, and gives the board under one of the keys that we write.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/answer_reader.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/parts.hpp>
#include <lightsout/io/detail/picture_builder.hpp>

namespace lightsout {
namespace detail {
namespace {

constexpr std::size_t kMostDepth = 8;

// The input a character at a time, with a newline at the end of each line, and 0 at the end.
class Cursor {
 public:
  explicit Cursor(Input& input) : input_(input) {}

  char peek() {
    while (at_ > line_.size() || !started_) {
      const std::optional<std::string_view> line = input_.read_line();
      if (!line) return 0;
      line_ = is_fence(*line) ? std::string_view() : *line;
      at_ = 0;
      const std::string_view text = trim(line_);
      started_ = started_ || text.starts_with('[') || text.starts_with('{');
      if (!started_ && !text.empty() && !is_comment(text) && (!is_letter(text[0]) || titles_++ > 0))
        fail("JSON starts with '[' or '{'");
    }
    if (at_ < line_.size() && line_[at_] == 0) fail("a zero byte is not JSON");
    return at_ < line_.size() ? line_[at_] : '\n';
  }

  char take() {
    const char c = peek();
    if (c == 0) input_.fail("the file ends before its brackets close");
    ++at_;
    return c;
  }

  char skip_separators() {
    while (std::string_view(" \t\n,").find(peek()) != std::string_view::npos) ++at_;
    return peek();
  }

  std::size_t line() const { return input_.line_number(); }
  std::size_t column() const { return at_ + 1; }
  [[noreturn]] void fail(std::string_view cause) const { input_.fail(cause, column()); }

  void require_shallow(std::size_t depth) const {
    if (depth > kMostDepth)
      fail(fmt::format("JSON is nested past the limit of {} levels", kMostDepth));
  }

  nlohmann::json take_object(std::size_t depth) {
    const std::size_t first_line = line();
    std::string text;
    bool in_string = false;
    // The parser must not run out of memory: freeing its values takes more, and would end the
    // program. So its copies of the text, and each value, are allowed for beforehand.
    constexpr std::uint64_t kCopies = 8;
    constexpr std::uint64_t kBytesPerMark = 64;
    std::uint64_t marks = 0;
    for (std::size_t level = depth; text.empty() || level > depth;) {
      const char c = take();
      text += c;
      if (in_string && c == '\\') text += take();
      if (c == '"') in_string = !in_string;
      if (!in_string && (c == '{' || c == '[')) require_shallow(++level);
      if (!in_string && (c == '}' || c == ']')) --level;
      if (!in_string && (c == ',' || c == ':' || c == '"' || c == '[' || c == '{')) ++marks;
      input_.require_room(kCopies * text.size() + kBytesPerMark * marks, "the JSON object");
    }
    try {
      return nlohmann::json::parse(text);
    } catch (const nlohmann::json::exception& error) {
      const std::string_view what = error.what();
      throw InputError(fmt::format("{}, line {}: bad JSON: {}", input_.name(), first_line,
                                   what.substr(std::min(what.find(": ") + 2, what.size()), 200)));
    }
  }

 private:
  Input& input_;
  std::string_view line_;
  std::size_t at_ = 1;
  bool started_ = false;
  int titles_ = 0;
};

std::optional<Picture> picture_in(const nlohmann::json& object,
                                  std::initializer_list<const char*> keys, const std::string& place,
                                  const std::string& lit_symbols) {
  for (const char* key : keys) {
    const auto value = object.find(key);
    if (value == object.end() || !(value->is_array() || value->is_string())) continue;
    std::string text = value->is_array() ? value->dump() : "[" + value->dump() + "]";
    // A puzzle may have no buttons.
    if (text == "[\"\"]") return Picture{BitMatrix(1, 0)};
    return read_picture(Input::from_string(std::move(text), fmt::format("{}, \"{}\"", place, key)),
                        lit_symbols);
  }
  return std::nullopt;
}

// The parser's own conversion would cut a fraction, and wrap a negative number round.
std::optional<std::uint64_t> count_in(const nlohmann::json& object, const char* key,
                                      const std::string& place) {
  const auto value = object.find(key);
  if (value == object.end()) return std::nullopt;
  if (!value->is_number_unsigned())
    throw InputError(fmt::format("{}: \"{}\" is not a whole number from 0", place, key));
  return value->get<std::uint64_t>();
}

class JsonBoards {
 public:
  JsonBoards(Input& input, const std::string& lit_symbols)
      : input_(input), cursor_(input), lit_symbols_(lit_symbols), builder_(input, lit_symbols) {}

  std::optional<Problem> operator()() {
    while (true) {
      const char c = cursor_.skip_separators();
      if (c == 0 && depth_ == 0) return std::nullopt;
      if (c == '{' && builder_.rows() == 0) return from_object();
      if (c == '[') {
        cursor_.require_shallow(++depth_);
        cursor_.take();
        if (builder_.rows() > 0 && cursor_.skip_separators() == '[')
          cursor_.fail("a row cannot hold rows");
      } else if (c == ']' && depth_ > 0) {
        cursor_.take();
        --depth_;
        if (builder_.rows() > 0) return Problem{builder_.take()};
      } else if (depth_ == 0) {
        cursor_.fail(fmt::format("{} stands outside the brackets", detail::quoted({&c, 1})));
      } else if (c == '"' || c == '\'' ? read_string() : read_cells()) {
        return Problem{builder_.take()};
      }
    }
  }

 private:
  Problem from_object() {
    const std::size_t line = cursor_.line();
    const std::string place = fmt::format("{}, line {}", input_.name(), line);
    const nlohmann::json object = cursor_.take_object(depth_);
    std::optional<Picture> picture = picture_in(
        object, {"solution", "witness", "buttons", "start", "board", "grid"}, place, lit_symbols_);
    if (!picture)
      throw InputError(
          place +
          ": the object has no board under solution, witness, buttons, start, board or grid");
    picture->line = line;
    return {.picture = std::move(*picture),
            .unsolvable = object.contains("witness") && !object.contains("solution")};
  }

  // These two return whether a board is complete. A string is a row, or a board with its rows
  // joined; but in a nested array, strings of one symbol are cells.
  bool read_string() {
    const std::size_t column = cursor_.column() + 1;
    const char quote = cursor_.take();
    std::string text;
    for (char c = 0; (c = cursor_.take()) != quote; text += c) {
      if (c == '\\') c = cursor_.take();
      input_.require_room(4 * text.size(), "the string");
    }
    if (text.size() == 1 && depth_ > 1) return read_cells(text);
    for (const std::string_view row : Parts(text, "/|"))
      builder_.add_text(row, cursor_.line(), column + (row.data() - text.data()));
    return text.find_first_of("/|") != std::string::npos;
  }

  bool read_cells(std::string text = {}) {
    const std::size_t line = cursor_.line();
    const std::size_t column = cursor_.column() - text.size();
    for (char c = 0; (c = cursor_.take()) != ']';) {
      if (c == '[' || c == '{') cursor_.fail("a row cannot hold rows");
      text += c == '\n' || c == '\'' ? ' ' : c;
      input_.require_room(4 * text.size(), "the row");
    }
    for (std::string_view rest = text, cell; !(cell = take_field(rest)).empty();) {
      if (cell.size() > 1 && cell.find_first_not_of("-0123456789") == std::string_view::npos) {
        builder_.fail_at(line, column + (cell.data() - text.data()),
                         detail::quoted(cell) + " is neither 0 nor 1");
      }
    }
    builder_.add_text(text, line, column);
    return --depth_ == 0;
  }

  Input& input_;
  Cursor cursor_;
  std::string lit_symbols_;
  PictureBuilder builder_;
  std::size_t depth_ = 0;
};

}  // namespace

ProblemSource json_source(Input& input, const std::string& lit_symbols) {
  return JsonBoards(input, lit_symbols);
}

}  // namespace detail

struct AnswerReader::State {
  Input input;
  detail::Cursor cursor{input};

  explicit State(Input opened) : input(std::move(opened)) {}
};

AnswerReader::AnswerReader(Input input) : state_(std::make_shared<State>(std::move(input))) {}

std::optional<StatedAnswer> AnswerReader::next() {
  detail::Cursor& cursor = state_->cursor;
  // The objects may also stand in an array.
  while (cursor.skip_separators() == '[' || cursor.peek() == ']') cursor.take();
  if (cursor.peek() == 0) return std::nullopt;
  if (cursor.peek() != '{')
    cursor.fail("an answer is a JSON object, as solve --format json writes");
  const std::string place = fmt::format("{}, line {}", state_->input.name(), cursor.line());
  const nlohmann::json object = cursor.take_object(0);
  try {
    const bool solvable = object.at("solvable").get<bool>();
    const char* key = solvable ? "solution" : "witness";
    std::optional<Picture> picture = detail::picture_in(object, {key}, place, {});
    if (!solvable && object.value("blocked", false)) picture.emplace();
    if (!picture) throw InputError(fmt::format("{}: the answer has no \"{}\"", place, key));
    StatedAnswer answer{solvable, std::move(picture->cells)};
    answer.number = detail::count_in(object, "board", place);
    if (solvable) answer.presses = detail::count_in(object, "presses", place);
    if (object.contains("sequence")) {
      std::string& labels = answer.sequence.emplace();
      for (const nlohmann::json& label : object["sequence"])
        labels += (label.is_string() ? label.get<std::string>() : label.dump()) + " ";
    }
    return answer;
  } catch (const nlohmann::json::exception&) {
    throw InputError(place +
                     R"(: an answer needs "solvable", and any "blocked", to be true or false)");
  }
}

}  // namespace lightsout

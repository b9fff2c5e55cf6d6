#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/detail/brackets.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/headings.hpp>

namespace lightsout::detail {
namespace {

constexpr std::size_t kMostDepth = 8;
constexpr std::string_view kOpeners = "[{(";
constexpr std::string_view kClosers = "]})";

bool is_opener(char c) { return c == '[' || c == '{' || c == '('; }
bool is_closer(char c) { return c == ']' || c == '}' || c == ')'; }
bool is_quote(char c) { return c == '"' || c == '\''; }

bool is_shallow(std::string_view text) {
  std::size_t depth = 0;
  return std::ranges::all_of(text, [&](char c) {
    depth = depth + (is_opener(c) ? 1 : 0) - (is_closer(c) ? 1 : 0);
    return depth < kMostDepth;
  });
}

// Only calls that leave a matrix as it is written. Any other, such as a transpose, is refused.
bool is_constructor(std::string_view name) {
  if (name.find_first_of("-+*~!^") != npos ||
      name.substr(name.find_last_of(' ') + 1).find('_') != npos)
    return false;
  const std::string lower = to_lower(strip(name.substr(name.find_last_of(" .") + 1), "0123456789"));
  return std::ranges::any_of(
      std::array{"array", "matrix", "mat", "tensor", "dataframe", "logical", "matrixform", "gf"},
      [&](const char* known) { return lower.ends_with(known); });
}

}  // namespace

bool is_harmless_comment(std::string_view text) {
  return is_comment(text) && to_lower(text).find("transpose") == npos;
}

std::optional<std::size_t> literal_start(std::string_view line, const RowParser& parser) {
  std::string_view rest = trim(line);
  if (rest.empty() || is_digit(rest[0])) return std::nullopt;
  // What stands before a literal is short.
  const std::string_view head = rest.substr(0, 200);
  if (!is_opener(head[0])) {
    for (const std::string_view mark : {"=", "]:", "<-"}) {
      const std::size_t at = head.find(mark);
      if (at == npos || head.substr(0, at).find('(') != npos) continue;
      rest = trim(rest.substr(at + mark.size()));
      break;
    }
    const std::size_t call = rest.substr(0, 200).find_first_of("([");
    if (call != npos && is_constructor(rest.substr(0, call))) {
      // As in "matrix(GF(2), [", or "Matrix(3, 3, [".
      const std::size_t first = rest.find_first_of("[{", call + 1);
      rest.remove_prefix(first == npos ? call : first);
    }
  }
  // "[,1]" and "[1,]" label a column and a row.
  if (rest.empty() || !is_opener(rest[0]) || rest.starts_with("[,") || rest.starts_with("[1,] "))
    return std::nullopt;
  const std::string_view inside =
      rest.substr(1, rest.find_first_of("[{(]})\"'#%/", 1) - 1).substr(0, 200);
  const bool is_title = is_prose(inside, parser) || (rest[0] == '(' && is_letter(rest.back()));
  return is_title ? std::nullopt : std::optional<std::size_t>(rest.data() - line.data());
}

BracketReader::BracketReader(LineQueue& lines, GridBuilder& builder, std::size_t start)
    : lines_(lines), builder_(builder), line_(lines.peek()), at_(start) {
  require_modulus(std::string_view(line_->text).substr(0, start), "GF(");
  std::string_view rest = line_->text;
  const bool has_puzzle = consume(rest, R"({"puzzle": )");
  const std::string_view puzzle = rest.substr(0, has_puzzle ? rest.find('}') + 1 : 0);
  if (rest.substr(puzzle.size()) != (has_puzzle ? R"(, "levels": [)" : R"({"levels": [)") ||
      builder.parser().options().key == "levels")
    return;
  if (!is_shallow(puzzle)) return;
  const Line* first = lines.peek(1);
  in_pack_ =
      first != nullptr && first->text.starts_with('{') && first->text.find(R"("board": 1, )") < 100;
  if (!in_pack_) return;
  builder.input().require_room(64 * puzzle.size(), "the JSON object");
  pack_puzzle_ = puzzle;
  closers_ = "}]";
  at_ = line_->text.size();
}

void BracketReader::require_modulus(std::string_view text, std::string_view mark) const {
  const std::size_t at = text.find(mark);
  if (at == npos) return;
  text.remove_prefix(at + mark.size());
  const Residue modulus = builder_.parser().options().modulus;
  if (const auto own = parse_digits(text.substr(0, text.find_first_of(",)")));
      own && modulus != 0 && *own != modulus)
    fail(worded("this matrix is mod {0}, and is read mod {1}; give `modulus {0}`", *own, modulus));
}

void BracketReader::fail(std::string_view cause) const {
  fail_at(builder_.input(), line_->number, at_ + 1, cause);
}

// The input a character at a time, with a newline at the end of each line.
char BracketReader::peek() {
  while (at_ > line_->text.size()) {
    const std::size_t number = line_->number;
    lines_.pop();
    line_ = lines_.peek();
    if (line_ == nullptr)
      fail_at(builder_.input(), number, at_, "the file ends before its brackets close");
    const std::string_view text = trim(line_->text);
    if (closers_.size() == 1 && text.find("]  [") != npos && text.find(']') < text.find(',')) {
      fail_at(builder_.input(), line_->number, 1,
              "matrices stand side by side; print one under another");
    }
    at_ = text.starts_with("//") || text.starts_with('%') ? line_->text.size() + 1 : 0;
  }
  return at_ < line_->text.size() ? line_->text[at_] : '\n';
}

char BracketReader::take() {
  const char c = peek();
  ++at_;
  return c;
}

// Passes over all but the last character of a comment that ends the line.
bool BracketReader::pass_comment(char c) {
  if (c != '/' && c != '#' && c != '%') return false;
  const std::string_view rest = std::string_view(line_->text).substr(at_);
  if ((c != '/' && rest.find_first_of(kClosers) != npos) ||
      !is_picture_comment(rest, builder_.parser()))
    return false;
  at_ = line_->text.size() - 1;
  return true;
}

char BracketReader::skip_separators() {
  char c = peek();
  for (; is_blank(c) || c == '\n' || c == ',' || c == ';' || pass_comment(c); c = peek()) ++at_;
  return c;
}

void BracketReader::open() {
  if (closers_.size() == kMostDepth)
    fail(fmt::format("brackets are nested past the limit of {} levels", kMostDepth));
  closers_ += kClosers[kOpeners.find(take())];
}

void BracketReader::close(char c) {
  if (c != closers_.back()) fail(fmt::format("'{}' stands where '{}' should", c, closers_.back()));
  closers_.pop_back();
  ++at_;
  if (!closers_.empty()) return;
  in_pack_ = false;
  pass_ending();
}

// What follows the last bracket could change the matrix, as a transpose does. So this comes before
// the picture is handed out.
void BracketReader::pass_ending() {
  std::string_view rest = std::string_view(line_->text).substr(at_);
  for (std::size_t before = 0; before != rest.size();) {
    before = rest.size();
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t,;)]"), rest.size()));
    // These arguments say what the entries are, and leave them in their places.
    if (rest.starts_with("dtype=") || rest.starts_with("order=")) {
      require_modulus(rest, "order=");
      rest.remove_prefix(std::min(rest.find_first_of(",)"), rest.size()));
    }
    if (is_harmless_comment(rest)) rest.remove_prefix(rest.size());
  }
  const std::string_view passed =
      std::string_view(line_->text).substr(at_, rest.data() - line_->text.data() - at_);
  const bool is_extra = passed.find(']') != npos && line_->text.find("Form[") == npos &&
                        passed.find_first_of("#%/") == npos;
  if (!is_extra) at_ += passed.size();
  if (is_extra || (!rest.empty() && !is_opener(rest[0])))
    fail(in_quotes(std::string_view(line_->text).substr(at_)) + " stands outside the brackets");
}

std::optional<std::variant<CellBlock, ObjectText>> BracketReader::next() {
  while (!closers_.empty() || at_ < line_->text.size()) {
    const char c = skip_separators();
    if (c == '{' && builder_.grid().rows == 0 && at_object()) return take_object();
    if (is_opener(c)) {
      open();
      const char first = skip_separators();
      if (builder_.grid().rows > 0 && is_opener(first)) fail("a row cannot hold rows");
      if (is_closer(first) &&
          (closers_.size() > 1 || !std::string_view(line_->text).substr(0, at_).ends_with('[')))
        fail("these brackets are empty; write 0 for off");
    } else if (is_closer(c)) {
      close(c);
      if (in_pack_ && closers_ == "}" && skip_separators() != '}')
        fail(R"(the levels of this pack have been read already; put other keys before "levels")");
      if (builder_.grid().rows > 0) return builder_.take();
    } else if (std::optional<CellBlock> block = is_quote(c) ? read_string() : read_cells({})) {
      return std::move(*block);
    }
  }
  lines_.pop();
  return std::nullopt;
}

// Braces hold an object if a colon follows their first word or string.
bool BracketReader::at_object() {
  char quote = 0;
  const Line* line = line_;
  for (std::size_t ahead = 0; line != nullptr; line = lines_.peek(++ahead)) {
    for (const char c : std::string_view(line->text).substr(ahead == 0 ? at_ + 1 : 0)) {
      if (quote == 0 && (c == ':' || c == ',' || is_opener(c) || is_closer(c))) return c == ':';
      if (is_quote(c) && (quote == 0 || quote == c)) quote = quote == 0 ? c : '\0';
    }
  }
  return true;
}

ObjectText BracketReader::take_object() {
  ObjectText object{{}, line_->number, 0};
  if (in_pack_) object.pack_puzzle = pack_puzzle_;
  std::string& text = object.text;
  bool in_string = false;
  // The parser must not run out of memory: freeing its values takes more, and would end the
  // program. So its copies of the text, and each value, are allowed for beforehand.
  constexpr std::uint64_t kCopies = 8;
  constexpr std::uint64_t kBytesPerMark = 64;
  std::uint64_t marks = 0;
  for (const std::size_t depth = closers_.size(); text.empty() || closers_.size() > depth;) {
    const char c = at_ < line_->text.size() ? line_->text[at_] : peek();
    text += c;
    if (!in_string && (c == '{' || c == '[')) {
      open();
    } else if (!in_string && (c == '}' || c == ']')) {
      close(c);
    } else {
      ++at_;
    }
    if (in_string && c == '\\') text += take();
    if (c == '"') in_string = !in_string;
    if (!in_string && c == ':') ++object.keys;
    if (!in_string && (c == ',' || c == ':' || c == '"' || c == '[' || c == '{')) ++marks;
    builder_.input().require_room(kCopies * text.size() + kBytesPerMark * marks, "the JSON object");
  }
  return object;
}

std::string BracketReader::take_string() {
  const char quote = take();
  std::string text;
  for (char c = 0; (c = take()) != quote; text += c) {
    if (c == '\\') text += std::exchange(c, take());
    builder_.input().require_room(4 * text.size(), "the string");
  }
  if (text.find('\\') == npos) return text;
  const nlohmann::json decoded = nlohmann::json::parse('"' + text + '"', nullptr, false);
  if (!decoded.is_string()) fail("this string has a bad escape");
  return decoded.get<std::string>();
}

// A string is a row, or a board with its rows joined. In a nested list, strings of one cell are
// cells.
std::optional<CellBlock> BracketReader::read_string() {
  const std::size_t column = at_ + 2;
  const std::string text = take_string();
  if (text.find_first_of("/|\n") != npos) {
    if (builder_.grid().rows > 0) fail("a row cannot hold rows");
    builder_.add_rows(text, "/|\n", line_->number, column);
    CellBlock block = builder_.take();
    block.is_joined = true;
    return block;
  }
  if (closers_.size() > 1 && text.size() <= 10 && builder_.parser().parse(text).width() == 1)
    return read_cells(text + " ");
  builder_.add_rows(text, {}, line_->number, column);
  return std::nullopt;
}

// Reads to the end of a list of cells. In MATLAB's, a semicolon or a line break ends a row.
std::optional<CellBlock> BracketReader::read_cells(std::string text) {
  const std::size_t line = line_->number;
  const std::size_t column = at_ + 1 - std::min(at_, text.size());
  for (char c = 0; !is_closer(c = peek());) {
    if (is_opener(c)) fail("a row cannot hold rows");
    if (is_quote(c)) {
      text += take_string();
      continue;
    }
    ++at_;
    if (c == '\n') {
      const std::string_view before = trim(text);
      c = closers_.size() > 1 || before.ends_with(',') || before.ends_with(';') ? ' ' : ';';
    }
    text += c;
    const std::string_view rest =
        std::string_view(line_->text).substr(std::min(at_, line_->text.size()));
    const std::size_t plain =
        std::ranges::find_if(
            rest, [](char next) { return is_opener(next) || is_closer(next) || is_quote(next); }) -
        rest.begin();
    builder_.input().require_room(4 * (text.size() + plain), "the row");
    text.append(rest.substr(0, plain));
    at_ += plain;
  }
  text.erase(text.find_last_not_of(" \t,;") + 1);
  const bool has_rows = text.find(';') != npos;
  if (has_rows && builder_.grid().rows > 0) fail("a row cannot hold rows");
  builder_.add_rows(text, ";", line, column, true);
  close(peek());
  if (!has_rows && !closers_.empty()) return std::nullopt;
  if (!has_rows && at_ < line_->text.size())
    fail("lists stand side by side; if they are rows, put brackets around them all");
  CellBlock block = builder_.take();
  block.is_list = !has_rows;
  block.is_joined = has_rows;
  return block;
}

}  // namespace lightsout::detail

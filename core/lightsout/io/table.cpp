#include <array>
#include <charconv>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/table.hpp>

namespace lightsout {
namespace {

class Encoder {
 public:
  Encoder(Format format, TextBuffer& out)
      : quote_(description_of(format).rows.quote), json_(format == Format::json), out_(out) {}

  void write(const Value& value) { std::visit(*this, static_cast<const Value::variant&>(value)); }

  void operator()(std::monostate /*empty*/) { out_.text += json_ ? "null" : ""; }
  void operator()(bool truth) { out_.text += truth ? "true" : "false"; }

  // Many JSON readers hold numbers as doubles, and would round a larger one.
  void operator()(std::uint64_t number) {
    if (json_ && number > std::uint64_t{1} << 53) return (*this)(std::to_string(number));
    std::array<char, 20> digits;
    out_.text.append(digits.data(),
                     std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  }

  void operator()(const Count& count) {
    std::string_view digits = count.text;
    const bool is_negative = detail::consume(digits, "-");
    const std::optional<std::uint64_t> small = detail::parse_digits(digits);
    if (is_negative && small.value_or(UINT64_MAX) <= std::uint64_t{1} << 53)
      return void(out_.text += count.text);
    small && !is_negative ? (*this)(*small) : (*this)(count.text);
  }

  void operator()(const std::string& text) {
    quote_ != nullptr ? quote_(out_.text, text) : void(out_.text += text);
  }

  void operator()(const BoardView& view) {
    const Board& board = *view.board;
    if (json_) out_.text += "[\"";
    for (std::size_t row = 0; row < board.rows(); ++row) {
      if (row > 0) out_.text += json_ ? "\", \"" : "/";
      append_row(out_.text, view, row);
      if (board.rows() * board.cols() > 1 << 20) out_.drain();
    }
    if (json_) out_.text += "\"]";
  }

  void operator()(const ValueList& list) {
    out_.text += '[';
    for (const Value& value : list) {
      if (&value != list.data()) out_.text += ", ";
      write(value);
    }
    out_.text += ']';
  }

  void operator()(const ValueObject& object) {
    out_.text += '{';
    for (const auto& member : object) {
      out_.text.append(&member == object.data() ? "\"" : ", \"")
          .append(member.first)
          .append("\": ");
      write(member.second);
    }
    out_.text += '}';
  }

 private:
  decltype(RowSyntax::quote) quote_;
  bool json_;
  TextBuffer& out_;
};

}  // namespace

std::string as_plain_text(std::string_view words, Format format) {
  std::string text;
  while (!words.empty()) {
    const std::size_t bytes = detail::character_bytes(words);
    const bool is_control = bytes == 1 && (words[0] < ' ' || words[0] == '\x7f');
    text += bytes == 0 ? "\ufffd" : is_control ? " " : words.substr(0, bytes);
    words.remove_prefix(std::max<std::size_t>(bytes, 1));
  }
  if (!description_of(format).rows.is_for_spreadsheets) return text;
  // A spreadsheet that splits on semicolons starts a cell after each, whatever the quotes say.
  std::string guarded;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(';', start), text.size() - 1) + 1;
    const std::string_view cell = std::string_view(text).substr(start, end - start);
    const std::size_t first = cell.find_first_not_of(start == 0 ? " " : " \"");
    if (first != std::string_view::npos && cell.find_first_of("=+-@") == first) guarded += '\'';
    guarded += cell;
    start = end;
  }
  return guarded;
}

void append_json_line(TextBuffer& out, const Value& value) {
  Encoder(Format::json, out).write(value);
  out.text += '\n';
}

TableWriter::TableWriter(Format format, const std::vector<std::string_view>& columns)
    : format_(format), syntax_(description_of(format).rows) {
  ValueList names;
  for (const std::string_view name : columns) {
    Column column{std::string(columns_.empty() ? syntax_.before : syntax_.between),
                  syntax_.least_width > 0 ? std::max(name.size(), syntax_.least_width) : 0};
    if (format == Format::json) column.before += fmt::format("\"{}\": ", name);
    columns_.push_back(std::move(column));
    names.emplace_back(std::string(name));
  }
  TextBuffer header;
  if (syntax_.has_header) append(header, names);
  header_ = header.text;
}

void TableWriter::append(TextBuffer& out, std::span<const Value> row) const {
  Encoder encoder(format_, out);
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const auto& [before, width] = columns_[i];
    const std::size_t start = (out.text += before).size();
    i < row.size() ? encoder.write(row[i]) : encoder(std::monostate());
    if (width > 0 && out.text.size() >= start && out.text.size() < start + width)
      out.text.insert(start, start + width - out.text.size(), ' ');
  }
  out.text += syntax_.after;
}

void TableWriter::append_numbers(TextBuffer& out, std::span<const std::uint64_t> row) const {
  constexpr std::size_t kMostFields = 8;
  if ((format_ != Format::csv && format_ != Format::bfile) || row.size() - 1 >= kMostFields)
    return append(out, ValueList(row.begin(), row.end()));
  std::array<char, 21 * kMostFields> line;
  char* end = line.data();
  for (const std::uint64_t number : row) {
    end = std::to_chars(end, end + 20, number).ptr;
    *end++ = format_ == Format::csv ? ',' : ' ';
  }
  end[-1] = '\n';
  out.text.append(line.data(), end - line.data());
}

}  // namespace lightsout

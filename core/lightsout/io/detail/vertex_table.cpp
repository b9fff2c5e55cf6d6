#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/vertex_table.hpp>

namespace lightsout::detail {
namespace {

// The fields of a line: words, or text in quotes or brackets. Between commas or tabs a name may
// have spaces. NetworkX's attributes in braces, and a comment, end the line.
class Fields {
 public:
  explicit Fields(std::string_view line) : line_(line), rest_(line) {}

  // Empty at the end.
  std::string_view next() {
    std::string_view field = take();
    while (field == "--" || field == "-" || field == "<->") field = take();
    return field;
  }

  bool at_attributes() const { return rest_.starts_with('{'); }

 private:
  std::string_view take() {
    const auto separates = [](char c) { return is_blank(c) || c == ',' || c == ';'; };
    rest_.remove_prefix(std::ranges::find_if_not(rest_, separates) - rest_.begin());
    if (rest_.empty() || at_attributes() || rest_[0] == '#') return {};
    const char first = rest_[0];
    const char closer = first == '"' ? '"' : first == '(' ? ')' : first == '[' ? ']' : '\0';
    std::size_t end = closer == 0 ? 0 : rest_.find(closer, 1) + 1;
    if (end == 0) {
      end = std::ranges::find_if(rest_, [&](char c) { return separates(c) || c == '#'; }) -
            rest_.begin();
      const std::string_view word = rest_.substr(0, end);
      const bool is_number = std::ranges::all_of(word, is_digit) || parse_decimal(word);
      if (!is_number && first != '-' && first != '<' && has_columns())
        end = std::min(rest_.find_first_of(",;\t"), rest_.size());
    }
    const std::string_view field = trim(rest_.substr(0, end));
    rest_.remove_prefix(end);
    return field;
  }

  // A semicolon at the end, as in "a b;", parts no columns.
  bool has_columns() {
    if (!has_columns_) {
      const std::string_view head =
          line_.substr(0, std::min(line_.find_first_of("({"), line_.size() - 1));
      has_columns_ = head.find_first_of(",;\t") != npos;
    }
    return *has_columns_;
  }

  std::string_view line_;
  std::string_view rest_;
  std::optional<bool> has_columns_;
};

std::string_view unquoted(std::string_view field) {
  const bool is_quoted =
      field.size() >= 2 && field.front() == field.back() && (field[0] == '"' || field[0] == '\'');
  return is_quoted ? field.substr(1, field.size() - 2) : field;
}

std::vector<std::string_view> vertices_in(std::string_view line) {
  std::vector<std::string_view> all;
  Fields fields(line);
  for (std::string_view field; all.size() < 64 && !(field = fields.next()).empty();)
    all.push_back(field);
  return all;
}

// Whether a line starts with two numbers, or is one.
bool is_numbers(std::string_view line) {
  const std::vector<std::string_view> fields = vertices_in(line);
  const auto is_number = [](auto field) { return parse_decimal(unquoted(field)).has_value(); };
  return std::ranges::count_if(fields, is_number) >=
         std::clamp<std::ptrdiff_t>(std::ssize(fields), 1, 2);
}

// What a header's label says of its column.
enum class Column { from, to, neither_end, unknown };

Column column_named(std::string_view label) {
  std::string name = to_lower(label);
  for (const std::string_view word : {"_", " ", "node", "vertex", "id"}) {
    for (std::size_t at = 0; name != word && (at = name.find(word)) != npos;)
      name.erase(at, word.size());
  }
  const auto is_one_of = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, name) > 0;
  };
  if (is_one_of({"from", "source", "src", "tail", "start"})) return Column::from;
  if (is_one_of({"to", "target", "dst", "dest", "destination", "head", "end"})) return Column::to;
  return is_one_of({"", "id", "index", "edge", "unnamed:0", "weight", "cost", "time"})
             ? Column::neither_end
             : Column::unknown;
}

}  // namespace

VertexTable::VertexTable(Input& input, bool has_colons) : input_(input) {
  std::vector<std::string_view> ahead = lines_ahead(input, 3);
  std::erase_if(ahead, [](auto line) { return is_comment(line) || is_empty_line(line); });
  ahead.resize(3);
  const std::vector<std::string_view> first = vertices_in(ahead[0]);
  const bool starts_with_word = !first.empty() && !parse_decimal(unquoted(first[0]));
  const std::optional<std::uint64_t> count = has_colons ? parse_digits(ahead[0]) : std::nullopt;
  std::size_t passed = 0;
  if (has_colons) {
    passed = count || (starts_with_word && ahead[0].find_first_of(":{") == npos) ? 1 : 0;
  } else if (take_header(ahead[0], ahead[1])) {
    passed = 1;
  } else if (!is_numbers(ahead[0]) && !ahead[2].empty() && take_header(ahead[1], ahead[2])) {
    passed = 2;
  } else {
    passed = starts_with_word && is_numbers(ahead[1]) ? 1 : 0;
  }

  DataLines lines(input, false);
  for (; passed > 0; --passed) lines.next("");
  while (const auto line = lines.next("")) {
    if (has_colons) {
      add_lists(*line, lines);
    } else {
      add_line(*line, lines);
    }
    // A token takes as much as a whole edge does elsewhere, until it has become an index.
    input.require_room(kBytesPerEdge * tokens_.size() + name_bytes_, "the graph");
    if (tokens_.size() >= UINT32_MAX) input.fail("the list has 2^32 numbers or more; use sparse6");
  }
  if (count && *count != this->lines())
    input.fail(
        fmt::format("the first line promises {} lists, and there are {}", *count, this->lines()));
  if (has_header() && this->lines() == 0)
    input.fail("this reads as a header with no edges under it");
  if (guessed_among_ > 2 && guessed_among_ == this->lines()) {
    input.fail(
        "this square table may be a matrix with weights: write its entries as 0 and 1, or "
        "head two columns 'from' and 'to'");
  }
  if (has_colons && names_.size() == this->lines()) number_names_by_their_lists();
}

void VertexTable::number_names_by_their_lists() {
  std::vector<Token> places(names_.size(), kWeight);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < lines(); ++i) {
    const Token head = (*this)[i][0];
    if (head < kFirstName || places[head - kFirstName] != kWeight) return;
    places[head - kFirstName] = kFirstName + i;
    names.push_back(names_[head - kFirstName]);
  }
  names_ = std::move(names);
  for (Token& token : tokens_) token = token < kFirstName ? token : places[token - kFirstName];
}

// A header names the two ends, or else a first column that is neither, such as the row names.
bool VertexTable::take_header(std::string_view line, std::string_view under) {
  const std::vector<std::string_view> labels = labels_in(line);
  if (labels.size() < 2) return false;
  const bool has_corner = labels[0].empty();
  // R and pandas name no column of row names, and then quote or indent the header.
  const bool is_set_off = line.starts_with('"') ||
                          (line.data() != input_.peek().data() && is_blank(*(line.data() - 1)));
  const std::vector<std::string_view> fields = vertices_in(under);
  const bool lacks_one = !has_corner && fields.size() == labels.size() + 1;
  const bool counts_rows = lacks_one && (unquoted(fields[0]) == "0" || unquoted(fields[0]) == "1" ||
                                         fields[0] == "[1,]");
  const std::size_t offset = counts_rows && (is_set_off || labels[0] == "[,1]") ? 1 : 0;
  if (counts_rows && offset == 0) return false;
  const auto columns_named = [&](Column kind) {
    std::vector<std::size_t> columns;
    for (std::size_t i = 0; i < labels.size(); ++i) {
      if (column_named(labels[i]) == kind) columns.push_back(i + offset);
    }
    return columns;
  };
  const std::vector<std::size_t> from = columns_named(Column::from);
  const std::vector<std::size_t> to = columns_named(Column::to);
  const std::vector<std::size_t> unknown = columns_named(Column::unknown);
  if (unknown.size() < 2 && (from.empty() || to.empty())) return false;
  const auto is_pair = [&] {
    const std::string_view a = labels[unknown[0]];
    const std::string_view b = labels[unknown[1]];
    return a.size() == b.size() && a.starts_with(b.substr(0, b.size() - 1)) && a != "w" && b != "w";
  };
  // "id" is an edge's in "id,u,v", and a vertex's in "id,friend,weight".
  const auto starts_with_other = [&] {
    if (offset == 1) return count_up(labels) ? labels[0] != "1" : !parse_decimal(labels[0]);
    return has_corner ||
           (unknown[0] > 0 && fields.size() == labels.size() && is_numbers(under) && is_pair());
  };
  if (!from.empty() && !to.empty()) {
    ends_column_ = {from[0], to[0]};
  } else if (starts_with_other()) {
    ends_column_ = {unknown[0], unknown[1]};
    guessed_among_ = unknown.size();
  }
  return has_header();
}

Token VertexTable::token_of(std::string_view field, bool may_be_name) {
  field = unquoted(field);
  if (const auto number = parse_digits(field); number && *number < kFirstName) return *number;
  if (const auto number = parse_decimal(field))
    return std::min(number->natural().value_or(kWeight), kFirstName) == kFirstName
               ? kWeight
               : *number->natural();
  const auto is_word = [](char c) { return is_letter(c) || is_digit(c) || (c & 0x80) != 0; };
  if (!may_be_name || std::ranges::none_of(field, is_word)) return kWeight;
  const auto [found, is_new] = by_name_.try_emplace(std::string(field), kFirstName + names_.size());
  if (is_new) names_.emplace_back(field), name_bytes_ += 4 * kBytesPerVertex + 4 * field.size();
  return found->second;
}

void VertexTable::add_line(std::string_view line, const DataLines& lines) {
  const std::size_t first = tokens_.size();
  const auto add_end = [&](std::string_view field) {
    const bool wants_number = !tokens_.empty() && tokens_[0] < kFirstName;
    const Token token = token_of(field, !wants_number);
    if (field == "->") lines.fail(field, "this graph is directed");
    if (token == kWeight || (token < kFirstName && has_names()))
      lines.fail(field, fmt::format("{} is not the {} of a vertex", quoted(field),
                                    has_names() ? "name" : "number"));
    tokens_.push_back(token);
  };
  if (ends_column_) {
    const std::vector<std::string_view> fields =
        line.find_first_of(",;") == npos || line.find_first_of("\"([") != npos ? vertices_in(line)
                                                                               : labels_in(line);
    const std::size_t last = std::max(ends_column_->first, ends_column_->second);
    const bool is_lone_vertex = fields.size() == 1 && last == 1 && line.find_first_of(",;") == npos;
    if (fields.size() <= last && !is_lone_vertex)
      lines.fail(line, "this line lacks an end that the header names");
    add_end(fields[is_lone_vertex ? 0 : ends_column_->first]);
    if (!is_lone_vertex) add_end(fields[ends_column_->second]);
  } else {
    Fields fields(line);
    for (std::string_view field; !(field = fields.next()).empty();) {
      input_.require_room(kBytesPerEdge * tokens_.size() + name_bytes_, "the graph");
      if (tokens_.size() < first + 2) {
        add_end(field);
      } else {
        tokens_.push_back(token_of(field, has_names()));
      }
      // So long a line that repeats itself is neither a list nor a matrix's row.
      if (tokens_.size() > first + (1 << 16) && tokens_.back() == tokens_.end()[-2]) {
        tokens_.back() = kWeight;
        break;
      }
    }
    if (fields.at_attributes() && tokens_.size() < first + 2) {
      lines.fail(line,
                 "attributes follow no edge, as in NetworkX's multiline lists; use write_edgelist");
    }
  }
  if (tokens_.size() > first) ends_.push_back(static_cast<std::uint32_t>(tokens_.size()));
}

// As in "0: 1 2 3", "0 : 1 2 3;" or "{0: [1, 2], 1: [0]}".
void VertexTable::add_lists(std::string_view line, const DataLines& lines) {
  constexpr std::string_view kBetween = " \t,;[]{}";
  while (true) {
    line.remove_prefix(std::min(line.find_first_not_of(kBetween), line.size()));
    if (line.empty()) return;
    const std::string_view field = line.substr(0, line.find_first_of(" \t,;[]{}:", 1));
    line = trim(line.substr(field.size()));
    const bool is_head = consume(line, ":");
    const Token token = token_of(field, true);
    if (token == kWeight || field.find_first_of("()") != npos || (!is_head && ends_.empty()) ||
        (is_head && trim(line).starts_with('{')))
      lines.fail(field, "an adjacency list has the form 'VERTEX: NEIGHBOURS', without weights");
    if (is_head) ends_.emplace_back();
    tokens_.push_back(token);
    ends_.back() = static_cast<std::uint32_t>(tokens_.size());
    input_.require_room(kBytesPerEdge * tokens_.size() + name_bytes_, "the graph");
  }
}

LabelledGraph VertexTable::graph(const std::vector<Token>& ends, std::vector<Token> lone) const {
  std::vector<Token>& numbers = lone;
  numbers.insert(numbers.end(), ends.begin(), ends.end());
  std::sort(numbers.begin(), numbers.end());
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  numbers.shrink_to_fit();
  if (has_names() && !numbers.empty() && numbers[0] < kFirstName)
    throw InputError(fmt::format("{}: the vertex {} has a name, and others have numbers",
                                 input_.name(), detail::quoted(names_[0])));
  const auto vertex = [&](Token token) {
    return std::ranges::lower_bound(numbers, token) - numbers.begin();
  };
  std::vector<Graph::Edge> edges;
  edges.reserve(ends.size() / 2);
  for (std::size_t i = 0; i < ends.size(); i += 2)
    edges.emplace_back(vertex(ends[i]), vertex(ends[i + 1]));
  LabelledGraph result{Graph(numbers.size(), std::move(edges))};
  if (!has_names()) {
    result.numbers = std::move(numbers);
    return result;
  }
  for (const Token token : numbers) result.names.push_back(names_[token - kFirstName]);
  return result;
}

}  // namespace lightsout::detail

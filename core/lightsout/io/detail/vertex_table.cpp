// Graphs as lines of vertices: a table of tokens, and its readings as edges, as edges under a
// count, and as adjacency lists.
#include <algorithm>
#include <numeric>
#include <unordered_map>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/lines.hpp>

namespace lightsout::detail {
namespace {

// A line's fields, up to any attributes in braces or comment. Between commas or tabs a name may
// have spaces. What stands for the edge itself, as in "a -- b;", is left out.
void split_vertices(std::string_view line, std::vector<std::string_view>& fields) {
  std::size_t end = 0;
  bool is_numeric = true;
  for (bool is_quoted = false;
       end < line.size() && (is_quoted || (line[end] != '#' && line[end] != '{')); ++end) {
    const char c = line[end];
    is_quoted = is_quoted != (c == '"');
    is_numeric = is_numeric && (is_digit(c) || is_blank(c) || c == '.' || c == 'e' || c == '-');
  }
  line = line.substr(0, line.substr(0, end).find_last_not_of(" \t;") + 1);
  fields.clear();
  if (!is_numeric) split_fields(line, separator_in(line), fields);
  for (std::string_view word;
       is_numeric && fields.size() < kMostFieldsInLine && !(word = take_word(line)).empty();) {
    // So long a line that repeats itself is neither a list nor a matrix's row, so the rest is
    // weights.
    if (fields.size() > 1 << 16 && word == fields.back()) return void(fields.emplace_back("0.5"));
    fields.push_back(word);
  }
  std::erase_if(fields, [](auto field) { return field == "--" || field == "-" || field == "<->"; });
}

std::vector<std::string_view> vertices_in(std::string_view line) {
  std::vector<std::string_view> fields;
  split_vertices(line.substr(0, 1 << 12), fields);
  return fields;
}

// Whether a line starts with two numbers, or is one.
bool is_numbers(std::string_view line) {
  const std::vector<std::string_view> fields = vertices_in(line);
  const auto is_number = [](auto field) { return parse_decimal(field).has_value(); };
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

// A vertex's number, or else one of the values from `kFirstName` up.
using Token = std::uint64_t;

class VertexTable {
 public:
  // A field that can be no vertex, such as 0.5.
  static constexpr Token kWeight = UINT64_MAX;
  // Names are numbered in the order in which they first appear.
  static constexpr Token kFirstName = UINT64_MAX - UINT32_MAX;

  // Reads one graph, less its title, header and row names. Where `has_colons`, a list starts at
  // each "VERTEX:", and not at each line.
  VertexTable(Input& input, bool has_colons);

  std::size_t lines() const { return ends_.size(); }
  std::span<const Token> operator[](std::size_t line) const {
    return std::span(tokens_).first(ends_[line]).subspan(line == 0 ? 0 : ends_[line - 1]);
  }
  // Whether a comment that names a vertex stands among the lines, as in LGL.
  bool has_vertex_comment = false;
  // Whether a comment or a column calls the edges directed, as SNAP and Gephi do.
  bool is_called_directed = false;

  bool has_names() const { return !names_.empty(); }
  // Whether a header named the two ends of an edge.
  bool has_header() const { return ends_column_.has_value(); }
  const std::vector<std::string>& names() const { return names_; }

  // The graph on the vertices that appear, numbers in rising order. A pair of ends is an edge.
  LabelledGraph graph(const std::vector<Token>& ends, std::vector<Token> lone) const;

  // Frees the lines, once they have been turned into ends.
  void release() {
    tokens_ = std::vector<Token>();
    ends_ = std::vector<std::uint32_t>();
  }

 private:
  bool take_header(std::string_view line, std::string_view under);
  bool pass_invariants();
  void number_names_by_their_lists();
  void add_line(std::string_view line);
  void add_lists(std::string_view line);
  Token token_of(std::string_view field, bool may_be_name);

  [[noreturn]] void fail(std::string_view part, std::string_view cause) const {
    input_.fail(cause, part.data() - line_.data() + 1);
  }

  Input& input_;
  std::string_view line_;
  std::vector<std::string_view> fields_;
  std::vector<Token> tokens_;
  std::vector<std::uint32_t> ends_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, Token> by_name_;
  std::optional<std::pair<std::size_t, std::size_t>> ends_column_;
  std::uint64_t name_bytes_ = 0;
};

VertexTable::VertexTable(Input& input, bool has_colons) : input_(input) {
  std::vector<std::string_view> ahead = lines_ahead(input, 3);
  std::erase_if(ahead, [](auto line) { return is_comment(line) || is_empty_line(line); });
  ahead.resize(3);
  const std::vector<std::string_view> first = vertices_in(ahead[0]);
  const bool starts_with_word = !first.empty() && !parse_decimal(first[0]);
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

  for (std::optional<std::string_view> whole;
       (!has_colons || pass_invariants()) && (whole = input.read_line());) {
    const std::string_view line = trim(line_ = *whole);
    if (line.starts_with('#') && lines() > 0) {
      const std::string word(trim(line.substr(1)));
      has_vertex_comment = has_vertex_comment || parse_digits(word) || by_name_.contains(word);
    }
    is_called_directed = is_called_directed || line.starts_with("# Directed graph");
    if (is_empty_line(line) || is_comment(line)) continue;
    if (passed > 0) {
      --passed;
    } else if (has_colons) {
      add_lists(line);
    } else {
      add_line(line);
    }
    if (tokens_.size() >= UINT32_MAX) input.fail("the list has 2^32 numbers or more; use sparse6");
  }
  if (count && *count != lines())
    input.fail(fmt::format("the first line promises {} lists, and there are {}", *count, lines()));
  if (has_header() && lines() == 0) input.fail("this reads as a header with no edges under it");
  if (has_colons && names_.size() == lines()) number_names_by_their_lists();
}

// Under lists of numbers may stand lines such as "Girth: 5". Returns false where, after those or an
// empty line, the lists start again.
bool VertexTable::pass_invariants() {
  if (lines() == 0 || has_names() || input_.peek().empty() || is_digit(input_.peek()[0]))
    return true;
  for (bool has_gap = false; !input_.peek().empty(); input_.read_line(), has_gap = true) {
    const std::string_view ahead = input_.peek(256);
    const std::string_view line = trim(ahead.substr(0, ahead.find_first_of("\r\n")));
    const std::string_view head = trim(line.substr(0, line.find(':')));
    const bool is_invariant = head.size() < line.size() && std::ranges::any_of(head, is_letter);
    if (!is_invariant && !is_empty_line(line) && !is_comment(line))
      return !has_gap || parse_digits(head) != tokens_[0];
  }
  return true;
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
  const std::vector<std::string_view> labels = fields_of(line);
  if (labels.size() < 2) return false;
  const bool has_corner = labels[0].empty();
  // R and pandas name no column of row names, and then quote or indent the header.
  const bool is_set_off = line.starts_with('"') ||
                          (line.data() != input_.peek().data() && is_blank(*(line.data() - 1)));
  const std::vector<std::string_view> fields = vertices_in(under);
  const bool lacks_one = !has_corner && fields.size() == labels.size() + 1;
  const bool counts_rows =
      lacks_one && (fields[0] == "0" || fields[0] == "1" || fields[0] == "[1,]");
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
  }
  return has_header();
}

Token VertexTable::token_of(std::string_view field, bool may_be_name) {
  field = strip(field, "\"'");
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

void VertexTable::add_line(std::string_view line) {
  split_vertices(line, fields_);
  if (fields_.size() == kMostFieldsInLine)
    fail(line, "the line has 2^20 fields or more; use sparse6");
  input_.require_room(kBytesPerEdge * (tokens_.size() + fields_.size()) + name_bytes_, "the graph");
  if (!ends_column_) std::erase(fields_, "");
  if (fields_.size() < 2 && line.find('{') != npos)
    fail(line, "attributes follow no edge, as in NetworkX's multiline lists; use write_edgelist");
  if (ends_column_) {
    const auto [from, to] = *ends_column_;
    const bool is_lone_vertex = fields_.size() == 1 && from + to == 1 && separator_in(line) == ' ';
    if (fields_.size() <= std::max(from, to) && !is_lone_vertex)
      fail(line, "this line lacks an end that the header names");
    is_called_directed = is_called_directed || std::ranges::count(fields_, "Directed") > 0;
    if (!is_lone_vertex) fields_ = {fields_[from], fields_[to]};
  }
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const std::string_view field = fields_[i];
    const Token token = token_of(field, tokens_.empty() || has_names());
    if (field == "->") fail(field, "this graph is directed");
    if (i < 2 && (token == kWeight || (token < kFirstName && has_names()))) {
      fail(field, fmt::format("{} is not the {} of a vertex; put quotes round a name, or brackets "
                              "round coordinates",
                              in_quotes(field), has_names() ? "name" : "number"));
    }
    tokens_.push_back(token);
  }
  if (!fields_.empty()) ends_.push_back(static_cast<std::uint32_t>(tokens_.size()));
}

// As in "0: 1 2 3", "0 : 1 2 3;" or "{0: [1, 2], 1: [0]}".
void VertexTable::add_lists(std::string_view line) {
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
      fail(field, "an adjacency list has the form 'VERTEX: NEIGHBOURS', without weights");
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
                                 input_.name(), in_quotes(names_[0])));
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

using VertexLine = std::span<const Token>;

struct Reading {
  std::vector<Token> ends;
  std::vector<Token> lone;

  void add(Token a, Token b) { ends.insert(ends.end(), {a, b}); }

  bool gives_graph_of(const Reading& other) const { return canonical() == other.canonical(); }

 private:
  // Each vertex stands beside a weight, and each edge lower end first.
  std::vector<std::pair<Token, Token>> canonical() const {
    std::vector<std::pair<Token, Token>> pairs;
    for (const auto* list : {&ends, &lone}) {
      for (const Token vertex : *list) pairs.emplace_back(vertex, VertexTable::kWeight);
    }
    for (std::size_t i = 0; i < ends.size(); i += 2)
      pairs.emplace_back(std::minmax(ends[i], ends[i + 1]));
    std::ranges::sort(pairs);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
  }
};

bool has_weight(VertexLine line) { return std::ranges::count(line, VertexTable::kWeight) > 0; }

Reading as_edges(const VertexTable& table) {
  Reading reading;
  reading.ends.reserve(2 * table.lines());
  for (std::size_t i = 0; i < table.lines(); ++i) {
    if (table[i].size() == 1) reading.lone.push_back(table[i][0]);
    if (table[i].size() > 1) reading.add(table[i][0], table[i][1]);
  }
  return reading;
}

// The counts are "N", "N M", "M N", "N N M", or "N" and "M" on two lines. Edges stand one to a
// line, or as showg -e writes them.
std::optional<Reading> as_counted(const VertexTable& table, const Input& input) {
  if (table.lines() == 0 || table.has_names() || table[0].size() > 3) return std::nullopt;
  const VertexLine head = table[0];
  if (has_weight(head) || (head.size() == 3 && head[0] != head[1])) return std::nullopt;
  const std::size_t first = head.size() == 1 && table.lines() > 1 && table[1].size() == 1 ? 2 : 1;
  const std::size_t lines = table.lines() - first;
  Token vertices = head[0];
  Token edges = first == 2 ? table[1][0] : head.size() > 1 ? head.back() : lines;
  std::size_t tokens = 0;
  for (std::size_t i = first; i < table.lines(); ++i) tokens += table[i].size();
  if (vertices == lines && lines > 2 && edges != lines && 2 * edges != lines && 2 * edges != tokens)
    std::swap(vertices, edges);
  const bool in_pairs = edges != lines && 2 * edges != lines;
  if ((in_pairs && tokens != 2 * edges) || vertices >= UINT32_MAX) return std::nullopt;
  Reading reading;
  for (std::size_t i = first; i < table.lines(); ++i) {
    const VertexLine line =
        table[i].first(in_pairs ? table[i].size() : std::min<std::size_t>(table[i].size(), 2));
    if (line.size() % 2 != 0 || std::ranges::max(line) > vertices) return std::nullopt;
    reading.ends.insert(reading.ends.end(), line.begin(), line.end());
  }
  const bool from_zero = std::ranges::count(reading.ends, 0) > 0;
  if (from_zero && std::ranges::count(reading.ends, vertices) > 0) return std::nullopt;
  input.require_room(kBytesPerVertex * vertices, "the graph");
  reading.lone.resize(vertices);
  std::iota(reading.lone.begin(), reading.lone.end(), from_zero ? 0 : 1);
  return reading;
}

// Whether the file is graphs, each under its line "N M", perhaps under their number. A contest's
// closing "0 0" is one of them.
bool is_counted_graphs(const VertexTable& table) {
  Token most_edges = 0;
  std::size_t graphs = 0;
  std::size_t i = table[0].size() == 1 ? 1 : 0;
  for (; i < table.lines() && table[i].size() == 2; ++graphs) {
    const Token vertices = table[i][0];
    const Token edges = table[i++][1];
    Token seen = 0;
    for (; seen < edges && i < table.lines(); ++i) {
      // A third number is a weight, and a fourth makes two edges.
      const VertexLine ends = table[i].first(table[i].size() / 2 * 2);
      if (ends.empty() || std::ranges::max(ends) > vertices) return false;
      seen += ends.size() / 2;
    }
    if (seen != edges) return false;
    most_edges = std::max(most_edges, edges);
  }
  return i == table.lines() && (table[0].size() == 1 ? table[0][0] == graphs : most_edges > 1);
}

// Line by line, each vertex's neighbours without the vertex itself, counted from 0 or from 1. Lists
// of more than four are too wide to pass for edges anyway.
std::optional<Reading> as_bare_lists(const VertexTable& table) {
  for (const Token first : {0, 1}) {
    const auto fits = [&](std::size_t i) {
      return std::ranges::all_of(table[i], [&](Token other) {
        const Token line = other - first;
        return line < table.lines() && line != i &&
               std::ranges::find(table[line], i + first) != table[line].end();
      });
    };
    std::size_t i = 0;
    while (i < table.lines() && table[i].size() <= 4 && fits(i)) ++i;
    if (i < table.lines()) continue;
    Reading reading;
    for (i = 0; i < table.lines(); ++i) {
      for (const Token other : table[i]) reading.add(i + first, other);
    }
    return reading;
  }
  return std::nullopt;
}

// No vertex heads two lines, no line repeats a vertex, and each edge stands at both its ends, or
// always at the earlier or the later one.
std::optional<Reading> as_lists(const VertexTable& table, bool may_have_loops) {
  Reading reading;
  std::unordered_map<Token, std::size_t> places;
  for (std::size_t i = 0; i < table.lines(); ++i) {
    std::vector<Token> line(table[i].begin() + (may_have_loops ? 1 : 0), table[i].end());
    std::ranges::sort(line);
    if (has_weight(line) || !places.emplace(table[i][0], i).second ||
        (!may_have_loops && std::ranges::adjacent_find(line) != line.end()))
      return std::nullopt;
    reading.lone.push_back(table[i][0]);
    for (const Token neighbour : table[i].subspan(1)) reading.add(table[i][0], neighbour);
  }
  const auto place = [&](Token vertex) {
    return places.try_emplace(vertex, places.size()).first->second;
  };
  std::vector<Graph::Edge> arcs;
  for (std::size_t i = 0; i < reading.ends.size(); i += 2)
    arcs.emplace_back(place(reading.ends[i]), place(reading.ends[i + 1]));
  return is_undirected(std::move(arcs)) ? std::optional(std::move(reading)) : std::nullopt;
}

bool each_vertex_heads_a_line(const VertexTable& table) {
  std::vector<Token> heads(table.lines());
  for (std::size_t i = 0; i < table.lines(); ++i) heads[i] = table[i][0];
  if (!std::ranges::is_sorted(heads)) std::ranges::sort(heads);
  for (std::size_t i = table.lines(); i-- > 0;) {
    if (!std::ranges::all_of(
            table[i], [&](Token vertex) { return std::ranges::binary_search(heads, vertex); }))
      return false;
  }
  return true;
}

// Why the fields after an edge's ends may be something else than its weights; empty if they are.
std::string_view doubt_about_weights(const VertexTable& table, std::size_t widest) {
  const auto is_name = [](Token token) {
    return token >= VertexTable::kFirstName && token != VertexTable::kWeight;
  };
  bool has_loop = false;
  bool has_fraction = false;
  bool is_ragged = table.lines() == 1 && widest > 4;
  bool counts_rows = table[0][0] <= 1 && table.lines() > 2;
  for (std::size_t i = 0; i < table.lines(); ++i) {
    const VertexLine line = table[i];
    counts_rows = counts_rows && line[0] == table[0][0] + i;
    if (line.size() < 2) continue;
    if (std::ranges::any_of(line.subspan(2), is_name))
      return "a line has more than two names: put quotes round a name with spaces, or a header "
             "such as 'from type to' above a relation";
    has_loop = has_loop || line[0] == line[1];
    has_fraction = has_fraction || has_weight(line);
    is_ragged = is_ragged || line.size() < widest;
  }
  if (is_ragged && !has_fraction)
    return "the lines are longer than edges are: convert METIS's format, or start each list of "
           "neighbours with its vertex and ':'";
  if (counts_rows && has_loop)
    return "the first column may number the rows: put the header ',from,to' above it";
  const bool is_square = table.lines() + 1 >= widest && table.lines() <= widest + 1;
  return widest > 3 && (has_loop || is_square)
             ? "the lines may be a matrix's rows, or coordinates: head two columns 'from' and 'to'"
             : "";
}

// Any words are vertices, so a first line that shares none with the others may be a title.
bool may_start_with_title(const VertexTable& table, const Reading& edges) {
  const std::vector<std::string>& names = table.names();
  const std::size_t ends = std::min<std::size_t>(2, table[0].size());
  const Token last = std::ranges::max(table[0].first(ends));
  const auto uses = std::ranges::count_if(edges.ends, [&](Token end) { return end <= last; });
  if (names.size() <= ends || table.lines() < 2 || uses > (ends == 2 ? 2 : 0)) return false;
  const auto stem = [&](std::size_t i) {
    return names[i].substr(0, names[i].find_first_of("0123456789"));
  };
  const bool are_alike = stem(0) == stem(ends) || (names[0].size() == 1 && names[ends].size() == 1);
  const std::string both = names[0] + " " + names[1];
  return !are_alike || both == "u v" || both == "V1 V2";
}

// The reading that accounts for the whole table, if all that do give one graph.
Reading only_reading(const VertexTable& table, const Input& input) {
  Reading edges = as_edges(table);
  if (table.has_header() || table.lines() == 0) return edges;
  const auto refuse_if = [&](bool is_doubtful, std::string_view doubt) {
    if (is_doubtful)
      fail_at(
          input, 0, 0,
          worded("{}; or take each line's first two as an edge with `input-format edges`", doubt));
  };
  const auto refuse_either = [&](std::string_view name, std::string_view what) {
    fail_at(input, 0, 0,
            worded("this reads as an edge list, or as {}: choose with `input-format edges` or "
                   "`input-format {}`",
                   what, name));
  };
  refuse_if(table.has_vertex_comment,
            "a comment may name the vertex whose neighbours follow, as in LGL: convert it");
  refuse_if(edges.ends.empty() && (table.has_names() || table.lines() > 1),
            "no line has two vertices, as in 'a b'");
  std::size_t widest = 0;
  std::size_t narrowest = SIZE_MAX;
  for (std::size_t i = 0; i < table.lines(); ++i) {
    widest = std::max(widest, table[i].size());
    narrowest = std::min(narrowest, table[i].size());
  }
  // A matrix of two rows is too small to have been told from an edge list. One edge is both.
  if (const std::vector<Token>& ends = edges.ends;
      table.lines() == 2 && ends.size() == 4 && widest == 2 && ends[1] == ends[2] &&
      std::ranges::max(ends) <= 1 && ends != std::vector<Token>{0, 1, 1, 0})
    refuse_either("adjacency", "an adjacency matrix");
  if (std::optional<Reading> counted = as_counted(table, input);
      counted && !counted->ends.empty()) {
    if (counted->ends.size() > 2 * table.lines()) return std::move(*counted);
    if (!edges.gives_graph_of(*counted)) refuse_either("counted", "edges under a line of counts");
  } else {
    refuse_if(is_counted_graphs(table),
              worded("lines may count cases, vertices and edges: keep one graph under its line 'N "
                     "M', for `input-format counted`"));
  }
  if (widest > 2) {
    if (std::optional<Reading> lists =
            each_vertex_heads_a_line(table) ? as_lists(table, false) : std::nullopt) {
      if (narrowest < widest) return std::move(*lists);
      if (!edges.gives_graph_of(*lists)) refuse_either("lists", "adjacency lists");
      return edges;
    }
    const std::string_view doubt = doubt_about_weights(table, widest);
    refuse_if(!doubt.empty(), doubt);
  }
  refuse_if(table.has_names() && may_start_with_title(table, edges),
            "the first line may be a title or an edge: put '#' before it");
  const std::optional<Reading> bare = edges.ends.empty() ? std::nullopt : as_bare_lists(table);
  refuse_if(bare && !edges.gives_graph_of(*bare),
            "each line may list a vertex's neighbours: start it with the vertex and ':'");
  return edges;
}

}  // namespace

LabelledGraph read_vertex_table(Input& input, GraphFormat format) {
  const std::vector<std::string_view> ahead = lines_ahead(input, 2);
  const bool has_colons = format == GraphFormat::lists && std::ranges::any_of(ahead, [](auto line) {
                            return !is_comment(line) && line.find(':') != npos;
                          });
  VertexTable table(input, has_colons);

  std::optional<Reading> reading;
  if (format == GraphFormat::counted) {
    reading = as_counted(table, input);
    if (!reading)
      fail_at(input, 0, 0, "the first line does not count the vertices and the edges under it");
  } else if (format == GraphFormat::lists) {
    reading = as_lists(table, true);
    if (!reading || (table.has_names() && !each_vertex_heads_a_line(table))) {
      fail_at(
          input, 0, 0,
          worded("these are not the adjacency lists of an undirected graph, with one list for each "
                 "vertex; `matrix` takes a directed puzzle"));
    }
  } else {
    reading = format == GraphFormat::edges ? as_edges(table) : only_reading(table, input);
  }
  if (table.is_called_directed && format != GraphFormat::edges) {
    std::vector<Graph::Edge> arcs;
    for (std::size_t i = 0; i < reading->ends.size(); i += 2)
      arcs.emplace_back(static_cast<std::uint32_t>(reading->ends[i]),
                        static_cast<std::uint32_t>(reading->ends[i + 1]));
    require_undirected(arcs, input);
  }
  table.release();
  return table.graph(reading->ends, std::move(reading->lone));
}

}  // namespace lightsout::detail

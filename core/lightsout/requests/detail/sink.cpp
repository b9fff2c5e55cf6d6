#include <algorithm>
#include <cstdlib>
#include <variant>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/stated_puzzle.hpp>
#include <lightsout/requests/detail/last_step.hpp>
#include <lightsout/requests/detail/sink.hpp>

namespace lightsout::requests {
namespace {

bool wants_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return (refusal == nullptr || *refusal == 0) &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

Sink::Sink(const Request& request, Naming naming, const Columns& columns, bool is_terminal)
    : request_(request),
      naming_(naming),
      form_(request.has("tally")               ? Form::tally
            : request.has("offset")            ? Form::terms
            : request.format == Format::bfile  ? Form::bfile
            : request.format == Format::graph6 ? Form::graph6
                                               : Form::table),
      by_side_(request.has("shape")),
      echo_(request.has("echo") && naming == Naming::graph),
      boards_(
          request.format,
          {request.has("net"), request.has("numbered"), is_terminal, is_terminal && wants_colour()},
          request.modulus()),
      has_puzzle_column_(columns.states_puzzle && request.format == Format::csv &&
                         form_ == Form::table) {
  const std::vector<SizeRange> sizes =
      naming == Naming::size ? request.source.sizes() : std::vector<SizeRange>();
  solids_ = has_solids(sizes);
  formula_ = has_formula(sizes);
  if (formula_) columns_.emplace_back("n");
  if (naming == Naming::size) columns_.emplace_back(by_side_ ? "side" : "rows");
  if (naming == Naming::size && !by_side_) columns_.emplace_back("cols");
  if (solids_) columns_.emplace_back("layers");
  if (naming == Naming::graph) columns_ = {"graph", "vertices"};
  if (naming == Naming::board) columns_ = {"board"};
  naming_columns_ = columns_.size();
  columns_.insert(columns_.end(), columns.names.begin(), columns.names.end());
  if (echo_) columns_.emplace_back("graph6");
  shown_columns_ = columns_.size();
  if (request.has("graph") && naming == Naming::graph) {
    columns_.insert(columns_.end(), kGraphColumns.begin(), kGraphColumns.end());
    wants_graph_counts_ = std::ranges::any_of(
        kGraphColumns, [&](std::string_view name) { return request.goes_by(name, false); });
  }
  if (request.has("where")) filter_.emplace(*request.get("where"), columns_);
  validate(columns);

  const bool is_bfile = request.format == Format::bfile;
  is_simple_ =
      !request.shapes_rows() && (form_ == Form::table || (is_bfile && columns.names.size() == 1));
  const auto choose = [&](std::string_view option, const std::string& name) {
    chosen_.push_back(Settings::about(option, [&] { return column_named(columns_, name); }));
  };
  for (const std::string& name : tallied_columns(request)) choose("tally", name);
  has_zero_terms_ = is_bfile && form_ == Form::tally && filter_ &&
                    !RowFilter::tests(*request.get("where"), columns_[chosen_[0]]);
  if (is_bfile && form_ != Form::tally) {
    request.has("column") ? choose("column", *request.get("column"))
                          : chosen_.push_back(naming_columns_ + columns.for_bfile);
    if (!sizes.empty() && form_ == Form::bfile) index_.emplace(sizes);
    written_columns_ = {"n"};
  }
  for (const std::size_t column : chosen_) written_columns_.push_back(columns_[column]);
  if (chosen_.empty()) written_columns_ = columns_, written_columns_.resize(shown_columns_);
  if (form_ == Form::tally) written_columns_.emplace_back("count");
  if (!request.keeps_values) table_.emplace(request.format, written_columns_);
}

void Sink::validate(const Columns& columns) const {
  const bool is_bfile = request_.format == Format::bfile;
  const bool is_graph6 = request_.format == Format::graph6;
  for (const char* option : {"echo", "top-row", "board", "witness", "solution"}) {
    if (is_bfile && request_.has(option))
      throw InputError(spelled(option) + " does not fit the two columns of a b-file");
  }
  if (!is_bfile && (request_.has("offset") || request_.has("column") || request_.has("against")))
    throw InputError(
        worded("`offset`, `column` and `against` are for b-files, with `format bfile`"));
  if (form_ == Form::tally && is_graph6)
    throw InputError(worded("`tally` is written as csv, json, text or bfile"));
  if (form_ == Form::tally && is_bfile &&
      (tallied_columns(request_).size() > 1 || request_.has("offset") || request_.has("column")))
    throw InputError(worded(
        "as a b-file, `tally` takes one column, which is the index, and no `offset` or `column`"));
  if (is_graph6 && naming_ != Naming::graph)
    throw InputError(worded("`format graph6` needs `graph`"));
  if (columns.repeats && form_ == Form::bfile && naming_ != Naming::none)
    throw InputError(
        worded("this table has several rows for each puzzle, so its b-file needs `offset`"));
  if (columns.repeats && is_graph6)
    throw InputError(
        worded("this table has several rows for each graph; `echo` adds its graph6 to each"));
}

std::string Sink::header() const {
  std::string text = table_ && !request_.draws ? table_->header() : "";
  if (has_puzzle_column_) add_last_field(text, request_.format, ",puzzle");
  return text;
}

std::function<std::string()> Sink::begin_pack() {
  pack_puzzle_.emplace();
  return [this] { return pack_puzzle_->empty() ? "" : pack_puzzle_->substr(2) + ", "; };
}

// Checkpoints hold these names.
std::string Sink::name_of(const ItemName& item) const {
  if (naming_ == Naming::board) return fmt::format("board {}", item.number);
  if (request_.source.has_sizes())
    return by_side_ ? fmt::format("side {}", item.shape.rows)
                    : size_text({.shape = item.shape, .long_side = item.long_side});
  return request_.has("graph") ? fmt::format("graph {}", item.number) : "the puzzle";
}

std::size_t Sink::name_item(const ItemName& item, Numbers& numbers) const {
  if (naming_ != Naming::size)
    return numbers[0] = item.number, numbers[1] = item.shape.cols, naming_columns_;
  std::size_t count = 0;
  if (formula_) numbers[count++] = item.term;
  numbers[count++] = item.shape.rows;
  if (!by_side_) numbers[count++] = item.shape.cols;
  if (solids_) numbers[count++] = item.shape.layers;
  return count;
}

ValueList Sink::whole_row(const ItemName& item, std::span<const Value> values) const {
  Numbers numbers;
  ValueList row;
  row.reserve(wants_graph_counts_ ? columns_.size() : shown_columns_);
  row.insert(row.end(), numbers.begin(), numbers.begin() + name_item(item, numbers));
  if (item.long_side) {
    const std::array<Count, 2> sides = sides_of({.shape = item.shape, .long_side = item.long_side});
    std::ranges::copy(sides, row.begin() + (formula_ ? 1 : 0));
  }
  for (const Value& value : values) {
    // In a table a board is one text, in any format.
    const auto* view =
        request_.is_table || form_ != Form::table ? std::get_if<BoardView>(&value) : nullptr;
    row.push_back(view != nullptr ? to_text(*view) : value);
  }
  row.resize(shown_columns_);
  if (echo_) row.back() = std::string(item.text);
  if (item.graph_counts != nullptr)
    row.insert(row.end(), item.graph_counts->begin(), item.graph_counts->end());

  return row;
}

std::uint64_t Sink::bfile_index(const ItemName& item) const {
  return index_ ? index_->of(item.shape, item.term) : item.number;
}

void Sink::add(runs::Rows& rows, const ItemName& item,
               std::span<const std::uint64_t> numbers) const {
  const bool tallies_numbers = form_ == Form::tally && !filter_ && !echo_ && !wants_graph_counts_ &&
                               naming_columns_ + numbers.size() == shown_columns_;
  if (!(is_simple_ || tallies_numbers) || item.long_side)
    return add(rows, item, ValueList(numbers.begin(), numbers.end()));
  if (form_ == Form::bfile)
    return table_->append_numbers(rows, std::array{bfile_index(item), numbers[0]});
  Numbers row;
  std::size_t count = name_item(item, row);
  for (const std::uint64_t number : numbers) row.at(count++) = number;
  if (tallies_numbers)
    return append_tally_key(rows.text, std::span<const std::uint64_t>(row), chosen_);
  if (table_) return table_->append_numbers(rows, std::span(row).first(count));
  for (std::size_t i = 0; i < count; ++i) rows.values.emplace_back(row[i]);
}

void Sink::add(runs::Rows& rows, const ItemName& item, std::span<const Value> values,
               std::string_view last_field) const {
  ValueList row = whole_row(item, values);
  if (filter_ && !filter_->keeps(row)) {
    if (has_zero_terms_)
      append_tally_key(rows.text, row, chosen_), rows.text.insert(rows.text.size() - 1, "0");
    return;
  }
  if (form_ == Form::tally) return append_tally_key(rows.text, row, chosen_);
  if (form_ == Form::graph6) return rows.text.append(item.text).push_back('\n');
  if (form_ != Form::table) return add_to_bfile(rows, item, row);
  row.resize(shown_columns_);
  if (table_)
    return table_->append(rows, row), add_last_field(rows.text, request_.format, last_field);
  std::ranges::move(row, std::back_inserter(rows.values));
}

void Sink::add_gap(runs::Rows& rows) const {
  if (form_ == Form::terms || form_ == Form::bfile) rows.text += kMissingTerm;
  if (form_ == Form::tally && table_)
    append_tally_key(rows.text, ValueList(columns_.size(), std::string(kUnknownValue)), chosen_);
}

// A row with no name has its index in its first column.
void Sink::add_to_bfile(runs::Rows& rows, const ItemName& item, const ValueList& row) const {
  const Value& value = row[chosen_[0]];
  if (value.index() == 0) return add_gap(rows);
  if (std::holds_alternative<std::string>(value))
    throw InputError(
        worded("`column`: a b-file holds numbers, and {} is a text", columns_[chosen_[0]]));
  const auto* count = std::get_if<Count>(&value);
  const auto* truth = std::get_if<bool>(&value);
  const std::string digits = count != nullptr   ? count->in_full()
                             : truth != nullptr ? *truth ? "1" : "0"
                                                : std::to_string(std::get<std::uint64_t>(value));
  if (form_ == Form::bfile)
    rows.text.append(std::to_string(naming_ == Naming::none ? std::get<std::uint64_t>(row[0])
                                                            : bfile_index(item))) += ' ';
  rows.text.append(digits) += '\n';
}

void Reply::note(Status status, std::string_view message) {
  status_ = std::max(status_, status);
  rows_.note(status, message.empty() ? "" : sink_.name_of(item_).append(message));
}

void Reply::note(const Bounds& bounds, const std::string& subject, bool is_plural) {
  if (!bounds.proven) note(Status::limit, ": " + describe(bounds, subject, is_plural));
}

void Reply::row(std::span<const Value> values) {
  if (sink_.form_ != Sink::Form::table && status_ > Status::answer_is_no)
    return sink_.add_gap(rows_);
  sink_.add(rows_, item_, values, stated_);
  if (sink_.naming_ == Naming::none) pass_on();
}

void Reply::withdraw() {
  if (!sink_.request_.is_table) return;
  rows_.text.resize(text_before_);
  rows_.values.resize(values_before_);
}

void Reply::keep_best_on_stop(const Game& game, const Context& context) {
  // Smaller searches take no time, and threads would contend for the token.
  if (game.puzzle.buttons() > 16 || game.modulus > 2) exit_delay_.emplace(context.stop);
}

void Reply::show_best() {
  if (!exit_delay_ || sink_.form_ != Sink::Form::table || rows_.text.size() <= text_before_) return;
  const RunOptions& run = sink_.request_.run;
  if (rows_.sink && run.output == "-") {
    rows_.drain(1);
    text_before_ = 0;
    for (const std::string& message : std::exchange(rows_.messages, {})) run.tell(message);
    return;
  }
  const std::string_view row = std::string_view(rows_.text).substr(text_before_);
  run.tell(fmt::format("{} was stopped, and its best so far is {}", sink_.name_of(item_),
                       detail::trim(row.substr(0, row.find('\n')))));
}

bool Reply::keeps(std::span<const Value> values) const {
  return !sink_.filter_ || sink_.filter_->keeps(sink_.whole_row(item_, values));
}

void Reply::state(const Game& game) {
  const Format format = sink_.request_.format;
  std::optional<std::string>& pack_puzzle = sink_.pack_puzzle_;
  statement_ = statement_of(game, pack_puzzle.has_value());
  stated_ = statement_in(format, statement_);
  if (pack_puzzle && pack_puzzle->empty() && sink_.naming_ != Naming::size)
    pack_puzzle->swap(stated_);
  if (format != Format::csv || sink_.form_ != Sink::Form::table) return;
  if (sink_.has_puzzle_column_)
    return void(stated_.resize(std::max<std::size_t>(stated_.size(), 1), ','));
  stated_.clear();
  // A board shows its own holes.
  if (const auto words = detail::split(statement_, " ");
      statement_.empty() || (words.size() == 2 && words[1].starts_with("mask=")))
    return;
  throw InputError(
      worded("{} states its puzzle, and the first did not, so the table has no column for it; use "
             "`format json`",
             sink_.name_of(item_)));
}

void Reply::record(ValueObject fields) {
  Sink::Numbers numbers;
  for (std::size_t i = sink_.name_item(item_, numbers); i-- > 0;)
    fields.emplace(fields.begin(), sink_.columns_[i], numbers[i]);
  append_json_line(rows_, std::move(fields));
  add_last_field(rows_.text, Format::json, stated_);
}

// Each puzzle after the first is named, so that one alone reads the same however it was given.
void Reply::begin_text() {
  if (std::exchange(has_text_, true) || item_.number == 1) return;
  rows_.text += '\n';
  if (sink_.naming_ != Naming::board) rows_.text += "# " + sink_.name_of(item_) + "\n";
}

void Reply::text(std::string_view words) {
  begin_text();
  rows_.text += words;
}

void Reply::heading(std::string_view words) {
  if (sink_.request_.format != Format::text) return;
  has_text_ ? void(rows_.text += '\n') : begin_text();
  rows_.text.append("# ").append(words) += '\n';
}

void Reply::list(std::string_view title, std::optional<std::uint64_t> presses,
                 const BoardView& view, const ValueObject& more) {
  ++listed_;
  if (!sink_.request_.draws) {
    ValueList values = presses ? ValueList{listed_, *presses, view} : ValueList{listed_, view};
    for (const auto& [name, value] : more) values.push_back(value);
    row(values);
  } else {
    std::string words = fmt::format("{} {}{}", title, listed_,
                                    presses ? ": " + counted(*presses, "press", "presses") : "");
    for (const auto& [name, value] : more) {
      const auto* other = std::get_if<BoardView>(&value);
      words += fmt::format("; {} {}", name,
                           other != nullptr ? to_text(*other) : std::get<std::string>(value));
    }
    heading(words);
    if (sink_.request_.format == Format::text) rows_.text += stated_;
    draw(view, {title == "board" ? presses : std::nullopt});
  }
  if (!sink_.request_.is_table && (sink_.request_.draws || sink_.naming_ != Naming::none))
    pass_on();
}

// A list may be endless. What comes in quick succession goes out together.
void Reply::pass_on() {
  if (rows_.text.size() < 1 << 16 && !next_write_.has_passed()) return;
  rows_.sink ? rows_.drain(1) : rows_.offer_finished();
  next_write_ = Deadline::after(1e-3);
}

}  // namespace lightsout::requests

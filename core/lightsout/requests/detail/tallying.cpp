// A key is a line with a field for each column, each ended by a tab: a letter for its type, and
// then its text. A count may follow. The table gets nothing before the end, so until then the
// checkpoint keeps the counts, as blocks that wait for their turn.
#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <mutex>
#include <unordered_map>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/requests/detail/last_step.hpp>

namespace lightsout::requests {

using namespace runs;
namespace {

using Counts = std::unordered_map<std::string, std::uint64_t>;

// In the order of the rows: a number of 64 bits, a count, a truth value, a text, an empty field.
constexpr char kNumber = 'a';
constexpr char kCount = 'b';
constexpr char kTruth = 'c';
constexpr char kText = 'd';
constexpr char kEmpty = 'e';

Value value_of(std::string_view field) {
  const std::string text(field.substr(1));
  switch (field[0]) {
    case kNumber:
      return detail::parse_digits(text).value();
    case kCount:
      return Count{text};
    case kTruth:
      return text == "1";
    case kText:
      return text;
    default:
      return {};
  }
}

std::vector<std::string_view> fields_of(std::string_view key) {
  return detail::split(key.substr(0, key.size() - 1), "\t");
}

bool comes_before(std::string_view a, std::string_view b) {
  const auto rank = [](std::string_view field) {
    return std::tuple(field[0], field.find('^') != std::string_view::npos, field.size(), field);
  };
  const auto is_negative = [](std::string_view field) {
    return field.size() > 1 && field[0] == kCount && field[1] == '-';
  };
  return std::ranges::lexicographical_compare(
      fields_of(a), fields_of(b), [&](std::string_view x, std::string_view y) {
        if (is_negative(x) != is_negative(y)) return is_negative(x);
        return is_negative(x) ? rank(y) < rank(x) : rank(x) < rank(y);
      });
}

void append_number(std::string& text, std::uint64_t number) {
  text += kNumber;
  number < 10 ? void(text += static_cast<char>('0' + number))
              : void(text += std::to_string(number));
}

Counts counts_in(std::string_view text) {
  Counts counts;
  const auto add = [&](std::string_view line, std::uint64_t times) {
    const std::size_t key = line.rfind('\t') + 1;
    counts[std::string(line.substr(0, key))] +=
        times * detail::parse_digits(line.substr(key)).value_or(1);
  };
  // Most lines repeat, and are counted by a slot that a cheap hash picks.
  std::array<std::pair<std::string_view, std::uint64_t>, 64> recent{};
  while (!text.empty()) {
    std::size_t length = 0;
    std::size_t hash = 0;
    for (; length < text.size() && text[length] != '\n'; ++length) hash = 11 * hash + text[length];
    auto& [line, times] = recent[hash % recent.size()];
    if (line != text.substr(0, length) && times > 0) add(line, std::exchange(times, 0));
    line = text.substr(0, length), ++times;
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  for (const auto& [line, times] : recent) {
    if (times > 0) add(line, times);
  }
  return counts;
}

// Nothing for an empty field, and for the rows whose values are not known.
std::optional<std::int64_t> index_in(std::string_view key) {
  const std::string_view text = key.substr(1, key.size() - 2);
  if (key[0] == kEmpty || text == kUnknownValue) return std::nullopt;
  std::int64_t index = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
  if (key[0] == kText || error != std::errc() || end != text.data() + text.size())
    throw InputError(worded("`tally`: {} cannot be the index of a b-file", in_quotes(text)));
  return index;
}

// From the least value to the greatest.
std::string bfile_of(const Counts& counts) {
  constexpr std::uint64_t kMostTerms = 10'000'000;
  std::map<std::int64_t, std::uint64_t> terms;
  for (const auto& [key, count] : counts) {
    if (const std::optional<std::int64_t> index = index_in(key)) terms[*index] += count;
  }
  std::string text;
  if (terms.empty()) return text;
  std::int64_t next = terms.begin()->first;
  if (static_cast<std::uint64_t>(terms.rbegin()->first) - next >= kMostTerms)
    throw LimitError("these values lie too far apart for a b-file, which would pass 10^7 terms");
  for (const auto& [index, count] : terms) {
    for (; next < index; ++next) text += std::to_string(next) + " 0\n";
    text += fmt::format("{} {}\n", index, count);
    if (next < INT64_MAX) ++next;
  }
  return text;
}

class Tallying : public Destination {
 public:
  Tallying(std::unique_ptr<Destination> table, std::vector<std::string> columns,
           std::optional<Format> format, const OutputFile* output)
      : table_(std::move(table)), columns_(std::move(columns)), format_(format), output_(output) {}

  bool keeps_work() const override { return table_->keeps_work(); }

  StoredWork stored_work() override {
    StoredWork stored = table_->stored_work();
    was_finished_ = stored.start.next != Position{};
    return stored;
  }

  void write(const Block& block, BlockState state) override {
    if (state == BlockState::broken) return;
    if (was_finished_ && block.items > 0) throw InputError("a tally cannot be extended");
    const Counts counts = counts_in(block.rows.text);
    // So that a column of texts is refused at its first row.
    if (format_ == Format::bfile && !counts.empty()) index_in(counts.begin()->first);
    const std::lock_guard lock(counting_);
    whole_.add(block, counts);
    if (state == BlockState::saved || block.items == 0 || !keeps_work()) return;
    if (unsaved_.empty() || unsaved_.back().block.end() != block.first)
      unsaved_.push_back({{block.first, 0, {}, {}}});
    unsaved_.back().add(block, counts);
  }

  void save(const Unsaved& work) override {
    Unsaved all = work;
    std::unique_lock lock(counting_);
    for (auto& [block, counts] : std::exchange(unsaved_, {})) {
      for (const auto& [key, count] : counts) block.rows.text += key + std::to_string(count) + "\n";
      all.blocks.push_back(std::move(block));
    }
    lock.unlock();
    table_->save(all);
  }

  void end(const RunEnd& ending) override {
    if (ending.outline && !std::exchange(was_finished_, true)) write_counts();
    table_->end(ending);
  }

 private:
  // The counts of consecutive blocks.
  struct Part {
    void add(const Block& next, const Counts& more) {
      for (const auto& [key, count] : more) counts[key] += count;
      if (next.first.stage != block.first.stage) block.first = {next.first.stage, 0};
      block.items = next.end().item - block.first.item;
      block.stream = next.stream;
      block.rows.note(next.rows.code);
      block.rows.methods.add(next.rows.methods);
    }

    Block block;
    Counts counts = {};
  };

  void write_counts() {
    Rows& rows = whole_.block.rows;
    if (format_ != Format::bfile) {
      add_rows(rows);
    } else if (rows.code < Status::limit) {
      rows.text = bfile_of(whole_.counts);
    } else {
      output_->run().tell(
          "the b-file has no terms, since a row is missing and any count might be too low");
    }
    table_->write(whole_.block, BlockState::fresh);
  }

  void add_rows(Rows& rows) const {
    std::vector<std::pair<std::string, std::uint64_t>> counts(whole_.counts.begin(),
                                                              whole_.counts.end());
    std::ranges::sort(
        counts, comes_before, [](const auto& entry) -> auto& { return entry.first; });
    std::vector<std::string_view> names(columns_.begin(), columns_.end());
    names.emplace_back("count");
    const TableWriter writer(format_.value_or(Format::csv), names);
    for (const auto& [key, count] : counts) {
      ValueList row;
      for (const std::string_view field : fields_of(key)) row.push_back(value_of(field));
      row.emplace_back(count);
      if (format_) writer.append(rows, row);
      if (!format_) rows.values.insert(rows.values.end(), row.begin(), row.end());
    }
  }

  std::unique_ptr<Destination> table_;
  std::vector<std::string> columns_;
  std::optional<Format> format_;
  const OutputFile* output_;
  bool was_finished_ = false;
  std::mutex counting_;
  Part whole_;
  std::vector<Part> unsaved_;
};

}  // namespace

void append_tally_key(std::string& text, std::span<const Value> row,
                      std::span<const std::size_t> columns) {
  for (const std::size_t column : columns) {
    const Value& value = row[column];
    if (const auto* number = std::get_if<std::uint64_t>(&value)) {
      append_number(text, *number);
    } else if (const auto* count = std::get_if<Count>(&value)) {
      (text += kCount) += count->text;
    } else if (const auto* truth = std::get_if<bool>(&value)) {
      (text += kTruth) += *truth ? '1' : '0';
    } else if (const auto* words = std::get_if<std::string>(&value)) {
      (text += kText) += *words;
    } else {
      text += kEmpty;
    }
    text += '\t';
  }
  text += '\n';
}

void append_tally_key(std::string& text, std::span<const std::uint64_t> row,
                      std::span<const std::size_t> columns) {
  for (const std::size_t column : columns) append_number(text, row[column]), text += '\t';
  text += '\n';
}

std::unique_ptr<Destination> tallying(std::unique_ptr<Destination> table,
                                      std::vector<std::string> columns,
                                      std::optional<Format> format, const OutputFile* output) {
  return std::make_unique<Tallying>(std::move(table), std::move(columns), format, output);
}

}  // namespace lightsout::requests

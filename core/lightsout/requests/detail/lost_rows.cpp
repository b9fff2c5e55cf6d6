// Compares two tables by their text, since that is all that a finished table keeps of its rows.
#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/requests/detail/identity.hpp>
#include <lightsout/requests/detail/last_step.hpp>
#include <lightsout/requests/detail/size_order.hpp>
#include <lightsout/runs/detail/store/provenance.hpp>

namespace lightsout::requests {

using namespace runs;
namespace {

using RowFields = std::map<std::string, std::string, std::less<>>;

// The columns that are compared stand before any that could hold a separator.
class WrittenRows {
 public:
  WrittenRows(const FileSource& table, Format format) : lines_(read_lines(table)), format_(format) {
    if (description_of(format).kind == FormatKind::sequence) columns_ = {"n"};
    std::string header;
    if (columns_.empty() && format != Format::json && std::getline(*lines_, header))
      columns_ = fields_in(header);
  }

  const std::vector<std::string>& columns() const { return columns_; }

  std::optional<RowFields> next() {
    std::string line;
    if (!std::getline(*lines_, line)) return std::nullopt;
    RowFields row;
    if (format_ == Format::json) {
      const auto object = nlohmann::json::parse(line, nullptr, false);
      for (auto member = object.begin(); object.is_object() && member != object.end(); ++member)
        row[member.key()] = member->is_string() ? member->get<std::string>() : member->dump();
    } else {
      const std::vector<std::string> fields = fields_in(line);
      for (std::size_t i = 0; i < std::min(fields.size(), columns_.size()); ++i)
        row[columns_[i]] = fields[i];
    }
    return row;
  }

 private:
  std::vector<std::string> fields_in(std::string_view line) const {
    std::vector<std::string> fields;
    for (const std::string_view field : detail::split(line, description_of(format_).rows.between)) {
      if (description_of(format_).kind == FormatKind::records || !field.empty())
        fields.emplace_back(detail::trim(field));
    }
    return fields;
  }

  std::unique_ptr<std::istream> lines_;
  Format format_;
  std::vector<std::string> columns_;
};

std::string name_of_row(const RowFields& row, const std::vector<std::string>& naming) {
  std::string name;
  for (const std::string& column : naming) {
    if (const auto field = row.find(column); field != row.end())
      name += fmt::format("{}{}={}", name.empty() ? "" : ",", column, field->second);
  }
  return name;
}

bool is_weaker_row(const RowFields& row, const RowFields& old) {
  const auto text = [](const RowFields& fields, std::string_view column) {
    const auto field = fields.find(column);
    return field == fields.end() ? "" : field->second;
  };
  // Above 0 if it rose, and 0 unless both have a number there.
  const auto change = [&](std::string_view column) {
    const auto now = detail::parse_digits(text(row, column));
    const auto before = detail::parse_digits(text(old, column));
    return !now || !before || now == before ? 0 : now > before ? 1 : -1;
  };
  if (text(row, "proven") != "false") return change("count") < 0;
  if (text(old, "proven") == "true") return true;
  // A worst case is bounded from below by a hard board, and a solution from above by itself.
  const int found = change("lights_left") != 0 ? change("lights_left") : change("presses");
  return row.contains("upper_bound") ? found < 0 || change("upper_bound") > 0
                                     : found > 0 || change("lower_bound") < 0;
}

// Both have their rows in the same order.
std::optional<std::string> first_lost_row(WrittenRows old, WrittenRows fresh,
                                          const Settings& settings) {
  std::vector<std::string> naming = tallied_columns(settings);
  if (naming.empty()) naming = {"n", "graph", "side", "rows", "cols", "layers"};
  while (const std::optional<RowFields> before = old.next()) {
    const std::string name = name_of_row(*before, naming);
    if (name.empty()) return "its rows cannot be compared with the old ones";
    if (settings.has("tally") && name.ends_with(kUnknownValue)) continue;
    std::optional<RowFields> row = fresh.next();
    while (row && name_of_row(*row, naming) != name) row = fresh.next();
    if (!row) return "it has no row for " + name;
    if (is_weaker_row(*row, *before)) return fmt::format("its row for {} is weaker", name);
  }
  return std::nullopt;
}

bool starts_with_sizes_of(const Settings& sweep, const Sweep& old) {
  try {
    return sizes_in_common(old.games.sizes, sweep) > 0;
  } catch (const InputError&) {
    return false;
  }
}

bool names_rows_by_columns(Format format) {
  return description_of(format).kind != FormatKind::sequence;
}

}  // namespace

std::optional<std::string> find_lost_rows(const OutputFile& output, const Provenance& provenance) {
  const auto& [path, contents] = *output.original();
  const Identity& identity = provenance.experiment;
  const Settings sweep = settings_of(sweep_of(identity));
  const Format format = table_format(sweep);
  const bool is_shard = identity.settings.contains("shard");
  // The answer wherever the rows cannot be compared.
  std::optional<std::string> in_doubt;
  if (provenance.exit_code == Status::limit) in_doubt = "a limit cut it short";
  // Otherwise every row is there and exact, except that a b-file ends at an unsolvable size, and
  // that solve need not seek the fewest presses.
  if (!in_doubt && format != Format::bfile && identity.command != "solve") return std::nullopt;

  if (contents.kind != Contents::Kind::finished) {
    if (!file_exists(path)) return std::nullopt;
    if (!in_doubt || is_shard) return in_doubt;
    WrittenRows old({path}, format);
    WrittenRows fresh(output.source(), format);
    if (old.columns() != fresh.columns()) return in_doubt;
    return first_lost_row(std::move(old), std::move(fresh), sweep);
  }
  const Identity& stored = contents.experiment;
  using enum Aspect;
  // Other settings may yet spell the same puzzle, and other sizes may overlap.
  if (difference_apart_from({effort, columns, sizes, rows}, stored, identity)) return in_doubt;
  const Sweep old = sweep_of(stored);
  const Format old_format = table_format(old.question.options);
  if (difference_apart_from({effort, columns, rows}, stored, identity) &&
      !starts_with_sizes_of(sweep, old))
    return in_doubt;
  const bool have_same_names =
      old_format == format || (names_rows_by_columns(old_format) && names_rows_by_columns(format));
  if (is_shard || !have_same_names ||
      difference_apart_from({effort, columns, sizes}, stored, identity))
    return in_doubt;
  // Two pipes may have held different graphs.
  if (!in_doubt && !piped_options(identity).empty()) {
    const std::optional<Provenance> earlier = Provenance::read(path);
    if (!earlier || !earlier->end || !provenance.end ||
        earlier->end->stream != provenance.end->stream)
      return std::nullopt;
  }
  return first_lost_row({{path}, old_format}, {output.source(), format}, sweep);
}

// Nothing records which boards were solved. They are taken for the same unless the rows differ in
// what no search affects.
std::optional<std::string> find_lost_proof(const OutputFile& output, Format format) {
  const std::string& path = output.original()->path;
  if (description_of(format).kind != FormatKind::records || !file_exists(path)) return std::nullopt;
  WrittenRows old({path}, format);
  WrittenRows fresh(output.source(), format);
  std::optional<std::string> loss;
  for (;;) {
    std::optional<RowFields> before = old.next();
    std::optional<RowFields> row = fresh.next();
    if (!before || !row) return before || row ? std::nullopt : loss;
    for (const char* column : {"board", "solvable", "nullity"}) {
      if ((*before)[column] != (*row)[column]) return std::nullopt;
    }
    if ((*before)["proven"] != "true") continue;
    const auto fewest = detail::parse_digits((*before)["presses"]);
    const auto found = detail::parse_digits((*row)["presses"]);
    const bool is_proven = (*row)["proven"] != "false";
    if (is_proven ? found != fewest : found < fewest) return std::nullopt;
    if (!is_proven && !loss) loss = fmt::format("its row for board {} is weaker", (*row)["board"]);
  }
}

}  // namespace lightsout::requests

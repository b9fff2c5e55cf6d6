#include <algorithm>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/parts.hpp>

namespace lightsout::detail {
namespace {

constexpr std::string_view kDigits = "0123456789";

// A number has no leading zero, as a row might.
std::optional<std::size_t> plain_number(std::string_view word) {
  return word.size() > 1 && word[0] == '0' ? std::nullopt : parse_digits(word);
}

bool is_bit(std::string_view field) {
  field = trim(field);
  const auto number =
      field.size() == 1 || field.find('.') != npos ? parse_decimal(field) : std::nullopt;
  return (number && number->natural().value_or(2) <= 1) ||
         (field.size() <= 5 && (to_lower(field) == "true" || to_lower(field) == "false"));
}

// As in "# . ./. # #" or "true/false".
bool is_joined_rows(std::string_view line, const TextRowParser& parser) {
  const Parts rows(line, "/|");
  if ((*rows).size() == line.size()) return false;
  const std::size_t width = parser.parse(*rows).cells;
  return width > 0 && std::ranges::all_of(rows, [&](std::string_view text) {
           const TextRow row = parser.parse(text);
           return row.is_plain() && row.cells == width;
         });
}

}  // namespace

bool is_prose(std::string_view line, const TextRow& row, const TextRowParser& parser) {
  if (row.stray_cells == 0 || is_joined_rows(line, parser)) return false;
  // A prompt, or what MATLAB prints above a matrix.
  if ((line.starts_with('>') || trim(line).ends_with('=')) && std::ranges::any_of(line, is_letter))
    return true;
  // A spreadsheet's row with "NaN" or a label in it is still a row.
  const Parts fields(line, "\t,;");
  if (line.find_first_of("\t,;") != npos && std::ranges::any_of(fields, is_bit)) return false;
  std::size_t words = 0;
  std::size_t bits = 0;
  for (const std::string_view word : Parts(line, " ")) {
    words += word.empty() ? 0 : 1;
    bits += is_bit(word) ? 1 : 0;
  }
  if (words > 2 && bits + 1 >= words) return false;

  const auto is_text = [&](char c) { return is_letter(c) && parser.is_stray(c); };
  const bool has_text = std::ranges::any_of(line, [&](char c) { return is_text(c) || c & 0x80; });
  if (has_text && row.strays.count() >= 3 && 4 * row.stray_cells > row.cells) return true;
  // Under --on, a row may be all letters, and is told from a short word by the rows around it.
  if (parser.has_lit_symbols() && !row.fault) return false;
  if (std::ranges::count_if(fields, [&](auto f) { return std::ranges::any_of(f, is_text); }) > 1)
    return true;
  if (words > 1 && row.stray_cells == row.cells && row.strays.count() == row.cells && has_text)
    return true;
  for (std::size_t at = 0, end = 0; at < line.size(); at = end + 1) {
    end = std::find_if_not(line.begin() + at, line.end(), is_letter) - line.begin();
    const std::string_view word = line.substr(at, end - at);
    const bool capitalised =
        word.size() >= 3 && is_text(word[0]) && word[0] < 'a' && word[1] >= 'a';
    const bool stands_apart = words > 1 || word.size() == trim(line).size();
    const bool varied = row.strays.count() >= 2 && std::ranges::count_if(word, is_text) >= 2;
    if (capitalised || (stands_apart && varied)) return true;
  }
  return false;
}

bool is_picture_comment(std::string_view line, const TextRowParser& parser) {
  line = trim(line);
  if (line.starts_with("//")) return true;
  if (!line.starts_with('#') && !line.starts_with('%')) return false;
  if (line[0] == '%' && !parser.has_lit_symbols()) return true;
  const TextRow row = parser.parse(line);
  const std::string_view rest = line.substr(1);
  const bool mark_stands_alone = rest.starts_with(' ') && rest.find(line[0]) == npos;
  const std::string& lit = parser.lit_symbols();
  // Under --on, '%' may be a cell too.
  if (line[0] == '%' && mark_stands_alone && lit.find('%') == npos &&
      (rest.size() <= 2 || rest.find_first_not_of(lit + " ") != npos))
    return true;
  const Parts words(line, " ");
  const bool is_spaced_row = std::ranges::distance(words) > 2 && row.group == 0 && row.cells > 2 &&
                             std::ranges::all_of(words, [](auto word) { return word.size() <= 1; });
  if (row.is_plain() || is_spaced_row || is_joined_rows(line, parser)) return false;
  if (mark_stands_alone) return row.fault || row.group > 0;
  return is_prose(rest, parser.parse(rest), parser) ||
         (row.fault && std::ranges::all_of(rest, is_letter) && row.stray_cells >= 2);
}

std::string_view title_of(std::string_view line) {
  // The rest of our own heading is about the answer.
  if (line.starts_with("# board ")) line = line.substr(0, line.find(':'));
  line.remove_prefix(std::min(line.find_first_not_of("#%/ \t"), line.size()));
  return line.substr(0, line.find_last_not_of(":,; \t") + 1);
}

bool is_numbered_heading(std::string_view line) {
  line = trim(line);
  const bool hash = consume(line, "#");
  const bool closed = line.ends_with(':') || line.ends_with(')');
  if (closed) line.remove_suffix(1);
  return (hash || closed) && plain_number(trim(line)).value_or(0) > 0;
}

bool is_rule(std::string_view line) {
  line = trim(line);
  const auto is_all = [&](std::string_view symbols) {
    return line.find_first_not_of(symbols) == npos;
  };
  return line.size() >= 3 && line[0] != '0' && line[0] != '1' &&
         (is_all("-") || is_all("=") || is_all("*") || is_all("#") || is_all("~") ||
          (line.find("--") != npos && is_all("-+|: ") &&
           (line[0] == '+' || line.find(':') != npos)));
}

std::vector<std::size_t> size_numbers(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(" \t,;") + 1);
  line = trim(line);
  if (line.empty() || line.size() > 48 || !is_digit(line.front()) || !is_digit(line.back()))
    return {};
  std::vector<std::size_t> numbers;
  for (const std::string_view word : Parts(line, " \t,;xX")) {
    if (word.empty()) continue;
    const auto number = plain_number(word);
    if (!number || numbers.size() == 2) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::vector<std::string_view> labels_in(std::string_view line) {
  // R heads its columns [,1] [,2].
  char separator = trim(line).starts_with("[,") ? ' ' : separator_in(line);
  if (separator == ' ' && line.find('\t') != npos) separator = '\t';
  std::vector<std::string_view> labels;
  for (std::string_view label : Parts(line, {&separator, 1})) {
    label = trim(label);
    if (label.empty() && separator == ' ') continue;
    if (label.size() >= 2 && label.front() == '"' && label.back() == '"')
      label = label.substr(1, label.size() - 2);
    labels.push_back(label);
    if (labels.size() == 1 << 20) break;
  }
  while (!labels.empty() && labels.back().empty()) labels.pop_back();
  return labels;
}

bool count_up(std::span<const std::string_view> labels) {
  if (labels.empty()) return false;
  const std::size_t start = std::min(labels[0].find_first_of(kDigits), labels[0].size());
  const std::size_t end = std::min(labels[0].find_first_not_of(kDigits, start), labels[0].size());
  std::optional<std::size_t> number = plain_number(labels[0].substr(start, end - start));
  return number && std::ranges::all_of(labels, [&](std::string_view label) {
           return consume(label, labels[0].substr(0, start)) &&
                  consume(label, std::to_string((*number)++)) && label == labels[0].substr(end);
         });
}

}  // namespace lightsout::detail

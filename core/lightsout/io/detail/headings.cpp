#include <algorithm>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/lines.hpp>

namespace lightsout::detail {
namespace {

// So much of a line tells what it is.
constexpr std::size_t kTellingBytes = 1 << 12;

// A number has no leading zero, as a row might.
std::optional<std::size_t> plain_number(std::string_view word) {
  return word.size() > 1 && word[0] == '0' ? std::nullopt : parse_digits(word);
}

// As in "# . ./. # #" or "true/false".
bool is_joined_rows(std::string_view line, const RowParser& parser) {
  const std::vector<std::string_view> rows = split(line.substr(0, line.find_last_of("/|")), "/|");
  return rows[0].size() < line.size() &&
         std::ranges::all_of(rows,
                             [&](std::string_view text) {
                               return !text.empty() && parser.parse(text).is_plain();
                             }) &&
         parser.parse(line.substr(line.find_last_of("/|") + 1)).is_plain();
}

}  // namespace

bool is_prose(std::string_view line, const RowParser& parser) {
  line = line.substr(0, kTellingBytes);
  const TextRow row = parser.parse(line);
  if (row.stray_cells == 0 || is_joined_rows(line, parser)) return false;
  // A prompt, or the name of what follows.
  if ((line.starts_with('>') || trim(line).ends_with('=')) && std::ranges::any_of(line, is_letter))
    return true;
  // A row with "NaN" or a label in it is still a row.
  const auto is_value = [&](std::string_view field) {
    const TextRow cell = parser.parse(field);
    return cell.is_plain() && cell.width() == 1 && (cell.symbols['0'] || cell.symbols['1']);
  };
  const std::vector<std::string_view> fields = split(line, "\t,;");
  std::vector<std::string_view> words = split(line, " ");
  std::erase(words, "");
  if (fields.size() > 1 && std::ranges::any_of(fields, is_value)) return false;
  if (words.size() > 2 && std::ranges::count_if(words, is_value) + 1 >= std::ssize(words))
    return false;

  const auto is_text = [&](char c) { return is_letter(c) && parser.is_stray(c); };
  const bool has_text = std::ranges::any_of(line, [&](char c) { return is_text(c) || c & 0x80; });
  if (has_text && row.strays.count() >= 3 && 4 * row.stray_cells > row.width()) return true;
  // With lit symbols, a row may be all letters, and is told from a word by the rows around it.
  if (parser.has_lit_symbols() && !row.fault) return false;
  const auto has_letter = [&](std::string_view part) { return std::ranges::any_of(part, is_text); };
  if (std::ranges::count_if(fields, has_letter) > 1) return true;
  if (words.size() > 1 && has_text && row.strays.count() == row.width()) return true;
  for (std::size_t at = 0, end = 0; at < line.size(); at = end + 1) {
    end = std::find_if_not(line.begin() + at, line.end(), is_letter) - line.begin();
    const std::string_view word = line.substr(at, end - at);
    const bool capitalised =
        word.size() >= 3 && is_text(word[0]) && word[0] < 'a' && word[1] >= 'a';
    const bool stands_apart = words.size() > 1 || word.size() == trim(line).size();
    const bool varied = row.strays.count() >= 2 && std::ranges::count_if(word, is_text) >= 2;
    if (capitalised || (stands_apart && varied)) return true;
  }
  return false;
}

bool is_picture_comment(std::string_view line, const RowParser& parser) {
  line = trim(line).substr(0, kTellingBytes);
  if (line.starts_with("//") || is_our_heading(line)) return true;
  if (!line.starts_with('#') && !line.starts_with('%')) return false;
  const std::string_view rest = line.substr(1);
  const bool mark_stands_alone = rest.starts_with(' ') && rest.find(line[0]) == npos;
  // With lit symbols, '%' may be a cell too.
  if (const std::string& lit = parser.options().lit_symbols;
      line[0] == '%' && (lit.empty() || (mark_stands_alone && lit.find('%') == npos &&
                                         rest.find_first_not_of(lit + " ") != npos)))
    return true;
  const TextRow row = parser.parse(line);
  const bool is_spaced_row = row.fields > 2 && row.fields == row.width();
  if (row.is_plain() || is_spaced_row || is_joined_rows(line, parser)) return false;
  if (mark_stands_alone) return row.fault || row.group > 0;
  return is_prose(rest, parser) ||
         (row.fault && std::ranges::all_of(rest, is_letter) && row.stray_cells >= 2);
}

std::string_view title_of(std::string_view line) {
  // The rest of our own heading is about the answer.
  if (is_our_heading(line)) line = line.substr(0, line.find(':'));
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
  return line.size() >= 3 && !is_digit(line[0]) &&
         (is_all("- ") || is_all("= ") || is_all("*") || is_all("#") || is_all("~") ||
          (line.find("--") != npos && is_all("-+|,: ") && line.find_first_of("+:") != npos));
}

std::vector<std::size_t> size_numbers(std::string_view line) {
  line = trim(line.substr(0, line.find_last_not_of(" \t,;") + 1));
  if (line.empty() || line.size() > 48 || !is_digit(line.front()) || !is_digit(line.back()) ||
      line.find("\t\t") != npos)
    return {};
  std::vector<std::size_t> numbers;
  for (std::size_t at = 0, end = 0; at < line.size(); at = line.find_first_not_of(" \t,;xX", end)) {
    end = std::find_if_not(line.begin() + at, line.end(), is_digit) - line.begin();
    const auto number = plain_number(line.substr(at, end - at));
    if (!number || numbers.size() == 2) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

bool count_up(std::span<const std::string_view> labels) {
  if (labels.empty()) return false;
  const std::string_view first = labels[0];
  if (first == "a" || first == "A") {
    char letter = first[0];
    return std::ranges::all_of(labels, [&](auto label) { return label == std::string{letter++}; });
  }
  const std::size_t start = std::min(first.find_first_of("0123456789"), first.size());
  const std::size_t end = std::min(first.find_first_not_of("0123456789", start), first.size());
  std::optional<std::size_t> number = plain_number(first.substr(start, end - start));
  return number && std::ranges::all_of(labels, [&](std::string_view label) {
           return consume(label, first.substr(0, start)) &&
                  consume(label, std::to_string((*number)++)) && label == first.substr(end);
         });
}

}  // namespace lightsout::detail

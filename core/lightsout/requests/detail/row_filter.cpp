#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/questions/detail/nullity_finder.hpp>
#include <lightsout/requests/detail/row_filter.hpp>

namespace lightsout::requests {
namespace {

struct Comparison {
  std::string_view sign;
  bool if_less, if_equal, if_greater;
};

constexpr auto kComparisons = std::to_array<Comparison>({{"<=", true, true, false},
                                                         {">=", false, true, true},
                                                         {"!=", true, false, true},
                                                         {"==", false, true, false},
                                                         {"=", false, true, false},
                                                         {"<", true, false, false},
                                                         {">", false, false, true}});

Value constant_from(std::string_view text) {
  if (text == "true" || text == "false") return text == "true";
  const bool is_negative = text.size() > 1 && text[0] == '-';
  const std::string_view digits = text.substr(is_negative ? 1 : 0);
  if ((is_negative || text.size() > 19) && digits[0] != '0' &&
      std::ranges::all_of(digits, detail::is_digit))
    return Count{std::string(text)};
  if (text.find(" and ") != std::string_view::npos)
    throw InputError(worded("`where`: join tests with a comma, as in 'rows>3,nullity=0'"));
  if (text.starts_with("2^") && text.size() < 9 && text.size() > 2 &&
      std::ranges::all_of(text.substr(2), detail::is_digit))
    return detail::power_of_two(parse_integer(text.substr(2)));
  return Settings::about("where", [&] { return parse_integer(text); });
}

std::optional<std::uint64_t> as_word(const Value& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
  const auto* number = std::get_if<std::uint64_t>(&value);
  return number != nullptr ? std::optional(*number) : std::nullopt;
}

// Nothing unless both are numbers.
std::optional<std::strong_ordering> order_of(const Value& a, const Value& b) {
  const std::optional<std::uint64_t> left = as_word(a);
  const std::optional<std::uint64_t> right = as_word(b);
  if (left && right) return *left <=> *right;
  if ((!left && !std::holds_alternative<Count>(a)) || (!right && !std::holds_alternative<Count>(b)))
    return std::nullopt;
  return compare(left ? Count::of(*left) : std::get<Count>(a),
                 right ? Count::of(*right) : std::get<Count>(b));
}

}  // namespace

std::size_t column_named(std::span<const std::string_view> columns, std::string_view name,
                         std::string_view option) {
  const auto found = std::ranges::find(columns, name);
  if (found != columns.end()) return found - columns.begin();
  std::string known;
  for (const std::string_view column : columns) known.append(known.empty() ? "" : ", ") += column;
  throw InputError(fmt::format("{}: the table has no column {}; choose from {}", spelled(option),
                               in_quotes(name), known));
}

RowFilter::RowFilter(std::string_view text, std::span<const std::string_view> columns) {
  if (text.empty()) return;
  for (const std::string_view part : detail::split(text, ",")) {
    const std::size_t at = std::min(part.find_first_of("<>=!"), part.size());
    const auto found = std::ranges::find_if(
        kComparisons, [&](const Comparison& c) { return part.substr(at).starts_with(c.sign); });
    if (found == kComparisons.end())
      throw InputError(
          worded("`where`: {} is no condition such as 'nullity>0', which a shell needs in quotes",
                 in_quotes(part)));
    const std::string_view other = detail::trim(part.substr(at + found->sign.size()));
    const bool is_column =
        !other.empty() && detail::is_letter(other[0]) && other != "true" && other != "false";
    conditions_.push_back(
        {std::string(part), column_named(columns, detail::trim(part.substr(0, at)), "where"),
         found->if_less, found->if_equal, found->if_greater,
         is_column ? std::optional(column_named(columns, other, "where")) : std::nullopt,
         is_column ? Value() : constant_from(other)});
  }
}

bool RowFilter::tests(std::string_view text, std::string_view column) {
  return std::ranges::any_of(detail::split(text, ",<>=!"),
                             [&](std::string_view side) { return detail::trim(side) == column; });
}

bool RowFilter::keeps(std::span<const Value> row) const {
  return std::ranges::all_of(conditions_, [&](const Condition& condition) {
    const Value& left = row[condition.column];
    const Value& right = condition.other_column ? row[*condition.other_column] : condition.constant;
    if (left.index() == 0 || right.index() == 0) return false;
    const std::optional<std::strong_ordering> order = order_of(left, right);
    if (!order)
      throw InputError(
          worded("`where`: {} compares a text, not a number", in_quotes(condition.text)));
    return std::is_lt(*order)   ? condition.if_less
           : std::is_eq(*order) ? condition.if_equal
                                : condition.if_greater;
  });
}

}  // namespace lightsout::requests

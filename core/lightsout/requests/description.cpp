#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/requests/description.hpp>

namespace lightsout::requests {

using Kind = OptionType::Kind;

OptionType flag() { return {Kind::flag}; }

OptionType number(std::string_view label, std::uint64_t least, std::uint64_t most) {
  return {Kind::number, label,
          [=](std::string_view text) { return std::to_string(parse_integer(text, least, most)); }};
}

// To the microsecond, and never 0, which is no time.
OptionType duration() {
  return {Kind::time, "TIME", [](std::string_view text) {
            return fmt::format("{:f}", std::max(parse_seconds(text), 1e-6));
          }};
}

OptionType name_among(std::vector<std::string_view> choices, std::string_view what) {
  const auto canonical = [choices, what](std::string_view text) {
    std::vector<detail::Named<bool>> table;
    table.reserve(choices.size());
    for (const std::string_view choice : choices) table.push_back({choice, true});
    return std::string(detail::find_named(table, text, what).name);
  };
  return {Kind::name, "NAME", canonical, std::move(choices)};
}

OptionType words(std::string_view label) { return {Kind::text, label}; }
OptionType file(std::string_view label) { return {Kind::file, label}; }
OptionType board(std::string_view label) { return {Kind::board, label}; }

// The completion reads the choices from this text.
std::string Option::full_help() const {
  std::string text;
  for (const std::string_view& choice : type.choices) {
    text.append(text.empty() ? "" : &choice == &type.choices.back() ? " or " : ", ").append(choice);
    if (choice == default_value) text += " (default)";
  }
  const auto add = [&](const std::string& part) { text += (text.empty() ? "" : "; ") + part; };
  if (!help.empty()) add(with_options_spelled(help));
  if (!default_value.empty() && type.choices.empty()) add("default: " + std::string(default_value));
  return text;
}

const Option* Description::find(std::string_view option) const {
  for (const OptionGroup& group : groups) {
    const auto found = std::ranges::find(group.options, option, &Option::name);
    if (found != group.options.end()) return &*found;
  }
  return nullptr;
}

void Description::validate(const Settings& settings) const {
  for (const auto& [given, value] : settings.values) {
    if (given == "sizes" || (given == "boards" && reads_boards())) continue;
    const Option* option = find(given);
    if (option == nullptr) throw InputError(fmt::format("{} takes no {}", name, spelled(given)));
    if (option->type.canonical) settings.parse(given, option->type.canonical);
    if (!option->needed.empty() && !settings.has(option->needed))
      throw InputError(fmt::format("{} needs {}", spelled(given), spelled(option->needed)));
    for (const std::string_view other : detail::split(option->excluded, " "))
      settings.forbid_with(given, {other});
  }
}

void Description::require_fit(const Settings& settings, Residue modulus) const {
  for (const auto& [given, value] : settings.values) {
    const Option* option = find(given);
    if (option != nullptr && option->needs_two_states) require_two_states(modulus, spelled(given));
  }
}

std::vector<std::string> Description::inputs(const Settings& settings) const {
  std::vector<std::string> values;
  for (const auto& [given, value] : settings.values) {
    const Option* option = find(given);
    if (given == "boards" || (option != nullptr && (option->type.kind == Kind::file ||
                                                    option->type.kind == Kind::board)))
      values.push_back(value);
  }
  return values;
}

const Description& question_named(std::string_view name) {
  return detail::find_named(questions(), name, "question");
}

}  // namespace lightsout::requests

// Between a Sweep and its settings. Stored files hold the names, so they do not change.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/runs/sweep.hpp>

namespace lightsout {
namespace {

using Question = decltype(Sweep::question);
using Keep = NullityQuestion::Keep;

Question nullity_from(const Settings& settings) {
  return NullityQuestion{settings.has("primitive")  ? Keep::primitive
                         : settings.has("singular") ? Keep::singular
                                                    : Keep::all,
                         settings.integer("check-sample", 1, 10'000'000).value_or(0),
                         settings.integer("seed").value_or(1)};
}

void add_settings(const NullityQuestion& question, Settings& settings) {
  if (question.keep != Keep::all)
    settings.values[question.keep == Keep::singular ? "singular" : "primitive"];
  if (question.sample > 0) settings.values["check-sample"] = std::to_string(question.sample);
  settings.values["seed"] = std::to_string(question.seed);
}

Question minimal_from(const Settings& settings) {
  if (settings.has("seed") && settings.get("start") != "random")
    throw InputError("--seed needs --start random");
  return MinimalQuestion{settings.parse("search", search_named).value_or(Search::automatic),
                         !settings.has("no-symmetry"), settings.integer("seed").value_or(1),
                         settings.has("top-row")};
}

void add_settings(const MinimalQuestion& question, Settings& settings) {
  settings.values["search"] = name_of(question.search);
  if (!question.use_symmetry) settings.values["no-symmetry"];
  if (settings.get("start") == "random") settings.values["seed"] = std::to_string(question.seed);
  if (question.top_row) settings.values["top-row"];
}

Question unreachable_from(const Settings& /*settings*/) { return UnreachableQuestion{}; }

void add_settings(const UnreachableQuestion& /*question*/, Settings& /*settings*/) {}

Question worst_from(const Settings& settings) {
  return WorstQuestion{settings.has("closest"), settings.has("board"),
                       settings.parse("effort", parse_seconds)};
}

void add_settings(const WorstQuestion& question, Settings& settings) {
  if (question.closest) settings.values["closest"];
  if (question.board) settings.values["board"];
  if (question.effort) settings.values["effort"] = fmt::format("{:f}", *question.effort);
}

// In the order of the alternatives.
constexpr auto kQuestions =
    std::to_array<detail::Named<Question (*)(const Settings&)>>({{"nullity", nullity_from},
                                                                 {"minimal", minimal_from},
                                                                 {"unreachable", unreachable_from},
                                                                 {"worst", worst_from}});

constexpr auto kDefaults = std::to_array<std::string_view>(
    {"rule=plus", "topology=grid", "method=auto", "search=auto", "seed=1", "input-format=auto"});

}  // namespace

Sweep Sweep::from(std::string_view question, const Settings& settings) {
  return {
      GameSpec::from(settings),
      detail::find_named(kQuestions, question, "sweep").value(settings),
      {settings.parse("method", method_named).value_or(Method::automatic), settings.has("check")},
      choose_format(settings, {Format::csv, Format::json, Format::bfile, Format::text}),
      settings.has("echo")};
}

std::string_view Sweep::question_name() const { return kQuestions[question.index()].name; }

Settings Sweep::settings() const {
  Settings result = games.settings();
  std::visit([&](const auto& asked) { add_settings(asked, result); }, question);
  result.values["method"] = name_of(options.method);
  result.values["format"] = name_of(format);
  if (options.check) result.values["check"];
  if (echo) result.values["echo"];
  std::erase_if(result.values, [](const auto& entry) {
    return std::ranges::count(kDefaults, entry.first + "=" + entry.second) > 0;
  });
  return result;
}

}  // namespace lightsout

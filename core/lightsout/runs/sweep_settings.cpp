// Between a Sweep and its settings. Stored files hold the names, so they do not change.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/runs/detail/sweeps/long_sizes.hpp>
#include <lightsout/runs/sweep.hpp>

namespace lightsout {
namespace {

using Question = decltype(Sweep::question);
using Keep = NullityQuestion::Keep;

void add_flags(Settings& settings, std::initializer_list<std::pair<const char*, bool>> flags) {
  for (const auto& [name, is_set] : flags) {
    if (is_set) settings.values[name];
  }
}

Question nullity_from(const Settings& settings) {
  for (const std::string option : {"start", "target"}) {
    if (settings.has(option) && !settings.has("solutions"))
      throw InputError("--" + option + " needs --solutions");
  }
  return NullityQuestion{settings.has("primitive")  ? Keep::primitive
                         : settings.has("singular") ? Keep::singular
                                                    : Keep::all,
                         settings.integer("check-sample", 1, 10'000'000).value_or(0),
                         settings.integer("seed").value_or(1), settings.has("rank"),
                         settings.has("solutions")};
}

void add_settings(const NullityQuestion& question, Settings& settings) {
  if (question.keep != Keep::all)
    settings.values[question.keep == Keep::singular ? "singular" : "primitive"];
  if (question.sample > 0) settings.values["check-sample"] = std::to_string(question.sample);
  settings.values["seed"] = std::to_string(question.seed);
  if (!question.long_sizes.empty()) settings.values["sizes"] = question.long_sizes;
  add_flags(settings, {{"rank", question.rank}, {"solutions", question.solutions}});
}

Question minimal_from(const Settings& settings) {
  if (settings.has("seed") && settings.get("start") != "random")
    throw InputError("--seed needs --start random");
  settings.forbid_with("top-row", {"count", "by-presses", "quiet-patterns"});
  settings.forbid_with("by-presses", {"count", "search"});
  settings.forbid_with("quiet-patterns", {"start", "target"});
  return MinimalQuestion{settings.parse("search", search_named).value_or(Search::automatic),
                         !settings.has("no-symmetry"),
                         settings.integer("seed").value_or(1),
                         settings.has("top-row"),
                         settings.has("count"),
                         settings.has("by-presses"),
                         settings.has("quiet-patterns")};
}

void add_settings(const MinimalQuestion& question, Settings& settings) {
  settings.values["search"] = name_of(question.search);
  if (settings.get("start") == "random") settings.values["seed"] = std::to_string(question.seed);
  add_flags(settings, {{"no-symmetry", !question.use_symmetry},
                       {"top-row", question.top_row},
                       {"count", question.count},
                       {"by-presses", question.by_presses},
                       {"quiet-patterns", question.quiet_patterns}});
}

// For the questions that have no options.
template <class Plain>
Question plain_from(const Settings& /*settings*/) {
  return Plain{};
}

template <class Plain>
requires std::is_empty_v<Plain>
void add_settings(const Plain& /*question*/, Settings& /*settings*/) {}

Question reach_from(const Settings& settings) {
  for (const std::string option : {"list", "start"}) {
    if (settings.has(option) && !settings.has("orbits"))
      throw InputError("--" + option + " needs --orbits");
  }
  return ReachQuestion{settings.has("orbits"), settings.has("list") || settings.has("start")};
}

void add_settings(const ReachQuestion& question, Settings& settings) {
  add_flags(settings, {{"orbits", question.orbits}, {"list", question.list}});
}

Question solve_from(const Settings& settings) {
  return SolveQuestion{settings.has("minimal"), settings.has("closest"), settings.has("hint")};
}

void add_settings(const SolveQuestion& question, Settings& settings) {
  add_flags(
      settings,
      {{"minimal", question.minimal}, {"closest", question.closest}, {"hint", question.hint}});
}

Question worst_from(const Settings& settings) {
  return WorstQuestion{settings.has("closest"), settings.has("board"),
                       settings.parse("effort", parse_seconds)};
}

void add_settings(const WorstQuestion& question, Settings& settings) {
  add_flags(settings, {{"closest", question.closest}, {"board", question.board}});
  if (question.effort) settings.values["effort"] = fmt::format("{:f}", *question.effort);
}

// In the order of the alternatives.
constexpr auto kQuestions = std::to_array<detail::Named<Question (*)(const Settings&)>>(
    {{"nullity", nullity_from},
     {"minimal", minimal_from},
     {"unreachable", plain_from<UnreachableQuestion>},
     {"worst", worst_from},
     {"depths", plain_from<DepthsQuestion>},
     {"reach", reach_from},
     {"solve", solve_from},
     {"kernel", plain_from<KernelQuestion>},
     {"determinant", plain_from<DeterminantQuestion>}});

RowOptions rows_from(const Settings& settings) {
  RowOptions rows{settings.get("where").value_or(""),
                  {},
                  settings.get("column").value_or(""),
                  settings.integer("offset", 0, kMaxSide)};
  for (const std::string option : {"where", "tally", "column"}) {
    if (settings.get(option) == "") throw InputError("--" + option + " needs a column");
  }
  if (const auto names = settings.get("tally")) {
    for (const std::string_view name : detail::split(*names, ","))
      rows.tally.emplace_back(detail::trim(name));
  }
  return rows;
}

Format format_from(const Settings& settings) {
  if (!settings.has("format") && (settings.has("offset") || settings.has("column"))) {
    require_fitting_name(settings.get("output").value_or(""), Format::bfile,
                         "--offset and --column write a b-file");
    return Format::bfile;
  }
  return choose_format(settings,
                       {Format::csv, Format::json, Format::bfile, Format::text, Format::graph6});
}

constexpr auto kDefaults = std::to_array<std::string_view>(
    {"rule=plus", "topology=grid", "method=auto", "search=auto", "seed=1", "input-format=auto"});

}  // namespace

Sweep Sweep::from(std::string_view question, const Settings& settings) {
  const std::string sizes = settings.get("sizes").value_or("");
  const bool are_long = question == "nullity" && runs::LongSizes::are_in(sizes);
  Settings games = settings;
  if (are_long) games.values.erase("sizes");
  Sweep sweep{
      GameSpec::from(games),
      detail::find_named(kQuestions, question, "sweep").value(settings),
      {settings.parse("method", method_named).value_or(Method::automatic), settings.has("check")},
      format_from(settings),
      settings.has("echo"),
      rows_from(settings)};
  if (are_long) std::get<NullityQuestion>(sweep.question).long_sizes = sizes;
  return sweep;
}

std::string_view Sweep::question_name() const { return kQuestions[question.index()].name; }

Settings Sweep::settings() const {
  Settings result = games.settings();
  std::visit([&](const auto& asked) { add_settings(asked, result); }, question);
  // Only a determinant is over the integers unless it is told otherwise.
  if (games.modulus == 2 && !std::holds_alternative<DeterminantQuestion>(question))
    result.values.erase("modulus");
  result.values["method"] = name_of(options.method);
  result.values["format"] = name_of(format);
  add_flags(result, {{"check", options.check}, {"echo", echo}});
  if (!rows.where.empty()) result.values["where"] = rows.where;
  for (const std::string& name : rows.tally)
    result.values["tally"] += (&name == rows.tally.data() ? "" : ",") + name;
  if (!rows.column.empty()) result.values["column"] = rows.column;
  if (rows.offset) result.values["offset"] = std::to_string(*rows.offset);
  std::erase_if(result.values, [](const auto& entry) {
    return std::ranges::count(kDefaults, entry.first + "=" + entry.second) > 0;
  });
  return result;
}

}  // namespace lightsout

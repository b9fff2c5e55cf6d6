#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/source.hpp>
#include <lightsout/runs/detail/store/checksum.hpp>
#include <lightsout/runs/detail/store/files.hpp>
#include <lightsout/runs/detail/store/identity.hpp>
#include <lightsout/runs/shard.hpp>

namespace lightsout::runs {
namespace {

constexpr auto kInputOptions =
    std::to_array<std::string_view>({"graph", "matrix", "mask", "stencil", "start", "target"});

// In the order of the aspects.
constexpr auto kSettingsOfAspect =
    std::to_array<std::string_view>({"effort method search no-symmetry minimal check check-sample",
                                     "format board top-row rank solutions count hint echo",
                                     "where singular primitive tally column offset", "sizes"});

// A board may be a word, which then takes precedence over a file of that name.
bool names_input(const std::string& option, const std::string& value) {
  if (std::ranges::count(kInputOptions, option) == 0) return false;
  const std::string word = detail::to_lower(value);
  const bool is_board = option == "start" || option == "target";
  return !(is_board && (word == "on" || word == "off" || word == "random")) && names_file(value);
}

// A file may hold a value as it was typed, such as 1e3 for 1000, or an option that changed nothing.
Identity respelled(Identity identity) {
  try {
    const Settings canonical = sweep_of(identity).settings();
    std::erase_if(identity.settings, [&](const auto& entry) {
      return entry.first != "shard" && !canonical.has(entry.first);
    });
    for (const auto& [name, value] : canonical.values) identity.settings[name].value = value;
  } catch (const InputError&) {
    return identity;
  }
  return identity;
}

std::string checksum_of(const std::string& path) {
  if (is_piped(path)) return std::string(kStreamChecksum);
  try {
    FileReader file({path});
    Checksum checksum;
    add_from(file, UINT64_MAX, checksum);
    return checksum.text();
  } catch (const OutputError& error) {
    throw InputError(error.what());
  }
}

std::string describe(const std::string& name, const Identity& identity) {
  const auto found = identity.settings.find(name);
  if (found == identity.settings.end()) return name == "sizes" ? "no sizes" : "no --" + name;
  const std::string& value = found->second.value;
  return fmt::format("{}{}{}{}", name == "sizes" ? "the " : "--", name, value.empty() ? "" : " ",
                     value);
}

}  // namespace

Identity identify(const Sweep& sweep, const std::optional<Shard>& shard) {
  Identity identity{std::string(sweep.question_name()), {}};
  for (const auto& [name, value] : sweep.settings().values)
    identity.settings[name] = {value, names_input(name, value) ? checksum_of(value) : ""};
  if (shard) identity.settings["shard"].value = shard->text();
  return identity;
}

Sweep sweep_of(const Identity& identity) {
  Settings settings;
  for (const auto& [name, setting] : identity.settings) settings.values[name] = setting.value;
  // An effort is stored to the microsecond, and one of 0 is no time.
  if (settings.get("effort") == "0.000000") settings.values["effort"] = "0.0000001";
  return Sweep::from(identity.command, settings);
}

std::vector<std::string> input_files(const Sweep& sweep) {
  std::vector<std::string> files;
  for (const auto& [name, value] : sweep.settings().values) {
    if (names_input(name, value)) files.push_back(value);
  }
  return files;
}

std::optional<std::string> difference(const Identity& first, const Identity& second) {
  const Identity stored = respelled(first);
  const Identity wanted = respelled(second);
  if (stored.command != wanted.command)
    return fmt::format("the command {}, against {}", stored.command, wanted.command);
  std::map<std::string, Setting> all = stored.settings;
  all.insert(wanted.settings.begin(), wanted.settings.end());
  std::vector<std::pair<std::string, Setting>> in_order(all.begin(), all.end());
  std::stable_partition(in_order.begin(), in_order.end(),
                        [](const auto& entry) { return entry.first != "sizes"; });
  for (const auto& [name, before] : in_order) {
    const auto now = wanted.settings.find(name);
    if (stored.settings.contains(name) && now != wanted.settings.end()) {
      // A file may have moved.
      const bool files = !before.checksum.empty() && !now->second.checksum.empty();
      if (files ? before.checksum == now->second.checksum
                : before.value == now->second.value && before.checksum == now->second.checksum)
        continue;
      if (before.value == now->second.value) return "other contents in " + describe(name, stored);
    }
    return describe(name, stored) + ", against " + describe(name, wanted);
  }
  return std::nullopt;
}

Identity aligned(Identity first, const Identity& second, std::initializer_list<Aspect> aspects) {
  for (const Aspect aspect : aspects) {
    const std::string_view names = kSettingsOfAspect.at(static_cast<std::size_t>(aspect));
    for (const std::string_view name : detail::split(names, " ")) {
      first.settings.erase(std::string(name));
      const auto found = second.settings.find(std::string(name));
      if (found != second.settings.end()) first.settings.insert(*found);
    }
  }
  return first;
}

bool is_piped(const std::string& path) {
  std::error_code unused;
  return path == "-" || !std::filesystem::is_regular_file(path, unused);
}

std::vector<std::string> piped_options(const Identity& identity) {
  std::vector<std::string> options;
  for (const auto& [name, setting] : identity.settings) {
    if (setting.checksum == kStreamChecksum) options.push_back(name);
  }
  return options;
}

}  // namespace lightsout::runs

#include "experiments/store/identity.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/sizes.hpp>

#include "experiments/cli/puzzle_options.hpp"
#include "experiments/store/checksum.hpp"
#include "experiments/store/files.hpp"
#include "experiments/sweep/shard.hpp"

namespace lightsout::cli {
namespace {

constexpr auto kNeutralOptions =
    std::to_array<std::string_view>({"output", "threads", "isa", "memory", "time-limit", "quiet",
                                     "resume", "overwrite", "checkpoint-every"});

constexpr auto kDefaults = std::to_array<std::string_view>(
    {"rule=plus", "topology=grid", "method=auto", "search=auto", "seed=1", "input-format=auto"});

// A board may be a word, which then takes precedence over a file of that name.
bool names_input(const std::string& option, const std::string& value) {
  if (std::ranges::count(kInputOptions, option) == 0) return false;
  const std::string word = detail::to_lower(value);
  const bool is_board = option == "start" || option == "target";
  return !(is_board && (word == "on" || word == "off" || word == "random")) && names_file(value);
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

Identity identify(const Arguments& arguments, Format format) {
  Identity identity{arguments.command(), {}};
  for (const auto& [name, value] : arguments.options()) {
    if (std::ranges::count(kNeutralOptions, name) > 0 ||
        std::ranges::count(kDefaults, name + "=" + value) > 0)
      continue;
    identity.settings[name] = {value, names_input(name, value) ? checksum_of(value) : ""};
  }
  identity.settings["format"].value = name_of(format);
  if (const auto shard = arguments.parse("shard", Shard::parse))
    identity.settings["shard"].value = shard->text();
  if (const std::optional<std::string> sizes = arguments.operand()) {
    std::string& text = identity.settings["sizes"].value;
    for (const SizeRange& range : parse_sizes(*sizes))
      text += (text.empty() ? "" : ",") + to_string(range);
  }
  return identity;
}

std::optional<std::string> difference(const Identity& stored, const Identity& wanted) {
  if (stored.command != wanted.command)
    return fmt::format("the command {}, against {}", stored.command, wanted.command);
  std::map<std::string, Setting> all = stored.settings;
  all.insert(wanted.settings.begin(), wanted.settings.end());
  for (const auto& [name, before] : all) {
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

std::vector<std::string> words_of(const Identity& identity) {
  std::vector<std::string> words;
  for (const auto& [name, setting] : identity.settings) {
    const std::string& value = setting.value;
    words.push_back(name == "sizes" ? value : "--" + name + (value.empty() ? "" : "=" + value));
  }
  return words;
}

}  // namespace lightsout::cli

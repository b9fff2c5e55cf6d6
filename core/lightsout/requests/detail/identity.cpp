#include <algorithm>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/requests/detail/identity.hpp>

namespace lightsout::requests {
namespace {

// A board may be a word, which then takes precedence over a file of that name.
bool names_input(const Option& option, const std::string& value) {
  const std::string word = detail::to_lower(value);
  const bool is_board = option.type.kind == OptionType::Kind::board;
  if (is_board ? word == "on" || word == "off" || word == "random"
               : option.type.kind != OptionType::Kind::file)
    return false;
  return names_file(value);
}

// Those that decide the bytes, each in one spelling, with the defaults left out.
Settings stored_settings(const Description& question, const Settings& settings) {
  Settings stored;
  for (const auto& [name, given] : settings.values) {
    const Option* option = question.find(name);
    if (name == "sizes") stored.values[name] = given;
    if (option == nullptr || option->aspect == Aspect::run) continue;
    const std::string value = option->type.canonical ? option->type.canonical(given) : given;
    if (option->default_value.empty() || value != option->default_value)
      stored.values[name] = value;
  }
  if (stored.get("modulus") == "2" && !question.keeps_integers) stored.values.erase("modulus");
  stored.values["format"] = name_of(table_format(settings));
  return stored;
}

// A file may hold a value as it was typed, such as 1e3 for 1000, or an option that changed nothing.
runs::Identity respelled(runs::Identity identity, std::initializer_list<Aspect> left_out) {
  try {
    const Description& question = question_named(identity.command);
    const Settings canonical = stored_settings(question, settings_of(sweep_of(identity)));
    for (const auto& [name, value] : canonical.values) identity.settings[name].value = value;
    std::erase_if(identity.settings, [&](const auto& entry) {
      if (!canonical.has(entry.first)) return entry.first != "shard";
      return std::ranges::count(left_out, entry.first == "sizes"
                                              ? Aspect::sizes
                                              : question.find(entry.first)->aspect) > 0;
    });
  } catch (const InputError&) {
    return identity;
  }
  return identity;
}

}  // namespace

runs::Identity identify(const Request& request) {
  runs::Identity identity{std::string(request.question.name), {}};
  for (const auto& [name, value] : stored_settings(request.question, request).values) {
    const Option* option = request.question.find(name);
    identity.settings[name] = {
        value, option != nullptr && names_input(*option, value) ? runs::checksum_of(value) : ""};
  }
  if (request.run.shard) identity.settings["shard"].value = request.run.shard->text();
  return identity;
}

Sweep sweep_of(const runs::Identity& identity) {
  const Description& question = question_named(identity.command);
  Settings settings;
  for (const auto& [name, setting] : identity.settings) {
    if (name == "sizes" || (name != "shard" && question.find(name) != nullptr))
      settings.values[name] = setting.value;
  }
  // An earlier release stored a tiny effort as no time.
  if (settings.get("effort") == "0.000000") settings.values["effort"] = "0.0000001";
  return Sweep::from(identity.command, settings);
}

std::optional<std::string> difference_apart_from(std::initializer_list<Aspect> aspects,
                                                 const runs::Identity& stored,
                                                 const runs::Identity& wanted) {
  return runs::difference(respelled(stored, aspects), respelled(wanted, aspects));
}

std::optional<std::string> difference_in_bytes(const runs::Identity& stored,
                                               const runs::Identity& wanted) {
  return difference_apart_from({}, stored, wanted);
}

std::optional<std::string> difference_in_results(const runs::Identity& stored,
                                                 const runs::Identity& wanted) {
  return difference_apart_from({Aspect::effort}, stored, wanted);
}

}  // namespace lightsout::requests

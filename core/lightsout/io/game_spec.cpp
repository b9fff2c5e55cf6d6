#include <algorithm>
#include <array>

#include <lightsout/base/wording.hpp>
#include <lightsout/io/game_spec.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/io/sizes.hpp>
#include <lightsout/puzzle/detail/coloured_toys.hpp>

namespace lightsout {
namespace {

constexpr auto kTexts = std::to_array<std::pair<const char*, GameSpec::Text GameSpec::*>>(
    {{"stencil", &GameSpec::stencil},
     {"mask", &GameSpec::mask},
     {"preset", &GameSpec::preset},
     {"graph", &GameSpec::graph},
     {"matrix", &GameSpec::matrix},
     {"start", &GameSpec::start},
     {"target", &GameSpec::target},
     {"input-format", &GameSpec::input_format},
     {"on", &GameSpec::lit_symbols},
     {"key", &GameSpec::key}});

std::string picture_of(const std::vector<Offset>& offsets) {
  std::int64_t reach = 0;
  for (const Offset& offset : offsets)
    reach = std::max({reach, std::abs(offset.row), std::abs(offset.col)});
  BitMatrix picture(2 * reach + 1, 2 * reach + 1);
  for (const Offset& offset : offsets) picture.set(reach + offset.row, reach + offset.col);
  return picture.to_string();
}

Figure polygon_named(std::string_view name) {
  for (const Figure figure : {Figure::triangle, Figure::hexagon}) {
    if (name == name_of(figure)) return figure;
  }
  throw InputError("unknown shape " + in_quotes(name) + "; choose from triangle, hexagon");
}

std::uint32_t parse_modulus(std::string_view text) {
  try {
    return static_cast<std::uint32_t>(parse_integer(text, 2, UINT32_MAX));
  } catch (const InputError&) {
    throw InputError("a light has from 2 to 4294967295 states, not " + in_quotes(text));
  }
}

}  // namespace

GameSpec GameSpec::from(const Settings& settings) {
  GameSpec spec;
  if (const auto text = settings.get("sizes")) spec.sizes = parse_sizes(*text);
  spec.rule = settings.parse("rule", Rule::named);
  spec.topology = settings.parse("topology", topology_named);
  spec.shape = settings.parse("shape", polygon_named);
  spec.modulus = settings.parse("modulus", parse_modulus);
  spec.only = settings.parse("only", restriction_named);
  for (const auto& [name, member] : kTexts) spec.*member = settings.get(name);
  return spec;
}

Settings GameSpec::settings() const {
  Settings result;
  auto& values = result.values;
  for (const SizeRange& range : sizes)
    values["sizes"] += (&range == sizes.data() ? "" : ",") + to_string(range);
  if (rule && std::ranges::count(rule_names(), rule->name()) == 0 && !stencil) {
    values["stencil"] = picture_of(rule->offsets());
  } else if (rule) {
    values["rule"] = rule->name();
  }
  if (topology) values["topology"] = name_of(*topology);
  if (shape) values["shape"] = name_of(*shape);
  if (modulus) values["modulus"] = std::to_string(*modulus);
  if (only) values["only"] = name_of(*only);
  for (const auto& [name, member] : kTexts) {
    if (this->*member) values[name] = *(this->*member);
  }
  return result;
}

bool GameSpec::is_modular() const {
  return modulus.value_or(2) != 2 || (preset && detail::coloured_toy(*preset) != nullptr);
}

}  // namespace lightsout

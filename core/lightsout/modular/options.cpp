// Which options serve mod K. All others are refused, so a new one is never passed over in silence.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/modular/sweeps.hpp>

namespace lightsout::modular {

namespace {

constexpr std::string_view kEverywhere =
    "sizes size modulus rule stencil topology shape mask preset graph matrix input-format only "
    "target method check output format where tally column offset resume overwrite checkpoint-every "
    "shard threads isa memory time-limit quiet";

constexpr auto kByQuestion = std::to_array<lightsout::detail::Named<std::string_view>>(
    {{"nullity", "singular primitive check-sample seed echo"},
     {"determinant", "on echo"},
     {"kernel", "echo"},
     {"solve", "start key minimal all limit top-row echo numbered"},
     {"verify", "start key solution sequence witness answers"},
     {"explain", ""},
     {"generate", "count seed min-presses numbered"},
     {"minimal", "start seed top-row echo"},
     {"worst", "board effort echo"},
     {"unreachable", "start list limit echo"},
     {"depths", "worst limit echo"}});

bool lists(std::string_view names, std::string_view name) {
  return std::ranges::count(lightsout::detail::split(names, " "), name) > 0;
}

}  // namespace

void require_options_fit(std::string_view question, const Settings& settings,
                         std::uint64_t modulus) {
  const auto refuse = [&](const std::string& what) {
    throw InputError(fmt::format(
        "{} needs lights of two states, and cannot be combined with --modulus {}", what, modulus));
  };
  const auto own =
      std::ranges::find(kByQuestion, question, &decltype(kByQuestion)::value_type::name);
  if (own == kByQuestion.end()) refuse(std::string(question));
  for (const auto& [name, value] : settings.values) {
    if (!lists(kEverywhere, name) && !lists(own->value, name)) refuse("--" + name);
    if (name == "only" && value != "any") refuse("--only " + value);
  }
}

}  // namespace lightsout::modular

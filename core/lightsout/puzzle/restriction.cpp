#include <array>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/puzzle/restriction.hpp>

namespace lightsout {

constexpr auto kNames =
    std::to_array<detail::Named<Restriction>>({{"any", Restriction::any},
                                               {"lit", Restriction::lit},
                                               {"unlit", Restriction::unlit},
                                               {"alternate", Restriction::alternate}});

Restriction restriction_named(std::string_view name) {
  return detail::find_named(kNames, name, "restriction").value;
}

std::string_view name_of(Restriction only) { return detail::name_in(kNames, only); }

}  // namespace lightsout

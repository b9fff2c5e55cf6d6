#include <array>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/puzzle/restriction.hpp>

namespace lightsout {

Restriction restriction_named(std::string_view name) {
  static constexpr auto kNames =
      std::to_array<detail::Named<Restriction>>({{"any", Restriction::any},
                                                 {"lit", Restriction::lit},
                                                 {"unlit", Restriction::unlit},
                                                 {"alternate", Restriction::alternate}});
  return detail::find_named(kNames, name, "restriction").value;
}

}  // namespace lightsout

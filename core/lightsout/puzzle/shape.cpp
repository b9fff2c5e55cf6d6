#include <array>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/puzzle/shape.hpp>

namespace lightsout {
namespace {

constexpr auto kTopologies = std::to_array<detail::Named<Topology>>(
    {{"grid", Topology::grid}, {"cylinder", Topology::cylinder}, {"torus", Topology::torus}});

}  // namespace

std::string to_string(const Shape& shape) {
  if (shape.layers == 1) return fmt::format("{}x{}", shape.rows, shape.cols);
  return fmt::format("{}x{}x{}", shape.rows, shape.cols, shape.layers);
}

Topology topology_named(std::string_view name) {
  return detail::find_named(kTopologies, name, "topology").value;
}

std::string_view name_of(Topology topology) { return detail::name_in(kTopologies, topology); }

}  // namespace lightsout

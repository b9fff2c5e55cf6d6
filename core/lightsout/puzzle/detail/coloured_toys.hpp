// The toys whose lights have more than two states. The modular component makes their games; they
// are listed here so that every message about presets can name them.
#pragma once

#include <array>

#include <lightsout/puzzle/rule.hpp>

namespace lightsout::detail {

struct ColouredToy {
  std::string_view name;
  std::uint64_t side;
  Rule::Kind rule;
  std::uint32_t modulus;
};

inline constexpr auto kColouredToys = std::to_array<ColouredToy>(
    {{"lights-out-2000", 5, Rule::Kind::plus, 3}, {"alien-tiles", 7, Rule::Kind::row_col, 4}});

/// Null if no such toy has this name.
inline const ColouredToy* coloured_toy(std::string_view name) {
  for (const ColouredToy& toy : kColouredToys) {
    if (toy.name == name) return &toy;
  }
  return nullptr;
}

}  // namespace lightsout::detail

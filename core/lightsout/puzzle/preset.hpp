#pragma once

#include <string_view>

#include <lightsout/puzzle/labels.hpp>

namespace lightsout {

/// A toy that was sold. Its lights are its buttons.
struct Preset {
  Puzzle puzzle;
  Labels labels;
  Board target;
};

/// "classic", "mini", "cube", "orbix" or "merlin". Throws an InputError that lists the known names.
Preset preset_named(std::string_view name);

}  // namespace lightsout

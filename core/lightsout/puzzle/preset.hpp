#pragma once

#include <string_view>

#include <lightsout/puzzle/labels.hpp>
#include <lightsout/puzzle/restriction.hpp>

namespace lightsout {

/// A toy that was sold. Its lights are its buttons.
struct Preset {
  Puzzle puzzle;
  Labels labels;
  Board target;
  Restriction only = Restriction::any;
};

/// "classic", "mini", "cube", "orbix", "merlin" or "brain-teaser". Throws an InputError that lists
/// the known names.
Preset preset_named(std::string_view name);

}  // namespace lightsout

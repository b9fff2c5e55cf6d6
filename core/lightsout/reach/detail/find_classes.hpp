#pragma once

#include <lightsout/reach/classes.hpp>

namespace lightsout::detail {

StateClasses find_classes(const Puzzle& puzzle, const Context& context);

}  // namespace lightsout::detail

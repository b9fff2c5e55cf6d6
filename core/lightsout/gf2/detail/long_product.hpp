#pragma once

#include <span>

#include <lightsout/gf2/word.hpp>

namespace lightsout::detail {

/// target += a b, as polynomials. The target has a.size() + b.size() words.
void add_product(Word* target, std::span<const Word> a, std::span<const Word> b);

}  // namespace lightsout::detail

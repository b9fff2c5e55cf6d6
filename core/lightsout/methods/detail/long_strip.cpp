#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/methods/detail/long_strip.hpp>

namespace lightsout::detail {
namespace {

Band long_band(const Puzzle& puzzle) {
  if (!fits(Method::strip, puzzle))
    throw InputError(
        "a side past 2^62 takes a stencil, on a grid, a cylinder or a torus without holes");
  return Band::of(puzzle, puzzle.grid()->shape.rows != kMaxSide).value();
}

}  // namespace

Plan plan_long_strip(const Puzzle& puzzle, std::size_t bits, Method method) {
  const Band band = long_band(puzzle);
  const bool fits_gcd = fits(Method::gcd, puzzle);
  if (method == Method::automatic) method = fits_gcd ? Method::gcd : Method::strip;
  if (method == Method::strip) return plan_strip(band, 1.5 * static_cast<double>(bits));
  if (method != Method::gcd || !fits_gcd) {
    throw InputError(
        fmt::format("a side past 2^62 takes the method strip, or gcd under --rule plus, and not {}",
                    name_of(method)));
  }
  const auto width = static_cast<double>(band.width);
  return {method, static_cast<double>(bits) * (2e-6 + width * (1e-9 + 2e-13 * width)), 2 * width};
}

Method second_long_method(const Puzzle& puzzle, Method first) {
  if (!fits(Method::gcd, puzzle))
    throw InputError("--check: with a side past 2^62, only --rule plus has a second method");
  return first == Method::gcd ? Method::strip : Method::gcd;
}

std::uint64_t long_strip_nullity(const Puzzle& puzzle, std::span<const Word> length, Method method,
                                 const Context& context) {
  const Band band = long_band(puzzle);
  if (method == Method::gcd)
    return nullity_by_gcd(band.width, band.row_is_ring, length, band.is_closed, context);
  const std::optional<std::uint64_t> nullity = strip_nullity(band, length, context);
  if (!nullity) throw LimitError("its nullity is 2^63 or more");
  return *nullity;
}

}  // namespace lightsout::detail

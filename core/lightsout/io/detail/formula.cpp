#include <lightsout/io/detail/formula.hpp>
#include <lightsout/io/detail/formula_parser.hpp>

namespace lightsout::detail {

// Parts may pass 2^64, as in 2^64-1.
std::uint64_t evaluate(std::string_view text, std::optional<std::uint64_t> n, std::uint64_t least,
                       std::uint64_t most) {
  const std::string_view limit = most == UINT64_MAX               ? "2^64-1"
                                 : most == std::uint64_t{1} << 62 ? "2^62"
                                                                  : "";
  return static_cast<std::uint64_t>(
      FormulaParser<__int128_t, 100>(text, n, most, limit).value(least));
}

}  // namespace lightsout::detail

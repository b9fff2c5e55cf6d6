// A game ID of Simon Tatham's Flip: WxH:MATRIX,GRID, both in hex with the high bit first. Bit
// i N + j of the matrix says that pressing i toggles j.
#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/gf2/product.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/lines.hpp>

namespace lightsout::detail {
namespace {

// The length is checked first, so that a line cannot claim more memory than it fills.
BitMatrix read_hex(const DataLines& lines, std::string_view hex, std::uint64_t rows,
                   std::uint64_t cols) {
  const __uint128_t digits = (__uint128_t{rows} * cols + 3) / 4;
  if (digits != hex.size())
    lines.fail(hex, fmt::format("this part needs {} hex digits, and has {}", digits, hex.size()));
  BitMatrix bits(rows, cols);
  for (std::size_t at = 0; at < hex.size(); ++at) {
    const std::size_t digit = std::string_view("0123456789abcdef").find(to_lower(hex[at]));
    if (digit > 15)
      lines.fail(hex.substr(at), fmt::format("{} is not a hex digit", quoted(hex.substr(at, 1))));
    for (std::size_t bit = 4 * at; bit < 4 * at + 4; ++bit) {
      if ((digit >> (3 - bit % 4) & 1) != 0 && bit < rows * cols) bits.flip(bit / cols, bit % cols);
    }
  }
  return bits;
}

Shape read_size(const DataLines& lines, std::string_view text) {
  if (!text.empty() && (to_lower(text.back()) == 'c' || to_lower(text.back()) == 'r'))
    text.remove_suffix(1);
  const std::size_t times = text.find_first_of("xX");
  if (times == std::string_view::npos || times != text.find_last_of("xX"))
    lines.fail(text, "a Flip game ID starts with its size, as in 5x5:");
  const Shape shape{lines.number(text.substr(times + 1), "a height"),
                    lines.number(text.substr(0, times), "a width")};
  if (shape.rows - 1 >= UINT32_MAX || shape.cols - 1 >= UINT32_MAX) {
    lines.fail(text, fmt::format("{} is not a size that Flip can have", quoted(text)));
  }
  return shape;
}

}  // namespace

ProblemSource flip_source(Input& input, const ReadOptions& /*options*/,
                          const Context& /*context*/) {
  return [lines = DataLines(input), description = std::string(),
          puzzle = std::shared_ptr<const Puzzle>()]() mutable -> std::optional<Problem> {
    const std::optional<std::string_view> line = lines.next("");
    if (!line) return std::nullopt;
    const std::size_t colon = line->find_first_of(":#");
    const Shape shape = read_size(lines, line->substr(0, colon));
    if (colon != std::string_view::npos && (*line)[colon] == '#') {
      lines.fail(line->substr(colon),
                 "this is a random seed, not a board: copy Flip's game ID, which has a ':'");
    }
    const std::size_t comma = line->find(',', colon);
    if (comma == std::string_view::npos)
      lines.fail(*line, "a Flip game ID has the form WxH:MATRIX,GRID");
    if (line->substr(0, comma) != description) {
      const std::uint64_t cells = shape.rows * shape.cols;
      const BitMatrix by_button =
          read_hex(lines, trim(line->substr(colon + 1, comma - colon - 1)), cells, cells);
      puzzle = std::make_shared<const Puzzle>(transpose(by_button), shape);
      description = line->substr(0, comma);
    }
    return Problem{{read_hex(lines, trim(line->substr(comma + 1)), shape.rows, shape.cols),
                    {},
                    lines.line_number()},
                   puzzle};
  };
}

}  // namespace lightsout::detail

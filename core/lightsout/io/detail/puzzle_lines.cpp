// Lines that give a whole puzzle with its board.
//
// A game ID of Simon Tatham's Flip is WxH:MATRIX,GRID, both in hex with the high bit first. Bit
// i N + j of the matrix says that pressing i toggles j. A list of buttons is as in Advent of Code
// 2025, day 10: "[.#.#] (0,1) (1,2,3) (3) {5,2}".
#include <algorithm>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/gf2/linear.hpp>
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
      lines.fail(hex.substr(at),
                 fmt::format("{} is not a hex digit", in_quotes(hex.substr(at, 1))));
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
  if (times == npos || times != text.find_last_of("xX"))
    lines.fail(text, "a Flip game ID starts with its size, as in 5x5:");
  const Shape shape{lines.number(text.substr(times + 1), "a height"),
                    lines.number(text.substr(0, times), "a width")};
  if (shape.rows - 1 >= UINT32_MAX || shape.cols - 1 >= UINT32_MAX) {
    lines.fail(text, fmt::format("{} is not a size that Flip can have", in_quotes(text)));
  }
  return shape;
}

// In lists that may take thrice their length while they grow.
constexpr std::uint64_t kBytesPerButton = 112;
constexpr std::uint64_t kBytesPerLight = 32;

// Takes a bracketed part off the front of `rest`, and returns what is inside it.
std::string_view take_group(const DataLines& lines, std::string_view& rest, char open, char close) {
  if (rest[0] != open)
    lines.fail(rest,
               fmt::format("{} stands where '{}' should", in_quotes(rest.substr(0, 1)), open));
  const std::size_t end = rest.find(close);
  if (end == npos) lines.fail(rest, fmt::format("this '{}' is never closed", open));
  const std::string_view inside = rest.substr(1, end - 1);
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t,;", end + 1), rest.size()));
  return inside;
}

}  // namespace

bool is_button_list(std::string_view line, const ReadOptions& /*options*/) {
  const std::size_t end = line.find_first_not_of(".#", 1);
  return line.starts_with('[') && end > 1 && end < line.size() && line[end] == ']';
}

// As in "5x5c:", or "5x5c#" for a seed, which the reader explains.
bool is_flip_id(std::string_view line, const ReadOptions& /*options*/) {
  const auto skip = [&line](std::string_view characters) {
    const std::size_t count = std::min(line.find_first_not_of(characters), line.size());
    line.remove_prefix(count);
    return count > 0;
  };
  const bool sized = skip("0123456789") && skip("xX") && skip("0123456789");
  skip("crCR");
  return sized && line.size() > 1 && (line[0] == ':' || line[0] == '#') && line[1] != ' ';
}

ProblemSource flip_source(Input& input) {
  return [&input, lines = DataLines(input), description = std::string(),
          puzzle = std::shared_ptr<const Puzzle>()]() mutable -> std::optional<Problem> {
    const std::optional<std::string_view> line = lines.next();
    if (!line) return std::nullopt;
    const std::size_t colon = line->find_first_of(":#");
    const Shape shape = read_size(lines, line->substr(0, colon));
    if (colon != npos && (*line)[colon] == '#') {
      lines.fail(line->substr(colon),
                 "this is a random seed, not a board: copy Flip's game ID, which has a ':'");
    }
    const std::size_t comma = line->find(',', colon);
    if (comma == npos) lines.fail(*line, "a Flip game ID has the form WxH:MATRIX,GRID");
    if (line->substr(0, comma) != description) {
      const std::uint64_t cells = shape.rows * shape.cols;
      const BitMatrix by_button =
          read_hex(lines, trim(line->substr(colon + 1, comma - colon - 1)), cells, cells);
      puzzle = std::make_shared<const Puzzle>(transpose(by_button), shape);
      description = line->substr(0, comma);
    }
    return Problem{{read_hex(lines, trim(line->substr(comma + 1)), shape.rows, shape.cols),
                    {},
                    input.line_number()},
                   puzzle};
  };
}

ProblemSource button_list_source(Input& input) {
  return [&input, lines = DataLines(input)]() mutable -> std::optional<Problem> {
    std::optional<std::string_view> rest = lines.next();
    if (!rest) return std::nullopt;
    const std::string_view lights = take_group(lines, *rest, '[', ']');
    if (const std::size_t at = lights.find_first_not_of(".#"); at != npos) {
      lines.fail(lights.substr(at),
                 fmt::format("{} is neither '.' nor '#'", in_quotes(lights.substr(at, 1))));
    }
    BitMatrix target(1, lights.size());
    for (std::size_t i = 0; i < lights.size(); ++i) target.set(0, i, lights[i] == '#');

    std::vector<std::vector<std::size_t>> buttons;
    std::uint64_t bytes = 0;
    while (!rest->empty() && !rest->starts_with('{')) {
      std::vector<std::size_t>& button = buttons.emplace_back();
      input.require_room(bytes += kBytesPerButton, "the list of buttons");
      std::string_view group = take_group(lines, *rest, '(', ')');
      for (std::string_view field; !(field = take_word(group)).empty();) {
        input.require_room(bytes += kBytesPerLight, "the list of buttons");
        button.push_back(lines.number(field, "the number of a light"));
        if (button.back() >= lights.size()) {
          lines.fail(field, fmt::format("there is no light {}: the {} lights count from 0",
                                        button.back(), lights.size()));
        }
      }
    }
    if (!rest->empty()) take_group(lines, *rest, '{', '}');
    if (!rest->empty()) lines.fail(*rest, "the line goes on after its braces");
    return Problem{{std::move(target), {}, input.line_number()},
                   std::make_shared<const Puzzle>(lights.size(), buttons),
                   true};
  };
}

}  // namespace lightsout::detail

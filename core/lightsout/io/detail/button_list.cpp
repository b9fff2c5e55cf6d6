// A machine to a line, as in Advent of Code 2025, day 10: "[.#.#] (0,1) (1,2,3) (3) {5,2}".
#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/lines.hpp>

namespace lightsout::detail {
namespace {

// In lists that may take thrice their length while they grow.
constexpr std::uint64_t kBytesPerButton = 112;
constexpr std::uint64_t kBytesPerLight = 32;

// Takes a bracketed part off the front of `rest`, and returns what is inside it.
std::string_view take_group(const DataLines& lines, std::string_view& rest, char open, char close) {
  if (rest[0] != open)
    lines.fail(rest, fmt::format("{} stands where '{}' should", quoted(rest.substr(0, 1)), open));
  const std::size_t end = rest.find(close);
  if (end == std::string_view::npos)
    lines.fail(rest, fmt::format("this '{}' is never closed", open));
  const std::string_view inside = rest.substr(1, end - 1);
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t,;", end + 1), rest.size()));
  return inside;
}

}  // namespace

ProblemSource button_list_source(Input& input, const ReadOptions& /*options*/,
                                 const Context& /*context*/) {
  return [&input, lines = DataLines(input)]() mutable -> std::optional<Problem> {
    std::optional<std::string_view> rest = lines.next("");
    if (!rest) return std::nullopt;
    const std::string_view lights = take_group(lines, *rest, '[', ']');
    if (const std::size_t at = lights.find_first_not_of(".#"); at != std::string_view::npos) {
      lines.fail(lights.substr(at),
                 fmt::format("{} is neither '.' nor '#'", quoted(lights.substr(at, 1))));
    }
    BitMatrix target(1, lights.size());
    for (std::size_t i = 0; i < lights.size(); ++i) target.set(0, i, lights[i] == '#');

    std::vector<std::vector<std::size_t>> buttons;
    std::uint64_t bytes = 0;
    while (!rest->empty() && !rest->starts_with('{')) {
      std::vector<std::size_t>& button = buttons.emplace_back();
      input.require_room(bytes += kBytesPerButton, "the list of buttons");
      std::string_view group = take_group(lines, *rest, '(', ')');
      for (std::string_view field; !(field = take_field(group)).empty();) {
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
    return Problem{{std::move(target), {}, lines.line_number()},
                   std::make_shared<const Puzzle>(lights.size(), buttons),
                   true};
  };
}

}  // namespace lightsout::detail

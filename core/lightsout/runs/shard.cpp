#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/runs/shard.hpp>

namespace lightsout {

Shard Shard::parse(std::string_view text) {
  constexpr std::uint64_t kMostShards = 1'000'000;
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos)
    throw InputError(fmt::format("{} is not of the form I/K, as in 1/4", detail::quoted(text)));
  const std::uint64_t count = parse_integer(text.substr(slash + 1), 1, kMostShards);
  const std::uint64_t index = parse_integer(text.substr(0, slash));
  if (index < 1 || index > count)
    throw InputError(fmt::format("there is no shard {}: they count from 1 to {}", index, count));
  return {index - 1, count};
}

std::string Shard::text() const { return fmt::format("{}/{}", index + 1, count); }

}  // namespace lightsout

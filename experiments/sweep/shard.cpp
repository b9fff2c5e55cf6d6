#include "experiments/sweep/shard.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/io/numbers.hpp>

namespace lightsout::cli {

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

Span Shard::next_run(std::uint64_t number) const {
  constexpr std::uint64_t kRoundsOfALength = 128;
  constexpr std::uint64_t kLongestRun = 4096;
  std::uint64_t length = 1;
  std::uint64_t start = 0;
  for (; length < kLongestRun && number - start >= kRoundsOfALength * count * length; length *= 2)
    start += kRoundsOfALength * count * length;
  const std::uint64_t round = number - (number - start) % (count * length);
  std::uint64_t mixed = round * 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> 32;
  const std::uint64_t first = round + (index + mixed) % count * length;
  if (number >= first + length) return next_run(round + count * length);
  return {std::max(first, number), first + length};
}

}  // namespace lightsout::cli

#include <algorithm>

#include <lightsout/runs/detail/store/records.hpp>

namespace lightsout::runs {

Span next_run(const Shard& shard, std::uint64_t number) {
  const auto [index, count] = shard;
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
  if (number >= first + length) return next_run(shard, round + count * length);
  return {std::max(first, number), first + length};
}

}  // namespace lightsout::runs

#include <algorithm>

#include <lightsout/runs/detail/store/packed_numbers.hpp>

namespace lightsout::runs {
namespace {

constexpr unsigned kMore = 0x80;

}  // namespace

std::string pack_numbers(std::span<const std::uint64_t> numbers) {
  std::string packed;
  packed.reserve(2 * numbers.size());
  for (std::uint64_t number : numbers) {
    for (; number >= kMore; number >>= 7) packed += static_cast<char>(number | kMore);
    packed += static_cast<char>(number);
  }
  return packed;
}

std::vector<std::uint64_t> unpack_numbers(std::string_view packed) {
  const auto is_last = [](unsigned char byte) { return byte < kMore; };
  std::vector<std::uint64_t> numbers(std::ranges::count_if(packed, is_last));
  std::size_t at = 0;
  unsigned shift = 0;
  for (const unsigned char byte : packed) {
    numbers[at] |= std::uint64_t{byte % kMore} << shift;
    shift = is_last(byte) ? 0 : shift + 7;
    at += is_last(byte) ? 1 : 0;
  }
  return numbers;
}

}  // namespace lightsout::runs

// Finds the triples of keys, one from each of three lists, whose sum is zero.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include <lightsout/minimal/detail/linear_map.hpp>
#include <lightsout/minimal/detail/scores.hpp>

namespace lightsout::detail {

inline constexpr std::size_t kKeyBits = 48;

/// The keys of a list's entries, in buckets by their top bits. An entry's place is its number in
/// the list, and the places rise within a bucket.
struct KeyList {
  KeyList() = default;
  KeyList(std::span<const Scored> entries, const LinearMap<Word>& key_of);

  Word key(std::size_t at) const;

  unsigned bucket_bits = 0;
  std::vector<std::uint32_t> starts;
  /// A key's top 32 bits, and its others.
  std::vector<std::uint32_t> highs;
  std::vector<std::uint16_t> lows;
  std::vector<std::uint32_t> places;
};

/// The places from `begin` up to `end`.
struct KeySlice {
  const KeyList& list;
  std::size_t begin, end;
};

/// Receives an index in the first list, and a place in each of the others.
using ZeroSum = std::function<void(std::size_t first, std::size_t second, std::size_t third)>;

/// Reports each triple once. It is fastest if the keys are spread evenly over a space of this
/// dimension, and the seconds are fewer than the thirds.
void find_zero_sums(std::span<const Word> firsts, KeySlice seconds, KeySlice thirds,
                    std::size_t dimension, const ZeroSum& found, const Context& context);

/// About what that takes for lists of these lengths.
double zero_sum_seconds(std::size_t firsts, std::size_t seconds, std::size_t thirds,
                        std::size_t dimension);

}  // namespace lightsout::detail

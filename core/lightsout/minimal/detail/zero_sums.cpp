// Joux's method. A linear hash that is zero on the differences of a group of firsts makes them all
// one key. So one pass over the seconds and one over the thirds serve the whole group, in place of
// a pass for each of them. The firsts of a group share a bucket, which leaves one bucket of seconds
// for each of thirds, and keeps the tables in cache.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/minimal/detail/zero_sums.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

constexpr std::size_t kLowBits = 16;
// The kernels go this far past the end of an array.
constexpr std::size_t kSpare = 64;

std::uint32_t high_of(Word key) { return static_cast<std::uint32_t>(key >> kLowBits); }

std::size_t bucket_of(Word key, unsigned bits) { return key >> (kKeyBits - bits); }

unsigned halvings(std::size_t count, std::size_t least) {
  return static_cast<unsigned>(std::bit_width(count / least / 2));
}

// Each further difference doubles the share of the thirds that meet a second by chance.
std::size_t most_in_group(std::size_t seconds, std::size_t dimension) {
  const std::size_t taken = std::bit_width(seconds) + 6;
  return 1 + std::clamp(dimension, taken, taken + kLowBits) - taken;
}

// Firsts whose differences are independent in their low bits.
class FirstsGroup {
 public:
  FirstsGroup(std::size_t index, Word key) : keys_{key}, indexes_{index} {}

  std::size_t size() const { return size_; }
  Word origin() const { return keys_[0]; }

  bool try_add(std::size_t index, Word key) {
    const Word row = reduced(key ^ origin());
    const std::size_t pivot = std::countr_zero(row);
    if (pivot >= kLowBits) return false;
    for (Word& other : rows_) other ^= (other >> pivot & 1) != 0 ? row : 0;
    rows_[pivot] = row;
    keys_[size_] = key;
    indexes_[size_++] = index;
    return true;
  }

  // It is the same for two keys whose difference is that of two firsts. It includes `added`.
  kernels::KeyHash hash(Word added) const {
    kernels::KeyHash hash{};
    hash.by_nibble[0][0] = high_of(reduced(added));
    for (std::size_t bit = 0; bit < kLowBits; ++bit) {
      std::uint32_t* table = hash.by_nibble[bit / 4];
      const std::size_t filled = std::size_t{1} << (bit % 4);
      for (std::size_t i = 0; i < filled; ++i) table[filled + i] = table[i] ^ high_of(rows_[bit]);
    }
    return hash;
  }

  template <class Visit>
  void find(Word key, Visit visit) const {
    for (std::size_t i = 0; i < size_; ++i) {
      if (keys_[i] == key) visit(indexes_[i]);
    }
  }

 private:
  Word reduced(Word key) const {
    for_each_one(key & low_bits(kLowBits), [&](std::size_t bit) { key ^= rows_[bit]; });
    return key;
  }

  std::size_t size_ = 1;
  std::array<Word, kLowBits + 1> keys_;
  std::array<std::size_t, kLowBits + 1> indexes_;
  // The differences in reduced echelon form, by pivot.
  std::array<Word, kLowBits> rows_{};
};

// Takes a group from the end of `left`, whose firsts are in order of their buckets.
FirstsGroup take_group(std::vector<std::size_t>& left, std::span<const Word> firsts, unsigned bits,
                       std::size_t most) {
  const auto bucket = [&](std::size_t index) { return bucket_of(firsts[index], bits); };
  const std::size_t in_bucket =
      left.end() - std::ranges::lower_bound(left, bucket(left.back()), {}, bucket);
  const std::size_t wanted = divide_up(in_bucket, divide_up(in_bucket, most));
  FirstsGroup group(left.back(), firsts[left.back()]);
  left.pop_back();
  const std::size_t last_tried = left.size() - std::min(in_bucket - 1, 2 * most);
  for (std::size_t at = left.size(); at-- > last_tried && group.size() < wanted;) {
    if (group.try_add(left[at], firsts[left[at]]))
      left.erase(left.begin() + static_cast<std::ptrdiff_t>(at));
  }
  return group;
}

// For each of 2^`bits` buckets, the runs of the list that are in it and in the slice.
std::vector<std::vector<kernels::Run>> runs_by_bucket(KeySlice slice, unsigned bits) {
  const KeyList& list = slice.list;
  const std::uint32_t* places = list.places.data();
  std::vector<std::vector<kernels::Run>> runs(std::size_t{1} << bits);
  for (std::size_t bucket = 0; bucket + 1 < list.starts.size(); ++bucket) {
    const auto first_from = [&](std::size_t place) {
      return static_cast<std::uint32_t>(
          std::lower_bound(places + list.starts[bucket], places + list.starts[bucket + 1], place) -
          places);
    };
    const kernels::Run run{first_from(slice.begin), first_from(slice.end)};
    if (run.begin < run.end) runs[bucket >> (list.bucket_bits - bits)].push_back(run);
  }
  return runs;
}

// A bitmap of hashes.
class HashFilter {
 public:
  static constexpr std::size_t kMostSifted = 2048;

  void reset(std::span<const std::uint32_t> hashes, std::size_t words_each) {
    words_.assign(std::bit_ceil(std::min<std::size_t>(hashes.size() * words_each + 1, 1 << 22)), 0);
    const std::size_t mask = words_.size() - 1;
    std::uint32_t* words = words_.data();
    for (const std::uint32_t hash : hashes) words[hash / 32 & mask] |= 1U << hash % 32;
  }

  // The indexes of those that may be among its own.
  std::span<const std::uint32_t> sift(const std::uint32_t* hashes, std::size_t count) {
    return {passed_.data(),
            kernels::active().sift(hashes, count, words_.data(),
                                   static_cast<std::uint32_t>(words_.size() - 1), passed_.data())};
  }

 private:
  std::vector<std::uint32_t> words_;
  std::array<std::uint32_t, kMostSifted> passed_{};
};

// Meets a group with a bucket of seconds and one of thirds. Each list is thinned by a filter of the
// other, and only the few that are left are matched.
class BucketJoin {
 public:
  BucketJoin(KeySlice seconds, KeySlice thirds, unsigned bits, const ZeroSum& found)
      : bits_(bits),
        seconds_(seconds.list),
        thirds_(thirds.list),
        second_runs_(runs_by_bucket(seconds, bits)),
        third_runs_(runs_by_bucket(thirds, bits)),
        found_(found) {}

  struct Group {
    FirstsGroup firsts;
    kernels::KeyHash second_hash = firsts.hash(firsts.origin());
    kernels::KeyHash third_hash = firsts.hash(0);
  };

  void run(const Group& group, std::size_t bucket) {
    const Runs second_runs = second_runs_[bucket ^ bucket_of(group.firsts.origin(), bits_)];
    filter_.reset(hash_seconds(group.second_hash, second_runs), 1);
    keep_passing_thirds(group.third_hash, third_runs_[bucket]);
    if (kept_hashes_.empty()) return;
    filter_.reset(kept_hashes_, 2);
    chain_kept_thirds();
    const std::uint32_t* hashes = second_hashes_.data();
    for_each_batch(second_runs, [&](std::size_t at, std::size_t count) {
      for (const std::uint32_t i : filter_.sift(hashes, count))
        match(group.firsts, at + i, hashes[i]);
      hashes += count;
    });
  }

 private:
  using Runs = std::span<const kernels::Run>;

  template <class Visit>
  static void for_each_batch(Runs runs, Visit visit) {
    for (const auto [begin, end] : runs) {
      for (std::size_t at = begin; at < end; at += HashFilter::kMostSifted)
        visit(at, std::min(HashFilter::kMostSifted, end - at));
    }
  }

  std::span<const std::uint32_t> hash_seconds(const kernels::KeyHash& hash, Runs runs) {
    std::size_t total = 0;
    for (const auto [begin, end] : runs) {
      second_hashes_.resize(std::max(second_hashes_.size(), total + (end - begin) + kSpare));
      kernels::active().hash_keys(&second_hashes_[total], &seconds_.highs[begin],
                                  &seconds_.lows[begin], end - begin, hash);
      total += end - begin;
    }
    return {second_hashes_.data(), total};
  }

  void keep_passing_thirds(const kernels::KeyHash& hash, Runs runs) {
    kept_hashes_.clear();
    kept_ats_.clear();
    for_each_batch(runs, [&](std::size_t at, std::size_t count) {
      kernels::active().hash_keys(third_hashes_.data(), &thirds_.highs[at], &thirds_.lows[at],
                                  count, hash);
      for (const std::uint32_t i : filter_.sift(third_hashes_.data(), count)) {
        kept_hashes_.push_back(third_hashes_[i]);
        kept_ats_.push_back(static_cast<std::uint32_t>(at + i));
      }
    });
  }

  std::uint32_t& head(std::uint32_t hash) { return heads_[hash & (heads_.size() - 1)]; }

  // A chain numbers them from 1.
  void chain_kept_thirds() {
    heads_.assign(std::bit_ceil(2 * kept_hashes_.size()), 0);
    links_.resize(kept_hashes_.size() + 1);
    for (std::uint32_t i = 1; i < links_.size(); ++i)
      links_[i] = std::exchange(head(kept_hashes_[i - 1]), i);
  }

  void match(const FirstsGroup& firsts, std::size_t second, std::uint32_t hash) {
    for (std::uint32_t next = head(hash); next != 0; next = links_[next]) {
      if (kept_hashes_[next - 1] != hash) continue;
      const std::size_t third = kept_ats_[next - 1];
      firsts.find(seconds_.key(second) ^ thirds_.key(third), [&](std::size_t first) {
        found_(first, seconds_.places[second], thirds_.places[third]);
      });
    }
  }

  unsigned bits_;
  const KeyList& seconds_;
  const KeyList& thirds_;
  std::vector<std::vector<kernels::Run>> second_runs_;
  std::vector<std::vector<kernels::Run>> third_runs_;
  const ZeroSum& found_;
  HashFilter filter_;
  std::vector<std::uint32_t> second_hashes_;
  std::array<std::uint32_t, HashFilter::kMostSifted> third_hashes_{};
  std::vector<std::uint32_t> kept_hashes_;
  std::vector<std::uint32_t> kept_ats_;
  std::vector<std::uint32_t> heads_;
  std::vector<std::uint32_t> links_;
};

}  // namespace

KeyList::KeyList(std::span<const Scored> entries, const LinearMap<Word>& key_of)
    : bucket_bits(std::min(halvings(entries.size(), 4096), 10U)),
      starts((std::size_t{1} << bucket_bits) + 1),
      highs(entries.size() + kSpare),
      lows(entries.size() + kSpare),
      places(entries.size()) {
  for (const Scored& entry : entries) ++starts[bucket_of(key_of(entry.point), bucket_bits) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> next = starts;
  for (std::size_t place = 0; place < entries.size(); ++place) {
    const Word key = key_of(entries[place].point);
    const std::uint32_t at = next[bucket_of(key, bucket_bits)]++;
    highs[at] = high_of(key);
    lows[at] = static_cast<std::uint16_t>(key);
    places[at] = static_cast<std::uint32_t>(place);
  }
}

Word KeyList::key(std::size_t at) const { return Word{highs[at]} << kLowBits | lows[at]; }

void find_zero_sums(std::span<const Word> firsts, KeySlice seconds, KeySlice thirds,
                    std::size_t dimension, const ZeroSum& found, const Context& context) {
  if (seconds.begin >= seconds.end || thirds.begin >= thirds.end) return;
  const std::size_t second_count = seconds.end - seconds.begin;
  const std::size_t most = most_in_group(second_count, dimension);
  // Groups are made smaller, within reason, for a filter that stays in cache.
  const unsigned wanted =
      std::clamp(halvings(second_count, 1 << 16), halvings(firsts.size(), 2 * most),
                 halvings(firsts.size(), std::min<std::size_t>(6, 2 * most)));
  const unsigned bits = std::min(
      {wanted, halvings(second_count, 2048), seconds.list.bucket_bits, thirds.list.bucket_bits});
  BucketJoin join(seconds, thirds, bits, found);
  std::vector<std::size_t> left(firsts.size());
  std::iota(left.begin(), left.end(), 0);
  std::ranges::sort(left, {}, [&](std::size_t index) { return firsts[index]; });

  // Several groups use a bucket of thirds while it is in cache.
  constexpr std::size_t kGroupsAtOnce = 64;
  std::vector<BucketJoin::Group> groups;
  while (!left.empty()) {
    for (groups.clear(); !left.empty() && groups.size() < kGroupsAtOnce;)
      groups.push_back({take_group(left, firsts, bits, most)});
    for (std::size_t bucket = 0; bucket >> bits == 0; ++bucket) {
      for (const BucketJoin::Group& group : groups) join.run(group, bucket);
      report_progress(context, 0);
    }
  }
}

double zero_sum_seconds(std::size_t firsts, std::size_t seconds, std::size_t thirds,
                        std::size_t dimension) {
  if (thirds == 0) return 0;
  const auto groups = static_cast<double>(divide_up(firsts, most_in_group(seconds, dimension)));
  const double triples = std::ldexp(static_cast<double>(firsts) * static_cast<double>(seconds),
                                    -static_cast<int>(dimension)) *
                         static_cast<double>(thirds);
  return groups * (1e-6 + 1.2e-9 * static_cast<double>(3 * seconds + thirds)) + 1e-7 * triples;
}

}  // namespace lightsout::detail

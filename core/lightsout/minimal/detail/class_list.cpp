#include <algorithm>
#include <bit>
#include <random>

#include <lightsout/minimal/detail/class_list.hpp>

namespace lightsout::detail {
namespace {

constexpr Score kBelowAll = INT32_MIN;

int shift_for(std::size_t slots) {
  return 32 - std::clamp(static_cast<int>(std::bit_width(slots - 1)), 6, 32);
}

}  // namespace

ClassList ClassList::best_of(const ScoreFunction& function, std::size_t length,
                             const Context& context) {
  std::atomic<Score> threshold = kBelowAll;
  std::vector<Scored> entries;
  const auto shorten = [&] {
    std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(length),
                             std::greater(), &Scored::score);
    threshold = entries[length].score + 1;
    std::erase_if(entries,
                  [least = threshold.load()](const Scored& entry) { return entry.score < least; });
  };
  const auto collect = [&](std::span<const Scored> found) {
    for (const Scored& entry : found) {
      if (entry.score < threshold.load(std::memory_order_relaxed)) continue;
      entries.push_back(entry);
      if (entries.size() > 2 * length) shorten();
    }
  };
  scan_scores(function, threshold, collect, context);
  std::ranges::sort(entries, std::greater(), &Scored::score);
  return {std::move(entries), threshold};
}

std::size_t ClassList::reaching(Score score) const {
  return std::ranges::upper_bound(entries, score, std::greater(), &Scored::score) - entries.begin();
}

ScoreFilter::ScoreFilter(const ClassList& list, std::size_t dimension) {
  std::mt19937_64 random(dimension);
  hash_ = {dimension, [&](std::size_t /*bit*/) {
             return static_cast<Hash>(random() * 0x9e3779b97f4a7c15 >> 32);
           }};
  const std::size_t size = list.entries.size();
  ceiling_shift_ = shift_for(2 * size + 1);
  ceilings_.assign(std::size_t{1} << (32 - ceiling_shift_),
                   static_cast<std::int32_t>(std::max(kBelowAll, list.floor - 1)));
  std::vector<Hash> hashes(size);
  for (std::size_t i = size; i-- > 0;) {
    hashes[i] = hash_(list.entries[i].point);
    ceilings_[hashes[i] >> ceiling_shift_] = static_cast<std::int32_t>(list.entries[i].score);
  }
  for (std::size_t count = 1024; levels_.empty() || count / 2 < size; count *= 2) {
    Level level{
        count < size ? list.entries[count].score + 1 : list.floor, shift_for(16 * count), {}};
    level.words.resize((std::size_t{1} << (32 - level.shift)) / kWordBits);
    for (const Hash hash : std::span(hashes).first(std::min(count, size))) {
      level.words[(hash >> level.shift) / kWordBits] |= Word{1}
                                                        << ((hash >> level.shift) % kWordBits);
    }
    levels_.push_back(std::move(level));
  }
  levels_.push_back({INT64_MIN, 31, {~Word{0}}});
}

ScoreFilter::Bitmap ScoreFilter::bitmap(Score score) const {
  const auto level =
      std::ranges::find_if(levels_, [score](const Level& l) { return l.least <= score; });
  return {level->words.data(), level->shift};
}

}  // namespace lightsout::detail

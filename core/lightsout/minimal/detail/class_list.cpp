#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <random>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/minimal/detail/class_list.hpp>

namespace lightsout::detail {
namespace {

constexpr Score kBelowAll = INT32_MIN;

unsigned shift_for(std::size_t slots) {
  return 32 - std::clamp(static_cast<int>(std::bit_width(slots - 1)), 6, 32);
}

// The floor is just above the score of the first view past `length`.
ClassList exactly_best(const ScoreFunction& function, std::size_t length, const Context& context) {
  std::atomic<Score> threshold = kBelowAll;
  std::vector<Scored> entries;
  const auto shorten = [&] {
    std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(length),
                             std::greater(), &Scored::score);
    threshold = entries[length].score + 1;
    std::erase_if(entries,
                  [least = threshold.load()](const Scored& entry) { return entry.score < least; });
  };
  std::mutex collecting;
  const Collect collect = [&](std::span<const Scored> found) {
    const std::lock_guard lock(collecting);
    for (const Scored& entry : found) {
      if (entry.score < threshold.load(std::memory_order_relaxed)) continue;
      entries.push_back(entry);
      if (entries.size() > 2 * length) shorten();
    }
  };
  const ScoreScan scan = ScoreScan::of(function);
  parallel_for(scan.pieces, context,
               [&](Word piece, int /*thread*/) { scan.scan(piece, threshold, collect); });
  if (entries.size() > length) shorten();
  std::ranges::sort(entries, {},
                    [](const Scored& entry) { return std::pair(-entry.score, entry.point); });
  return {std::move(entries), threshold};
}

// The function on a seeded affine subspace, whose points are a fair sample of all.
ScoreFunction sample_of(const ScoreFunction& function, std::size_t dimension) {
  std::mt19937_64 random(function.dimension);
  const auto draw = [&] {
    return static_cast<Word>(__uint128_t{random()} * 0x9e3779b97f4a7c15 >> 32);
  };
  const LinearMap<Word> project(function.dimension,
                                [&](std::size_t /*bit*/) { return draw() >> (64 - dimension); });
  const Word origin = draw();
  std::map<Word, Score> weights;
  for (const auto& [type, weight] : function.terms)
    weights[project(type)] += __builtin_parityll(type & origin) != 0 ? -weight : weight;
  ScoreFunction sample{dimension, {}};
  for (const auto& [type, weight] : weights) {
    if (weight != 0) sample.terms.push_back({type, weight});
  }
  return sample;
}

// A counting sort by score keeps the views in order, unless they are unfolded.
std::vector<Scored> sorted_entries(const std::map<Word, Findings>& by_first_view,
                                   const Folding& folding, Score floor, const Context& context) {
  const auto for_each_view = [&](auto visit) {
    for (const auto& [first, findings] : by_first_view) {
      for (Word i = 0, point = 0; i < findings.size(); i += 2) {
        const Word height = findings[i + 1];
        folding.unfold(point += findings[i], [&](Word view) { visit(view, height); });
      }
    }
  };
  std::vector<std::size_t> next;
  for_each_view([&](Word /*view*/, Word height) {
    if (height >= next.size()) next.resize(height + 1);
    ++next[height];
  });
  std::size_t total = 0;
  for (auto count = next.rbegin(); count != next.rend(); ++count)
    total += std::exchange(*count, total);
  const std::vector<std::size_t> starts = next;
  std::vector<Scored> entries(total);
  for_each_view([&](Word view, Word height) {
    entries[next[height]++] = {view, floor + static_cast<Score>(height)};
  });
  if (folding.bits() == 0) return entries;
  parallel_for(starts.size(), stage(context, 1, 1), [&](std::size_t height, int /*thread*/) {
    std::ranges::sort(entries.data() + starts[height], entries.data() + next[height], {},
                      &Scored::point);
  });
  return entries;
}

// A piece's findings are, for each view, its step from the last one and its height above the floor.
ClassList all_reaching(const ScoreFunction& function, std::span<const AffineMap> symmetries,
                       Score floor, const std::string& name, const Context& context) {
  const Folding folding = Folding::of(function, symmetries);
  const ScoreScan scan = ScoreScan::of(folding.function());

  const std::atomic<Score> threshold = floor;
  const auto run = [&](Word piece, const Context& /*part*/) {
    std::vector<Scored> found;
    scan.scan(folding.piece_at(scan, piece), threshold,
              [&](auto some) { found.insert(found.end(), some.begin(), some.end()); });
    std::ranges::sort(found, {}, &Scored::point);
    Findings findings;
    findings.reserve(2 * found.size());
    for (Word last = 0; const auto& [point, score] : found) {
      findings.push_back(point - std::exchange(last, point));
      findings.push_back(score - floor);
    }
    return findings;
  };
  Score reach = 0;
  for (const Term& term : function.terms) reach += std::abs(term.weight);
  std::map<Word, Findings> by_first_view;
  const auto absorb = [&](std::span<const std::uint64_t> findings) {
    require_findings_fit(
        findings.size() % 2 == 0 &&
        by_first_view.try_emplace(findings[0], findings.begin(), findings.end()).second);
    for (Word i = 0, view = 0; i < findings.size(); i += 2) {
      view += findings[i];
      require_findings_fit(view >> function.dimension == 0 && reach >= floor &&
                           findings[i + 1] <= static_cast<Word>(reach - floor));
    }
  };
  const Word pieces = folding.pieces(scan);
  const double seconds = scan_seconds(function.dimension, function.terms.size()) *
                         static_cast<double>(pieces) / static_cast<double>(scan.pieces);
  PieceJob job{fmt::format("{}{} from {}", name, folding.bits() > 0 ? " folded" : "", floor),
               pieces,
               seconds,
               run,
               absorb,
               false};
  job.worth_storing = seconds > 3;
  run_pieces(job, context);
  return {sorted_entries(by_first_view, folding, floor, context), floor};
}

}  // namespace

// A long list takes its floor from a sample. That decides only its length: it is complete above
// any floor.
ClassList ClassList::best_of(const ScoreFunction& function, std::span<const AffineMap> symmetries,
                             std::size_t length, const std::string& name, const Context& context) {
  constexpr std::size_t kSampled = 1024;
  if (length < 4 * kSampled || length > (Word{1} << function.dimension) / 8)
    return exactly_best(function, length, context);
  const std::size_t thinning = std::bit_width(length / kSampled) - 1;
  const Score floor = exactly_best(sample_of(function, function.dimension - thinning),
                                   length >> thinning, stage(context, 0, 0))
                          .floor;
  return all_reaching(function, symmetries, floor, name, context);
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
    level.words.resize((std::size_t{1} << (32 - level.shift)) / 32);
    for (const Hash hash : std::span(hashes).first(std::min(count, size)))
      level.words[(hash >> level.shift) / 32] |= 1U << (hash >> level.shift) % 32;
    levels_.push_back(std::move(level));
  }
  levels_.push_back({INT64_MIN, 31, {~0U}});
}

ScoreFilter::Bitmap ScoreFilter::bitmap(Score score) const {
  const auto level =
      std::ranges::find_if(levels_, [score](const Level& l) { return l.least <= score; });
  return {level->words.data(), level->shift};
}

}  // namespace lightsout::detail

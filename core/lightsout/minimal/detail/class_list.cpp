#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <optional>
#include <random>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/minimal/detail/class_list.hpp>

namespace lightsout::detail {
namespace {

constexpr Score kBelowAll = INT32_MIN;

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

std::string list_job(const std::string& name, const Folding& folding, Score floor) {
  return fmt::format("{}{} from {}", name, folding.bits() > 0 ? " folded" : "", floor);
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
  PieceJob job{list_job(name, folding, floor), pieces, seconds, run, absorb, false};
  job.worth_storing = seconds > 3;
  run_pieces(job, context);
  return {sorted_entries(by_first_view, folding, floor, context), floor};
}

// A long list takes its floor from a sample. That decides only its length: it is complete above
// any floor.
std::optional<Score> sampled_floor(const ScoreFunction& function, std::size_t length,
                                   const Context& context) {
  constexpr std::size_t kSampled = 1024;
  if (length < 4 * kSampled || length > (Word{1} << function.dimension) / 8) return std::nullopt;
  const std::size_t thinning = std::bit_width(length / kSampled) - 1;
  return exactly_best(sample_of(function, function.dimension - thinning), length >> thinning,
                      stage(context, 0, 0))
      .floor;
}

}  // namespace

ClassList ClassList::best_of(const ScoreFunction& function, std::span<const AffineMap> symmetries,
                             std::size_t length, const std::string& name, const Context& context) {
  const std::optional<Score> floor = sampled_floor(function, length, context);
  return floor ? all_reaching(function, symmetries, *floor, name, context)
               : exactly_best(function, length, context);
}

bool ClassList::is_begun(const ScoreFunction& function, std::span<const AffineMap> symmetries,
                         std::size_t length, const std::string& name, const Context& context) {
  const std::optional<Score> floor = sampled_floor(function, length, context);
  const Folding folding = Folding::of(function, symmetries);
  return floor && has_begun(list_job(name, folding, *floor),
                            folding.pieces(ScoreScan::of(folding.function())), context);
}

std::size_t count_reaching(std::span<const Scored> entries, Score score) {
  return std::ranges::upper_bound(entries, score, std::greater(), &Scored::score) - entries.begin();
}

}  // namespace lightsout::detail

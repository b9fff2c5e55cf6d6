#include <filesystem>
#include <set>

#include <fmt/core.h>

#include <lightsout/base/wording.hpp>
#include <lightsout/io/input.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/runs/detail/store/destination.hpp>
#include <lightsout/runs/detail/store/provenance.hpp>
#include <lightsout/runs/run.hpp>

namespace lightsout::runs {
namespace {

Journal read_finished(const std::string& path) {
  std::error_code unused;
  if (path == "-" || std::filesystem::is_other(path, unused) ||
      std::filesystem::is_directory(path, unused))
    throw InputError(fmt::format("{} is not a regular file, and a shard is read twice", path));
  // For its messages on a file that is missing or compressed.
  Input input = Input::open(path);
  std::optional<Journal> journal = Journal::read({path}, JournalKind::shard);
  if (!journal || !journal->identity.settings.contains("shard")) {
    input.peek();
    throw InputError(worded("{} is not a shard, which a sweep writes under `shard I/K`", path));
  }
  if (!journal->end) {
    throw InputError(worded("{} is {}; run its command again with `resume`", path,
                            journal->damaged_lines > 0 ? "damaged" : "unfinished"));
  }
  return std::move(*journal);
}

// One release may add stages that only check, after those of another.
bool have_same_stages(const Outline& a, const Outline& b) {
  const auto common =
      static_cast<std::ptrdiff_t>(std::min(a.items_by_stage.size(), b.items_by_stage.size()));
  return std::equal(a.items_by_stage.begin(), a.items_by_stage.begin() + common,
                    b.items_by_stage.begin());
}

// An empty one is no limit.
std::string longer_limit(const std::string& a, const std::string& b) {
  if (a.empty() || b.empty()) return "";
  return parse_seconds(a) < parse_seconds(b) ? b : a;
}

void require_all(const std::map<std::uint64_t, std::string>& present, std::uint64_t count) {
  constexpr std::uint64_t kMostNamed = 10;
  const std::uint64_t missing = count - present.size();
  if (missing == 0) return;
  std::string numbers;
  for (std::uint64_t index = 0, named = 0; index < count && named < kMostNamed; ++index) {
    if (!present.contains(index))
      numbers += fmt::format("{}{}/{}", named++ > 0 ? ", " : "", index + 1, count);
  }
  if (missing > kMostNamed) numbers += fmt::format(" and {} more", missing - kMostNamed);
  throw InputError(missing == 1 ? fmt::format("shard {} is missing", numbers)
                                : fmt::format("shards {} are missing", numbers));
}

}  // namespace

ShardSet ShardSet::read(const std::vector<std::string>& paths, Comparison compare) {
  std::set<std::string> beside_shards;
  for (const std::string& path : paths)
    beside_shards.insert({provenance_path(path), replacement_path(path)});
  ShardSet set;
  std::map<std::uint64_t, std::string> path_of;
  std::string first;
  std::uint64_t count = 0;
  for (const std::string& path : paths) {
    if (beside_shards.contains(path)) continue;
    Journal journal = read_finished(path);
    const Shard shard = Shard::parse(journal.identity.settings.extract("shard").mapped().value);
    if (first.empty()) {
      first = path;
      count = shard.count;
      set = {journal.identity, {}, *journal.end};
      set.end.runs.clear();
    }
    const Outline& outline = journal.end->outline;
    std::optional<std::string> other = compare(set.identity, journal.identity);
    if (!other && shard.count != count)
      other = fmt::format("{} shards, against {}", count, shard.count);
    if (!other &&
        (outline.stream != set.end.outline.stream || !have_same_stages(outline, set.end.outline)))
      other = "they read different input";
    if (other)
      throw InputError(fmt::format("{} and {} are of different sweeps: {}", first, path, *other));
    if (const auto [seen, is_new] = path_of.try_emplace(shard.index, path); !is_new) {
      throw InputError(
          fmt::format("shard {} is repeated: {} and {}", shard.text(), seen->second, path));
    }
    if (outline.items_by_stage.size() > set.end.outline.items_by_stage.size())
      set.end.outline.items_by_stage = outline.items_by_stage;
    set.end.outline.defers = set.end.outline.defers || outline.defers;
    set.end.time_limit = longer_limit(set.end.time_limit, journal.end->time_limit);
    set.end.runs.insert(set.end.runs.end(), journal.end->runs.begin(), journal.end->runs.end());
    set.work.add(std::move(journal.work));
  }
  if (first.empty()) throw InputError("the shards to merge are missing");
  require_all(path_of, count);
  return set;
}

}  // namespace lightsout::runs

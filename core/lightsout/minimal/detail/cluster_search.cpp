#include <algorithm>
#include <bit>
#include <limits>

#include <fmt/core.h>

#include <lightsout/base/cost.hpp>
#include <lightsout/base/detail/random.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/minimal/detail/cluster_search.hpp>

namespace lightsout::detail {

ClusterSearch::Lists::Lists(const BitMatrix& rows) {
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    for_each_one(rows.row(row),
                 [&](std::size_t col) { items.push_back(static_cast<std::uint32_t>(col)); });
    begins.push_back(static_cast<std::uint32_t>(items.size()));
  }
}

// The words of at most a given weight, below the end of one path.
class ClusterSearch::Walk {
 public:
  Walk(const ClusterSearch& search, const Path& path, std::uint64_t weight, const Context& context)
      : search_(search),
        weight_(weight),
        poller_(context),
        failing_(words_for(search.positions_.size())),
        is_taken_(search.checks_.size()),
        choices_(search.positions_.size()) {
    for (std::size_t check = 0; check < choices_.size(); ++check)
      choices_[check] = static_cast<int>(search.positions_[check].size());
    for (std::size_t orbit = 0; orbit < path[0]; ++orbit) {
      for (const std::uint32_t position : search.orbits_[orbit]) take(position);
    }
    take(search.orbits_[path[0]][0]), add(search.orbits_[path[0]][0]);
    for (const std::uint32_t branch : std::span(path).subspan(1)) {
      const std::span<const std::uint32_t> positions = search.positions_[tightest_check()];
      for (const std::uint32_t position : positions.first(branch + 1)) {
        if (is_taken_[position] == 0) take(position);
      }
      add(positions[branch]);
    }
  }

  // Calls `visit(branch, position)` for each position that may come next. It is not yet added.
  template <class Visit>
  void for_each_branch(const Visit& visit) {
    if (failures_ == 0) return offer();
    if (word_.size() == weight_) return;
    const std::span<const std::uint32_t> positions = search_.positions_[tightest_check()];
    const std::size_t mendable = (weight_ - word_.size() - 1) * search_.most_checks_;
    const std::size_t taken_before = taken_.size();

    for (std::uint32_t branch = 0; branch < positions.size(); ++branch) {
      const std::uint32_t position = positions[branch];
      if (is_taken_[position] != 0) continue;
      take(position);
      if (failures_with(position) <= mendable) visit(branch, position);
    }
    while (taken_.size() > taken_before) give_back();
  }

  void go() {
    poller_.count(16);
    for_each_branch([this](std::uint32_t /*branch*/, std::uint32_t position) {
      add(position);
      go();
      flip(position), word_.pop_back();
    });
  }

 private:
  bool fails(std::size_t check) const {
    return (failing_[check / kWordBits] >> check % kWordBits & 1) != 0;
  }

  std::size_t failures_with(std::uint32_t position) const {
    std::size_t failures = failures_;
    for (const std::uint32_t check : search_.checks_[position])
      failures += 1 - 2 * static_cast<std::size_t>(fails(check));
    return failures;
  }

  void flip(std::uint32_t position) {
    failures_ = failures_with(position);
    for (const std::uint32_t check : search_.checks_[position])
      failing_[check / kWordBits] ^= Word{1} << check % kWordBits;
  }
  void add(std::uint32_t position) { flip(position), word_.push_back(position); }

  // A position is taken once it is in the word, or is left out of it.
  void take(std::uint32_t position) {
    is_taken_[position] = 1, taken_.push_back(position);
    for (const std::uint32_t check : search_.checks_[position]) --choices_[check];
  }
  void give_back() {
    for (const std::uint32_t check : search_.checks_[taken_.back()]) ++choices_[check];
    is_taken_[taken_.back()] = 0, taken_.pop_back();
  }

  // The first of the failing checks with the fewest positions left.
  std::size_t tightest_check() const {
    std::uint64_t best = UINT64_MAX;
    for_each_one(failing_, [&](std::size_t check) {
      best = std::min(best, static_cast<std::uint64_t>(choices_[check]) << 32 | check);
    });
    return best & UINT32_MAX;
  }

  void offer() const {
    BitVector vector(is_taken_.size());
    for (const std::uint32_t position : word_) vector.set(position);
    search_.record_.offer(vector);
  }

  const ClusterSearch& search_;
  std::uint64_t weight_;
  Poller poller_;
  std::vector<Word> failing_;
  std::size_t failures_ = 0;
  std::vector<std::uint32_t> word_;
  std::vector<std::uint32_t> taken_;
  std::vector<std::uint16_t> is_taken_;
  std::vector<int> choices_;
};

ClusterSearch::ClusterSearch(const BitMatrix& checks, Orbits orbits, bool is_even, Record& record)
    : positions_(checks),
      checks_(transpose(checks)),
      orbits_(std::move(orbits)),
      step_(is_even ? 2 : 1),
      bound_(step_),
      record_(record) {
  for (std::size_t position = 0; position < checks_.size(); ++position)
    most_checks_ = std::max(most_checks_, checks_[position].size());
}

std::vector<ClusterSearch::Path> ClusterSearch::children(const std::vector<Path>& paths,
                                                         std::uint64_t weight) const {
  std::vector<Path> longer;
  const Context context;
  for (const Path& path : paths) {
    const auto extend = [&](std::uint32_t branch, std::uint32_t /*position*/) {
      longer.emplace_back(path).push_back(branch);
    };
    for (std::uint32_t orbit = 0; path.empty() && orbit < orbits_.size(); ++orbit) extend(orbit, 0);
    if (!path.empty()) Walk(*this, path, weight, context).for_each_branch(extend);
  }
  return longer;
}

// It follows a sample of the paths at each depth, in which each stands for an equal share.
double ClusterSearch::seconds_for(std::uint64_t weight, double most) const {
  constexpr std::size_t kSample = 64;
  const double node_seconds = 2e-8 + 1e-9 * static_cast<double>(words_for(positions_.size())) +
                              3e-9 * static_cast<double>(most_checks_ * positions_.items.size()) /
                                  static_cast<double>(positions_.size() + 1);
  Random random(weight, 0);
  double share = 1;
  double seconds = 0;
  for (std::vector<Path> paths = children({{}}, weight); !paths.empty();
       paths = children(paths, weight)) {
    seconds += share * static_cast<double>(paths.size()) * node_seconds;
    if (seconds > most) return std::numeric_limits<double>::infinity();
    if (paths.size() <= kSample) continue;
    for (std::size_t i = 0; i < kSample; ++i)
      std::swap(paths[i], paths[i + random.below(paths.size() - i)]);
    share *= static_cast<double>(paths.size()) / kSample;
    paths.resize(kSample);
  }
  return seconds;
}

// The last step takes most of the time.
double ClusterSearch::seconds_left(double most) const {
  return bound_ >= record_.weight() ? 0 : seconds_for(record_.weight() - step_, most);
}

bool ClusterSearch::run(double most_seconds, const Context& context) {
  for (; bound_ < record_.weight(); bound_ += step_) {
    const std::uint64_t weight = bound_;
    const double seconds = seconds_for(weight, most_seconds);
    if (seconds > most_seconds) return false;
    // A piece is a path, and takes about a hundredth of a second.
    const double pieces = std::min(100 * seconds + 8, 2e5);
    std::vector<Path> paths = children({{}}, weight);
    while (!paths.empty() && static_cast<double>(paths.size()) < pieces)
      paths = children(paths, weight), report_progress(context, 0);
    if (paths.empty()) continue;
    record_.search(
        fmt::format("clusters of {} from {} orbits, cut at {}", weight, orbits_.size(),
                    paths[0].size()),
        paths.size(), seconds, weight + step_ >= record_.weight(),
        [&](Word piece, const Context& part) { Walk(*this, paths[piece], weight, part).go(); },
        context);
  }
  return true;
}

}  // namespace lightsout::detail

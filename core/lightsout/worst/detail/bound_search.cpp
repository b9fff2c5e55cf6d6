#include <algorithm>
#include <bit>
#include <climits>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/worst/detail/bound_search.hpp>
#include <lightsout/worst/detail/interval_search.hpp>

namespace lightsout::detail {
namespace {

constexpr Work kEndless = IntervalSearch::kEndless;

// What needs no search: the next level's bound, raised to this level's parity.
int inherited_bound(const PeakProof& proof, unsigned level) {
  std::uint64_t positions = 0;
  for (std::size_t i = 0; i < proof.set.size(); ++i)
    positions += is_within(proof.set.types[i], level) ? 0 : proof.set.counts[i];
  const int next = proof.bounds[level + 1];
  return next + static_cast<int>((positions ^ next) & 1);
}

// Whether the types beyond `level` can have a peak of `target` or less. Where they are too many, it
// asks only about the first few levels of them.
CappedTypes question_at(const PeakProof& proof, unsigned level, int target) {
  for (unsigned end = std::min(proof.set.dimension, level + CappedTypes::kMostDimension);; --end) {
    CappedTypes question{between_levels(proof.set, level, end), {0}};
    // No balance is greater than the peak.
    const auto most = static_cast<std::uint64_t>(std::max(target - proof.bounds[end], 1));
    std::uint64_t reach = most;
    for (std::uint64_t& count : question.set.counts)
      reach += count = std::min(count, most - (most ^ count) % 2);
    if (question.set.size() > CappedTypes::kMostTypes || reach > CappedTypes::kMostScore) continue;
    for (unsigned k = level + 1; k <= end; ++k) question.caps.push_back(target - proof.bounds[k]);
    return question;
  }
}

Work setup_work(const CappedTypes& question) {
  return 1000 + 200 * question.set.size() + (Work{1} << question.set.dimension) / 32;
}

// The rough work of a search that ends with none found.
Work estimate(const CappedTypes& question, bool is_whole, Work budget, Work most, Random& random,
              Work& spent, const Context& context) {
  const IntervalSearch::Sample sample =
      IntervalSearch(question, context).sample(std::max<Work>(budget >> 16, 8), most, random);
  spent += setup_work(question) + sample.spent;
  return sample.found && !is_whole ? kEndless : sample.whole;
}

// Raises one level's bound while searches of this budget allow it. Returns the last outcome.
SearchOutcome raise_level(PeakProof& proof, unsigned level, int goal, Work budget, Work& spent,
                          const Context& context) {
  constexpr Work kWorthEstimating = 1 << 24;
  int& bound = proof.bounds[level];
  for (bound = std::max(bound, inherited_bound(proof, level)); bound < goal; bound += 2) {
    const CappedTypes question = question_at(proof, level, bound);
    const bool is_whole = level + question.set.dimension == proof.set.dimension;
    Random random(budget, level);
    if (budget > kWorthEstimating &&
        estimate(question, is_whole, std::min<Work>(budget / 32, 1 << 28), budget, random, spent,
                 context) > budget)
      break;
    SearchOutcome outcome = search_in_pieces(question, budget, context);
    spent += setup_work(question) + outcome.work;
    if (outcome.kind == SearchOutcome::Kind::none_exist) continue;
    return is_whole ? outcome : SearchOutcome();
  }
  return {};
}

// All levels but the first.
PeakProof bound_later_levels(TypeCounts set, int goal, Work budget, Work& spent,
                             const Context& context) {
  const unsigned dimension = set.dimension;
  PeakProof proof{std::move(set), std::vector<int>(dimension + 1)};
  for (unsigned level = dimension; level-- > 1;)
    raise_level(proof, level, goal, budget / dimension, spent, context);
  return proof;
}

// A basis, with what short searches prove in it, and the estimated work of the step after that.
struct Candidate {
  TypeCounts set;
  int bound = INT_MIN;
  Work next = kEndless;
  // Tells apart bases in which the next step is out of sight.
  int later_bounds = 0;

  bool beats(const Candidate& other) const {
    return std::tuple(bound, other.next, later_bounds) >
           std::tuple(other.bound, next, other.later_bounds);
  }
};

class Climb {
 public:
  Climb(int proven, int goal, Work budget, std::uint64_t seed, const Context& context)
      : proven_(proven),
        goal_(goal),
        budget_(budget),
        // A longer climb both tries more bases, and judges each more closely.
        trial_(Work{1} << (std::bit_width(budget) + 12) / 2),
        random_(budget, seed),
        context_(context) {}

  Candidate run(TypeCounts start, bool restarts) {
    Candidate best = restarts ? Candidate() : judge(start, trial_, kEndless);
    for (bool is_first = restarts; is_first || spent_ < (restarts ? budget_ / 4 : 0);
         is_first = false) {
      spent_ += draw_basis(start, random_);
      offer(start, best);
    }
    for (int trials = 1; spent_ < budget_ && best.bound < goal_ && best.next > trial_; ++trials) {
      TypeCounts changed = best.set;
      spent_ += vary_basis(changed, random_);
      offer(changed, best);
      // Otherwise one lucky estimate would stand for ever.
      if (trials % 24 == 0) best = judge(best.set, 2 * trial_, kEndless);
    }
    return judge(best.set, std::max(trial_, std::min(budget_ / 8, 16 * trial_)), kEndless);
  }

 private:
  Candidate judge(const TypeCounts& set, Work budget, Work most) {
    report_progress(context_, 0);
    PeakProof proof = bound_later_levels(set, goal_, trial_ / 2, spent_, context_);
    raise_level(proof, 0, goal_, trial_ / 8, spent_, context_);
    Candidate candidate{set, std::max(proof.bounds[0], proven_), 0};
    for (const int bound : proof.bounds) candidate.later_bounds += bound;
    if (candidate.bound >= goal_) return candidate;
    const CappedTypes question = question_at(proof, 0, candidate.bound);
    candidate.next = estimate(question, question.set.dimension == set.dimension, budget, most,
                              random_, spent_, context_);
    return candidate;
  }

  // A basis is taken only if a closer look confirms it.
  void offer(const TypeCounts& set, Candidate& best) {
    best.next = std::min(kEndless, best.next + best.next / 64);
    if (!judge(set, trial_ / 2, best.next).beats(best)) return;
    if (Candidate again = judge(set, 2 * trial_, best.next); again.beats(best))
      best = std::move(again);
  }

  int proven_;
  int goal_;
  Work budget_;
  Work trial_;
  Work spent_ = 0;
  Random random_;
  const Context& context_;
};

}  // namespace

BoundSearch::BoundSearch(const TypeCounts& set)
    : set_(set), proof_{set, std::vector<int>(set.dimension + 1)} {
  for (unsigned level = set.dimension; level-- > 0;)
    proof_.bounds[level] = inherited_bound(proof_, level);
}

void BoundSearch::choose_basis(int goal, Work budget, const Context& context) {
  const std::uint64_t climbs = std::clamp<Work>(budget >> 33, 2, 256);
  const std::string name = job_name("basis", set_, std::array{bound(), goal}, budget);
  std::vector<Candidate> results(climbs);
  const auto run = [&](std::uint64_t piece, const Context& part) {
    const Candidate best =
        Climb(bound(), goal, budget / climbs, piece, part).run(set_, piece % 2 != 0);
    Findings findings{piece, static_cast<std::uint64_t>(best.bound), best.next,
                      static_cast<std::uint64_t>(best.later_bounds)};
    findings.insert(findings.end(), best.set.types.begin(), best.set.types.end());
    return findings;
  };
  const auto absorb = [&](std::span<const std::uint64_t> findings) {
    require_findings_fit(findings.size() == 4 + set_.size() && findings[0] < climbs);
    const std::vector<Word> types(findings.begin() + 4, findings.end());
    require_findings_fit(is_within(std::ranges::max(types), set_.dimension));
    results[findings[0]] = {{set_.dimension, types, set_.counts},
                            static_cast<int>(findings[1]),
                            findings[2],
                            static_cast<int>(findings[3])};
  };
  run_pieces({name, climbs, seconds_of(budget), run, absorb, false}, context);
  set_ = std::ranges::min(results, &Candidate::beats).set;
}

std::optional<Balances> BoundSearch::improve(int goal, Work budget, const Context& context) {
  // With more types, one change of basis would be too long between polls.
  constexpr std::size_t kMostTypes = 1 << 16;
  if (set_.size() > kMostTypes || budget < gathering_work(set_, 2 * set_.dimension))
    return std::nullopt;
  choose_basis(goal, budget / 2, context);
  Work spent = 0;
  PeakProof proof = bound_later_levels(set_, goal, budget / 8, spent, context);
  // The proof counts only once a search has raised this, and that search does not rely on it.
  proof.bounds[0] = bound();
  SearchOutcome outcome;
  for (int reached = INT_MIN; reached < proof.bounds[0] && outcome.balances.empty();) {
    reached = proof.bounds[0];
    outcome = raise_level(proof, 0, std::min(goal, reached + 2), budget, spent, context);
    if (proof.bounds[0] > reached) proof_ = proof;
  }
  if (outcome.kind != SearchOutcome::Kind::found) return std::nullopt;
  const std::vector<Word> sorted = between_levels(set_, 0, set_.dimension).types;
  Balances balances;
  for (const Word type : set_.types)
    balances.push_back(outcome.balances[std::ranges::lower_bound(sorted, type) - sorted.begin()]);
  return balances;
}

}  // namespace lightsout::detail

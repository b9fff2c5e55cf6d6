#include <mutex>

#include <fmt/core.h>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/worst/detail/interval_search.hpp>

namespace lightsout::detail {
namespace {

using enum SearchOutcome::Kind;

constexpr Work kWorkOfAPiece = 1 << 25;
constexpr std::size_t kMostPieces = 4096;

std::vector<Balances> cut_into_pieces(const CappedTypes& problem, Work budget,
                                      const Context& context) {
  IntervalSearch search(problem, context);
  std::vector<Balances> prefixes(1);
  for (std::size_t length = 1;
       length < problem.set.size() && !prefixes.empty() &&
       prefixes.size() < std::min<Work>(4 * (budget / kWorkOfAPiece), kMostPieces);
       ++length)
    prefixes = search.prefixes(length);
  return prefixes;
}

// What the pieces have found, in any order.
class Outcomes {
 public:
  Outcomes(std::size_t pieces, Work budget) : outcomes_(pieces), budget_(budget) {}

  void add(std::size_t piece, SearchOutcome outcome) {
    const std::lock_guard lock(using_);
    outcomes_[piece] = std::move(outcome);
  }

  // What the pieces before this one are known to leave of the budget.
  Work left_for(std::size_t piece) {
    const std::lock_guard lock(using_);
    Work spent = 0;
    for (const SearchOutcome& earlier : std::span(outcomes_).first(piece))
      spent += earlier.kind == found ? budget_ : earlier.work;
    return budget_ - std::min(spent, budget_);
  }

  // A piece that never reported counts as given up.
  SearchOutcome whole() const {
    Work spent = 0;
    for (const SearchOutcome& outcome : outcomes_) {
      spent += outcome.work;
      if (outcome.kind == gave_up || spent > budget_) return {gave_up, budget_};
      if (outcome.kind == found) return {found, spent, outcome.balances};
    }
    return {none_exist, spent};
  }

 private:
  std::vector<SearchOutcome> outcomes_;
  Work budget_;
  std::mutex using_;
};

}  // namespace

SearchOutcome search_in_pieces(const CappedTypes& problem, Work budget, const Context& context) {
  if (budget < kWorkOfAPiece)
    return spoilable<"intervals">(IntervalSearch(problem, context).run({}, [&] { return budget; }));
  const std::vector<Balances> prefixes = cut_into_pieces(problem, budget, context);
  if (prefixes.empty()) return {none_exist};
  Outcomes outcomes(prefixes.size(), budget);
  const auto run = [&](std::uint64_t piece, const Context& part) {
    if (outcomes.left_for(piece) == 0) return Findings();
    const SearchOutcome outcome = IntervalSearch(problem, part).run(prefixes[piece], [&] {
      return outcomes.left_for(piece);
    });
    outcomes.add(piece, outcome);
    Findings findings{piece, static_cast<std::uint64_t>(outcome.kind), outcome.work};
    for (const int balance : outcome.balances)
      findings.push_back(balance + CappedTypes::kMostScore);
    return findings;
  };
  const auto absorb = [&](std::span<const std::uint64_t> findings) {
    require_findings_fit(findings.size() >= 3 && findings[0] < prefixes.size() && findings[1] < 3);
    SearchOutcome outcome{static_cast<SearchOutcome::Kind>(findings[1]), findings[2]};
    for (const std::uint64_t stored : findings.subspan(3))
      outcome.balances.push_back(static_cast<int>(stored - CappedTypes::kMostScore));
    require_findings_fit(outcome.balances.size() ==
                         (outcome.kind == found ? problem.set.size() : 0));
    outcomes.add(findings[0], std::move(outcome));
  };
  run_pieces({job_name("intervals", problem.set, problem.caps, budget), prefixes.size(),
              seconds_of(budget), run, absorb, false},
             context);
  return spoilable<"intervals">(outcomes.whole());
}

std::string job_name(std::string_view kind, const TypeCounts& set, std::span<const int> more,
                     Work budget) {
  std::uint64_t hash = set.size();
  for (std::size_t i = 0; i < set.size(); ++i) hash = Random(hash ^ set.types[i], set.counts[i])();
  for (const int value : more) hash = Random(hash, value)();
  return fmt::format("{} {} {:x}", kind, budget, hash);
}

}  // namespace lightsout::detail

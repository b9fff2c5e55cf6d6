#include <algorithm>
#include <climits>
#include <numeric>
#include <utility>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/worst/detail/board_search.hpp>
#include <lightsout/worst/detail/interval_search.hpp>

namespace lightsout::detail {
namespace {

constexpr unsigned kWholeDimension = 22;

std::int64_t sum_of(const Balances& balances) {
  return std::accumulate(balances.begin(), balances.end(), std::int64_t{0});
}

// Half of each type's positions, rounded down, are the lightest vector of their coset.
Balances halves(std::span<const std::uint64_t> counts) {
  Balances balances;
  for (const std::uint64_t count : counts) balances.push_back(static_cast<int>(count % 2));
  return balances;
}

// Odd counts get a random sign. A start that leans one way has a few very low scores, which lets
// all the others be low.
Balances random_start(std::span<const std::uint64_t> counts, bool leans, Random& random) {
  Balances balances = halves(counts);
  for (int& balance : balances) {
    if (leans ? balance != 0 || random() % 2 == 0 : random() % 2 == 0)
      balance = leans && balance == 0 ? -2 : -balance;
  }
  return balances;
}

int spread_of(const TypeCounts& set) {
  const std::int64_t variance = sum_of(halves(set.counts));
  int spread = 3;
  while (spread * spread < variance) ++spread;
  return spread;
}

Block take_within(const TypeCounts& set, unsigned level) {
  Block taken{{level}, {}};
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (is_within(set.types[i], level))
      taken.set.add(set.types[i], set.counts[i]), taken.members.push_back(i);
  }
  return taken;
}

// Lowers the peak over the types of one dense subspace, while the others stay. Those add to each of
// its scores the greatest of their own that go with it. Returns the new peak.
int refit_subspace(TypeCounts& set, Balances& balances, Random& random, Work& spent,
                   Poller& poller) {
  promote(set, 0, set.types[random.below(set.size())]);
  const unsigned reached =
      gather_densely(set, 1, std::min(set.dimension, 12U), set.dimension, 4, random);
  const unsigned level =
      std::min(reached, end_of_cluster(set, reached) + (random() % 2 == 0 ? 0 : 1));
  const auto [part, members] = take_within(set, level);
  Balances own;
  for (const std::size_t member : members) own.push_back(std::exchange(balances[member], 0));
  const std::vector<int> others = scores_of(set, balances);
  std::vector<int> offsets(std::size_t{1} << level, INT_MIN);
  for (std::size_t first = 0; first < others.size(); first += offsets.size()) {
    for (std::size_t i = 0; i < offsets.size(); ++i)
      offsets[i] = std::max(offsets[i], others[first + i]);
  }
  const std::uint64_t steps = 2 * part.size() + transform_work(set) / transform_work(part);
  own = lower_peak(part, std::move(own), offsets, spread_of(part), steps, random, poller);
  spent += gathering_work(set, reached) + transform_work(set) + steps * transform_work(part);

  for (std::size_t i = 0; i < members.size(); ++i) balances[members[i]] = own[i];
  std::vector<int> scores = scores_of(part, own);
  for (std::size_t i = 0; i < scores.size(); ++i) scores[i] += offsets[i];
  return std::ranges::max(scores);
}

// Runs `find` once for each of `sets`, and gives the results in that order.
std::vector<Balances> find_each(const std::string& name, const std::vector<const TypeCounts*>& sets,
                                Work budget,
                                const std::function<Balances(std::uint64_t, Poller&)>& find,
                                const Context& context) {
  constexpr std::int64_t kShift = INT_MAX;
  std::vector<Balances> results(sets.size());
  const auto run = [&](std::uint64_t piece, const Context& part) {
    Poller poller(part);
    Findings findings{piece};
    for (const int balance : find(piece, poller)) findings.push_back(balance + kShift);
    return findings;
  };
  const auto absorb = [&](std::span<const std::uint64_t> findings) {
    require_findings_fit(findings[0] < sets.size() &&
                         findings.size() == sets[findings[0]]->size() + 1);
    Balances& balances = results[findings[0]] = {};
    for (const std::uint64_t stored : findings.subspan(1))
      balances.push_back(static_cast<int>(stored - kShift));
  };
  run_pieces({name, sets.size(), seconds_of(budget), run, absorb, false}, context);
  return results;
}

}  // namespace

BoardSearch::BoardSearch(const Component& component)
    : component_(component), best_(halves(component.counts)) {}

std::int64_t BoardSearch::peak() const { return sum_of(best_); }

void BoardSearch::offer(Balances lightest) {
  if (sum_of(lightest) < peak()) best_ = std::move(lightest);
}

void BoardSearch::improve_blocks(Work budget, const Context& context) {
  const std::size_t tries = std::clamp<Work>(budget / blocks_.size() >> 31, 1, 64);
  std::vector<const TypeCounts*> sets;
  for (const Block& block : blocks_) sets.insert(sets.end(), tries, &block.set);
  const auto find = [&](std::uint64_t piece, Poller& poller) {
    const TypeCounts& set = *sets[piece];
    Random random(budget, piece);
    Balances best = block_bests_[piece / tries];
    const std::uint64_t longest = (10 + (budget >> 26)) * set.size();
    for (std::uint64_t left = budget / sets.size() / transform_work(set);
         left > 3 && sum_of(best) > 1;) {
      const std::uint64_t steps = std::min(left, longest);
      Balances start =
          random() % 4 == 0 ? best : random_start(set.counts, random() % 3 == 0, random);
      Balances found = at_peak(
          set, lower_peak(set, std::move(start), {}, spread_of(set), steps, random, poller));
      if (sum_of(found) <= sum_of(best)) best = std::move(found);
      left -= steps;
    }
    return best;
  };
  std::vector<Balances> found = find_each(job_name("blocks", component_.in_words(), best_, budget),
                                          sets, budget, find, context);
  for (std::size_t piece = 0; piece < found.size(); ++piece) {
    Balances& best = block_bests_[piece / tries];
    if (sum_of(found[piece]) <= sum_of(best)) best = std::move(found[piece]);
  }
  offer(join_blocks(nullptr));
}

Balances BoardSearch::join_blocks(Random* random) const {
  Balances joined(best_.size());
  for (std::size_t number = 0; number < blocks_.size(); ++number) {
    const Block& block = blocks_[number];
    const Balances own =
        translated(block.set, block_bests_[number], random != nullptr ? (*random)() : 0);
    for (std::size_t i = 0; i < own.size(); ++i) joined[block.members[i]] = own[i];
  }
  return joined;
}

void BoardSearch::fit_together(std::int64_t goal, Work budget, const Context& context) {
  const TypeCounts whole = component_.in_words();
  if (budget < 8 * transform_work(whole)) return;
  const std::size_t chains = std::clamp<Work>(budget >> 32, 2, 256);
  require_memory(context,
                 static_cast<double>(std::min<std::size_t>(chains, thread_count(context))
                                     << (whole.dimension + 2)),
                 "the search for a hard board");
  const auto find = [&](std::uint64_t piece, Poller& poller) {
    Random random(budget + 1, piece);
    TypeCounts set = whole;
    Balances best = best_;
    Balances current = piece % 2 == 0 ? best_ : join_blocks(&random);
    std::int64_t lowest = peak();
    for (Work spent = 0; spent < budget / chains && lowest > goal;) {
      poller.count(transform_work(set));
      const int peak = refit_subspace(set, current, random, spent, poller);
      if (peak <= lowest) lowest = peak, best = current;
    }
    return at_peak(whole, best);
  };
  for (Balances& found : find_each(job_name("fitting", whole, best_, budget),
                                   std::vector(chains, &whole), budget, find, context)) {
    if (sum_of(found) <= peak()) best_ = std::move(found);
  }
}

void BoardSearch::try_cosets(Work budget, const CosetSearch& search, const Context& context) {
  Random random(budget, 2);
  const double seconds = search.seconds() + 1e-3;
  double tries = seconds_of(budget) / seconds;
  // Where a search is this long, the blocks are poor and any coset beats them: so one comes early.
  if (seconds > 0.5 && 16 * tries >= 1 && 8 * tries < 1) tries = 1;
  for (std::uint64_t i = 1; static_cast<double>(i) <= tries; ++i) {
    offer(search.lightest(i % 2 != 0 && !blocks_.empty()
                              ? join_blocks(&random)
                              : random_start(component_.counts, false, random),
                          context));
  }
}

void BoardSearch::improve(std::int64_t goal, Work budget, const CosetSearch& search,
                          const Context& context) {
  if (blocks_.empty() && budget >= cutting_work(component_)) {
    blocks_ = cut_into_blocks(component_, context);
    for (const Block& block : blocks_) block_bests_.push_back(halves(block.set.counts));
  }
  if (!blocks_.empty()) improve_blocks(budget / 2, context);
  if (peak() <= goal || blocks_.size() == 1) return;
  if (component_.dimension() > kWholeDimension) return try_cosets(budget / 2, search, context);
  if (!blocks_.empty()) fit_together(goal, budget / 2, context);
}

}  // namespace lightsout::detail

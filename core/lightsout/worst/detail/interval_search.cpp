#include <algorithm>
#include <bit>
#include <numeric>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/worst/detail/interval_search.hpp>

namespace lightsout::detail {
namespace {

using Value = std::int16_t;

constexpr Work kWorkBetweenPolls = 1 << 20;
// The tables start with zeros, which are the transform of a half that has no types.
constexpr std::uint32_t kZeros = 0;

Value least(int a, int b) { return std::min(static_cast<Value>(a), static_cast<Value>(b)); }
Value greatest(int a, int b) { return std::max(static_cast<Value>(a), static_cast<Value>(b)); }

// Stores `ends(i)`, cut to the reach and rounded inward. Returns whether no interval is empty.
template <class Ends>
bool store_intervals(Value* __restrict table, std::size_t size, Value reach, Value parity,
                     Ends ends) {
  Value narrowest = 0;
  for (std::size_t i = 0; i < size; ++i) {
    auto [low, high] = ends(i);
    low = greatest(low, -reach), high = least(high, reach);
    table[i] = low = static_cast<Value>(low + ((low ^ parity) & 1));
    table[size + i] = high = static_cast<Value>(high - ((high ^ parity) & 1));
    narrowest = least(narrowest, high - low);
  }
  return narrowest >= 0;
}

void join(Value* __restrict table, const Value* left, const Value* right, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    table[i] = static_cast<Value>(left[i] + right[i]);
    table[size + i] = static_cast<Value>(left[i] - right[i]);
  }
}

}  // namespace

IntervalSearch::IntervalSearch(const CappedTypes& problem, const Context& context)
    : context_(context),
      types_(problem.set.types),
      reaches_(problem.set.counts.begin(), problem.set.counts.end()),
      balances_(types_.size()) {
  const unsigned dimension = problem.set.dimension;
  const auto within = [&](unsigned level) -> std::size_t {
    return std::ranges::lower_bound(types_, Word{1} << level) - types_.begin();
  };
  // A level's scores are means of the next level's, and have the parity of its counts.
  std::vector<int> caps = problem.caps;
  for (unsigned level = dimension + 1; level-- > 0;) {
    if (level < dimension) caps[level] = std::min(caps[level], caps[level + 1]);
    caps[level] -=
        (caps[level] ^ std::accumulate(reaches_.data(), reaches_.data() + within(level), 0)) & 1;
  }
  is_hopeless_ = caps[0] < 0;
  if (is_hopeless_) return;

  const std::size_t zeros = (std::size_t{1} << dimension) / 2 + 1;
  reserve(zeros);
  std::uint32_t scores = kZeros;
  for (unsigned level = 0; level < dimension; ++level) {
    const std::uint32_t size = 1U << level;
    const std::size_t first = within(level);
    const std::uint32_t added = add_bounding({.kind = Step::Kind::bound_level,
                                              .other = static_cast<Value>(caps[level + 1]),
                                              .size = size,
                                              .left = scores},
                                             first, within(level + 1));
    // Adding a basis row negates the balances that a level brings in, and none before them.
    for (std::size_t i = first; i < choices_.size(); ++i) choices_[i].sign_from = first;
    scores = add_join(size, scores, added);
  }
  allocate(zeros);
}

IntervalSearch::IntervalSearch(const TypeCounts& set, std::span<const int> caps,
                               const Context& context)
    : context_(context),
      types_(set.types),
      reaches_(set.counts.begin(), set.counts.end()),
      balances_(types_.size()) {
  const auto size = static_cast<std::uint32_t>(caps.size());
  reserve(size);
  const std::uint32_t intervals = reserve(2 * size);
  add_steps(size, 0, types_.size(), intervals);
  allocate(size);
  std::vector<Word> symmetries;
  for (Word picks = 0; picks < size; ++picks) {
    tables_[intervals + picks] = -CappedTypes::kMostScore;
    tables_[intervals + size + picks] = static_cast<Value>(caps[picks]);
    Word same = 0;
    while (same < size && caps[same ^ picks] == caps[same]) ++same;
    if (same == size) symmetries.push_back(picks);
  }
  // A sum of basis rows that keeps the caps may negate an odd balance, if it negates no earlier
  // one.
  for (std::size_t i = 0; i < types_.size(); ++i) {
    const auto negates = [&](Word picks) { return __builtin_parityll(picks & types_[i]) != 0; };
    if (reaches_[i] % 2 != 0 && std::erase_if(symmetries, negates) > 0) choices_[i].sign_from = i;
  }
}

// Most searches never come to the large tables, which then cost nothing.
void IntervalSearch::allocate(std::size_t zeros) {
  require_memory(context_, 2 * static_cast<double>(table_size_), "the search for the worst case");
  tables_ = std::make_unique_for_overwrite<Value[]>(table_size_);
  std::fill_n(tables_.get(), zeros, 0);
}

std::uint32_t IntervalSearch::reserve(std::size_t values) {
  table_size_ += values;
  return static_cast<std::uint32_t>(table_size_ - values);
}

// Adds the step that bounds a half, and those that choose its balances. Returns its transform.
std::uint32_t IntervalSearch::add_bounding(Step step, std::size_t first, std::size_t end) {
  if (first == end) return kZeros;
  step.reach = static_cast<Value>(std::accumulate(&reaches_[first], reaches_.data() + end, 0));
  step.parity = static_cast<Value>(step.reach & 1);
  step.result = reserve(2 * step.size);
  steps_.push_back(step);
  return add_steps(step.size, first, end, step.result);
}

std::uint32_t IntervalSearch::add_steps(std::uint32_t size, std::size_t first, std::size_t end,
                                        std::uint32_t intervals) {
  using enum Step::Kind;
  if (size == 1) {
    choices_.push_back({steps_.size(), SIZE_MAX});
    steps_.push_back({.kind = choose, .intervals = intervals, .result = reserve(1)});
    return steps_.back().result;
  }
  size /= 2;
  std::size_t middle = end;
  int right_reach = 0;
  while (middle > first && (types_[middle - 1] & size) != 0) right_reach += reaches_[--middle];
  const std::uint32_t left = add_bounding({.kind = bound_left,
                                           .other = static_cast<Value>(right_reach),
                                           .size = size,
                                           .intervals = intervals},
                                          first, middle);
  const std::uint32_t right = add_bounding(
      {.kind = bound_right, .size = size, .intervals = intervals, .left = left}, middle, end);
  return add_join(size, left, right);
}

std::uint32_t IntervalSearch::add_join(std::uint32_t size, std::uint32_t left,
                                       std::uint32_t right) {
  steps_.push_back({.kind = Step::Kind::join,
                    .size = size,
                    .left = left,
                    .right = right,
                    .result = reserve(2 * size)});
  return steps_.back().result;
}

inline bool IntervalSearch::apply(const Step& step) {
  const std::size_t size = step.size;
  const Value other = step.other;
  const Value* left = &tables_[step.left];
  // The intervals of L + R, and then those of L - R.
  const Value* low = &tables_[step.intervals];
  const Value* high = low + 2 * size;
  const auto store = [&](auto ends) {
    return store_intervals(&tables_[step.result], size, step.reach, step.parity, ends);
  };
  work_ += 6 + size / 4;
  switch (step.kind) {
    case Step::Kind::bound_level:
      return store([=](std::size_t i) {
        return std::pair(static_cast<Value>(left[i] - other), static_cast<Value>(other - left[i]));
      });
    case Step::Kind::bound_left:
      return store([=](std::size_t i) {
        return std::pair(greatest(static_cast<Value>(low[i] + low[size + i] + 1) >> 1,
                                  greatest(low[i], low[size + i]) - other),
                         least(static_cast<Value>(high[i] + high[size + i]) >> 1,
                               least(high[i], high[size + i]) + other));
      });
    case Step::Kind::bound_right:
      return store([=](std::size_t i) {
        return std::pair(greatest(low[i] - left[i], left[i] - high[size + i]),
                         least(high[i] - left[i], left[i] - low[size + i]));
      });
    default:
      join(&tables_[step.result], left, &tables_[step.right], size);
      return true;
  }
}

inline void IntervalSearch::open_choice(std::size_t depth) {
  Choice& choice = choices_[depth];
  const Value* interval = &tables_[steps_[choice.step].intervals];
  std::size_t first = choice.sign_from;
  while (first < depth && balances_[first] == 0) ++first;
  balances_[depth] =
      (first == depth ? std::max<int>(interval[0], interval[0] & 1) : interval[0]) - 2;
  choice.last = interval[1];
}

template <class Decide>
bool IntervalSearch::walk(Decide decide) {
  work_ = 0;
  if (is_hopeless_) return false;
  Work polled = 0;
  std::size_t open = 0;
  for (std::size_t at = 0;;) {
    while (at < steps_.size() && steps_[at].kind != Step::Kind::choose && apply(steps_[at])) ++at;
    if (at == steps_.size()) return true;
    if (steps_[at].kind == Step::Kind::choose) open_choice(open++);
    if (work_ - polled > kWorkBetweenPolls) polled = work_, report_progress(context_, 0);
    for (Turn turn = Turn::skip; turn != Turn::enter;) {
      while (open > 0 && (balances_[open - 1] += 2) > choices_[open - 1].last) --open;
      if (open == 0 || (turn = decide(open - 1)) == Turn::stop) return false;
    }
    at = choices_[open - 1].step;
    tables_[steps_[at++].result] = static_cast<Value>(balances_[open - 1]);
    work_ += 10;
  }
}

SearchOutcome IntervalSearch::run(const Balances& prefix, const std::function<Work()>& allowed) {
  using enum SearchOutcome::Kind;
  Work next_look = 0;
  bool is_given_up = false;
  const bool is_found = walk([&](std::size_t depth) {
    if (depth < prefix.size() && balances_[depth] != prefix[depth]) return Turn::skip;
    if (work_ <= next_look) return Turn::enter;
    const Work most = allowed();
    next_look = std::min(most, work_ + kWorkBetweenPolls);
    return (is_given_up = work_ > most) ? Turn::stop : Turn::enter;
  });
  if (is_found) return {found, work_, balances_};
  return {is_given_up ? gave_up : none_exist, work_};
}

std::vector<Balances> IntervalSearch::prefixes(std::size_t length) {
  std::vector<Balances> list;
  walk([&](std::size_t depth) {
    if (depth + 1 < length) return Turn::enter;
    list.emplace_back(balances_.data(), balances_.data() + length);
    return Turn::skip;
  });
  return list;
}

// A branch stands for 2^k like it. While that is a small part of what has been seen at its depth, a
// coin drops it or doubles it, which keeps the estimate unbiased.
IntervalSearch::Sample IntervalSearch::sample(std::uint64_t width, Work most, Random& random) {
  std::vector<std::uint64_t> seen(types_.size());
  std::vector<std::uint64_t> weights(types_.size() + 1, 1);
  std::uint64_t weight = 1;
  Work counted = 0;
  __uint128_t whole = 0;
  const auto count = [&] {
    whole += __uint128_t{weight} * (work_ - counted);
    counted = work_;
    return whole <= std::min(most, kEndless / 2);
  };
  const bool found = walk([&](std::size_t depth) {
    if (!count()) return Turn::stop;
    weight = weights[depth];
    seen[depth] += weight;
    for (; 2 * weight <= seen[depth] / width; weight *= 2) {
      if (random() % 2 == 0) return Turn::skip;
    }
    weights[depth + 1] = weight;
    return Turn::enter;
  });
  return {count() ? static_cast<Work>(whole) : kEndless, work_, found};
}

}  // namespace lightsout::detail

#include "tests/proofs/outer_search.hpp"

#include <array>
#include <set>

#include <lightsout/base/error.hpp>

namespace lightsout::proof {
namespace {

constexpr std::size_t kFlatTypes = 32;
using Room = std::array<std::int16_t, 2 * kFlatTypes>;

// The basis of each has the hyperplane first.
std::vector<Span> flats_of(const detail::TypeCounts& inner) {
  std::set<std::vector<Word>> seen;
  std::vector<Span> flats;
  for (Word first = 1; first < kInnerSize; ++first) {
    for (Word second = 1; second < first; ++second) {
      std::vector<Word> members;
      std::uint64_t positions = 0;
      for (std::size_t i = 0; i < inner.size(); ++i) {
        if (sign_at(inner.types[i], first) + sign_at(inner.types[i], second) == 2)
          members.push_back(inner.types[i]), positions += inner.counts[i];
      }
      if (members.size() != kFlatTypes || positions != kFlatTypes || !seen.insert(members).second)
        continue;
      Span flat;
      for (const Word member : members) flat.add(member ^ members[0]);
      if (flat.dimension() == 5 && flat.add(members[0])) flats.push_back(flat);
    }
  }
  return flats;
}

// The greatest of the sums whose places agree modulo the size of `greatest`.
void add_and_fold(std::span<std::int16_t> greatest, std::span<const std::int16_t> before,
                  const std::int16_t* __restrict signs, std::int16_t balance) {
  std::int16_t* __restrict to = greatest.data();
  const auto sum = [&](std::size_t i) {
    return static_cast<std::int16_t>(before[i] + signs[i] * balance);
  };
  for (std::size_t i = 0; i < greatest.size(); ++i) to[i] = sum(i);
  for (std::size_t first = greatest.size(); first < before.size(); first += greatest.size()) {
    for (std::size_t i = 0; i < greatest.size(); ++i) to[i] = std::max(to[i], sum(first + i));
  }
}

// Whether 32 numbers that are all `residue` modulo 4, each from -room[32 + i] to room[i], can have
// the mean square 32.
bool has_room(const Room& room, std::int16_t residue) {
  const auto rounded = [residue](std::int16_t most) {
    return static_cast<std::int16_t>(most - ((most - residue) & 3));
  };
  int squares = 0;
  std::int16_t narrowest = 0;
  for (std::size_t i = 0; i < kFlatTypes; ++i) {
    const std::int16_t above = rounded(room[i]);
    const std::int16_t below = rounded(room[kFlatTypes + i]);
    const std::int16_t most = std::max(above, below);
    narrowest = std::min(narrowest, static_cast<std::int16_t>(above + below));
    squares += most * most;
  }
  return narrowest >= 0 && squares >= 32 * 32;
}

}  // namespace

OuterSearch::OuterSearch(const detail::TypeCounts& inner, detail::TypeCounts outer,
                         std::size_t first_stage)
    : outer_(std::move(outer)), tests_(outer_.size()), balances_(outer_.size()) {
  const std::vector<Span> flats = flats_of(inner);
  Span independent;
  Span stage;
  for (Word vector = 1; vector < kInnerSize; vector *= 2) stage.add(vector);
  for (std::size_t depth = 0; depth < outer_.size(); ++depth) {
    // Adding a quiet pattern can negate any one of some independent types.
    is_sign_free_.push_back(outer_.counts[depth] % 2 != 0 && independent.add(outer_.types[depth]));
    stage.add(outer_.types[depth]);
    if (depth + 1 == first_stage || depth + 1 == outer_.size()) {
      wholes_.push_back(make_test({}, stage));
      if (wholes_.back().members.size() != depth + 1) throw CheckError("a stage is no subspace");
      // The next stage may change no balance of this one.
      for (std::size_t i = 0; i <= depth; ++i) independent.add(outer_.types[i]);
    }
    const std::span<const Word> later = std::span(outer_.types).subspan(depth + 1);
    for (const Span& flat : flats) {
      Span subspace = flat;
      for (std::size_t i = depth + 1; i-- > 0;) {
        Span larger = subspace;
        larger.add(outer_.types[i]);
        if (std::ranges::none_of(later, [&](Word type) { return larger.contains(type); }))
          subspace = std::move(larger);
        else if (i == depth)
          break;
      }
      if (subspace.contains(outer_.types[depth]))
        tests_[depth].push_back(make_test(flat, subspace));
    }
  }
}

OuterSearch::Test OuterSearch::make_test(Span ordered, const Span& subspace) const {
  for (Word vector = 0; vector < kInnerSize; ++vector) {
    if (subspace.contains(vector)) ordered.add(vector);
  }
  Test test;
  // The last members come first in the basis. So once a member is added, the coordinates that no
  // later one has can be replaced by the greatest score over them.
  test.sums.emplace_back(ordered.vectors().size());
  for (std::size_t i = outer_.size(); i-- > 0;) {
    if (!subspace.contains(outer_.types[i])) continue;
    ordered.add(outer_.types[i]);
    const Word type = ordered.coordinates(outer_.types[i]);
    test.members.push_back(i);
    Scores& signs = test.signs.emplace_back();
    for (Word picks = 0; picks < ordered.vectors().size(); ++picks)
      signs.push_back(static_cast<std::int16_t>(sign_at(type, picks)));
    test.sums.emplace_back(signs.size());
  }
  std::ranges::reverse(test.members);
  std::ranges::reverse(test.signs);
  std::ranges::reverse(test.sums);
  test.summed.assign(test.members.size(), 0);
  return test;
}

std::span<const std::int16_t> OuterSearch::greatest_scores(Test& test) {
  std::size_t i = 0;
  while (i < test.members.size() && test.summed[i] == balances_[test.members[i]]) ++i;
  for (; i < test.members.size(); ++i) {
    const auto balance = static_cast<std::int16_t>(test.summed[i] = balances_[test.members[i]]);
    add_and_fold(test.sums[i + 1], test.sums[i], test.signs[i].data(), balance);
  }
  return test.sums.back();
}

bool OuterSearch::passes_at(std::size_t depth, int cap) {
  std::vector<Test>& tests = tests_[depth];
  const auto failed = std::ranges::find_if_not(tests, [&](Test& test) {
    const std::span<const std::int16_t> greatest = greatest_scores(test);
    Room room{};
    for (std::size_t first = 0; first < greatest.size(); first += room.size()) {
      for (std::size_t x = 0; x < room.size(); ++x)
        room[x] = static_cast<std::int16_t>(room[x] + cap - greatest[first + x]);
    }
    // The mean, rounded down.
    const int shift = std::countr_zero(greatest.size() / room.size());
    for (std::int16_t& sum : room) sum = static_cast<std::int16_t>(sum >> shift);
    return has_room(room, 0) || has_room(room, 2);
  });
  if (failed == tests.end()) return true;
  // It is likely to fail the next balances too.
  if (failed != tests.begin()) std::swap(*failed, tests[0]);
  return false;
}

void OuterSearch::choose(std::size_t depth, Test& whole, int cap, std::vector<Survivor>& found) {
  if (depth == whole.members.size()) {
    const std::span<const std::int16_t> greatest = greatest_scores(whole);
    found.push_back(
        {{balances_.data(), balances_.data() + depth}, {greatest.begin(), greatest.end()}});
    return;
  }
  const auto count = static_cast<int>(outer_.counts[depth]);
  for (int& balance = balances_[depth] = is_sign_free_[depth] ? 1 : -count; balance <= count;
       balance += 2) {
    if (passes_at(depth, cap)) choose(depth + 1, whole, cap, found);
  }
}

std::vector<Survivor> OuterSearch::survivors(const detail::Balances& start, int cap) {
  std::vector<Survivor> found;
  std::ranges::copy(start, balances_.begin());
  choose(start.size(), wholes_[start.empty() ? 0 : 1], cap, found);
  return found;
}

bool OuterSearch::passes(const detail::Balances& balances, int cap) {
  balances_ = balances;
  std::size_t depth = 0;
  while (depth < outer_.size() && passes_at(depth, cap)) ++depth;
  return depth == outer_.size();
}

}  // namespace lightsout::proof

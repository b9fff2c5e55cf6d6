// A solution's score is its unpressed buttons less its pressed ones. It is the sum of the scores of
// four classes of cells, and each of those depends only on a view of the solution, of about half
// its bits. If the class scores S1 >= S2 >= S3 >= S4 sum to B or more, then 4 S1 >= B and
// S1 + 3 S2 >= B. So it is enough to try the solutions that have such a pair of views.
#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <map>
#include <stdexcept>

#include "tests/recount/recount.hpp"

namespace recount {
namespace {

int sign_of(Number bits) { return __builtin_parityll(bits) != 0 ? -1 : 1; }

// For each type, its unpressed buttons less its pressed ones.
using Balances = std::vector<std::pair<Number, int>>;

Balances balances_of(const std::vector<Button>& buttons) {
  if (buttons.size() > INT16_MAX) throw std::runtime_error("there are too many buttons");
  std::map<Number, int> by_type;
  for (const Button& button : buttons) by_type[button.type] += button.pressed ? -1 : 1;
  std::erase_if(by_type, [](const auto& entry) { return entry.second == 0; });
  return {by_type.begin(), by_type.end()};
}

// Calls `visit(u, score)` for each u that scores at least `least`, which it may raise. This is the
// Walsh-Hadamard transform, a block at a time.
template <class Visit>
void for_each_score(const Balances& balances, std::size_t bits, const int& least, Visit visit) {
  using Run = std::array<std::int16_t, 32>;
  constexpr Number kRun = Run().size();
  std::array<Run, kRun> signs{};
  for (Number i = 0; i < kRun * kRun; ++i)
    signs[i / kRun][i % kRun] = static_cast<std::int16_t>(sign_of(i / kRun & i));
  std::vector<Run> runs(std::size_t{1} << (std::clamp<std::size_t>(bits, 5, 16) - 5));
  for (Number first = 0; first >> bits == 0; first += kRun * runs.size()) {
    std::ranges::fill(runs, Run{});
    for (const auto& [type, balance] : balances) {
      const auto amount = static_cast<std::int16_t>(balance * sign_of(type & first));
      Run& run = runs[type / kRun & (runs.size() - 1)];
      for (Number i = 0; i < kRun; ++i)
        run[i] = static_cast<std::int16_t>(run[i] + amount * signs[type % kRun][i]);
    }
    for (std::size_t step = 1; step < runs.size(); step *= 2) {
      for (std::size_t at = 0; at < runs.size(); at = (at + step + 1) & ~step) {
        const Run a = runs[at];
        const Run b = runs[at + step];
        for (Number i = 0; i < kRun; ++i) runs[at][i] = static_cast<std::int16_t>(a[i] + b[i]);
        for (Number i = 0; i < kRun; ++i)
          runs[at + step][i] = static_cast<std::int16_t>(a[i] - b[i]);
      }
    }
    for (std::size_t at = 0; at < runs.size(); ++at) {
      std::int16_t most = INT16_MIN;
      for (const std::int16_t score : runs[at]) most = std::max(most, score);
      for (Number i = 0, u = first + at * kRun; most >= least && i < kRun && u >> bits == 0;
           ++i, ++u) {
        if (runs[at][i] >= least) visit(u, runs[at][i]);
      }
    }
  }
}

int greatest_score(const Balances& balances, std::size_t bits) {
  int least = INT16_MIN;
  for_each_score(balances, bits, least, [&](Number /*u*/, int score) { least = score + 1; });
  return least - 1;
}

// Bit i is the parity of forms[i] & u.
Number values_at(const std::vector<Number>& forms, Number u) {
  Number values = 0;
  for (std::size_t i = 0; i < forms.size(); ++i) values |= Number{sign_of(forms[i] & u) < 0} << i;
  return values;
}

Number sum_of(const std::vector<Number>& vectors, Number picks) {
  Number sum = 0;
  for (; picks != 0; picks &= picks - 1) sum ^= vectors[std::countr_zero(picks)];
  return sum;
}

// A view is the values of some independent forms, whose sums are the class's types.
struct Class {
  explicit Class(std::vector<Button> buttons) {
    for (Button& button : buttons) {
      Number picks = 0;
      for (std::size_t i = 0; i < forms.size(); ++i) {
        if ((button.type & forms[i] & -forms[i]) != 0)
          button.type ^= forms[i], picks |= Number{1} << i;
      }
      if (button.type != 0) picks |= Number{1} << forms.size(), forms.push_back(button.type);
      button.type = picks;
    }
    balances = balances_of(buttons);
  }

  void list_views(int least) {
    for_each_score(balances, forms.size(), least,
                   [&](Number view, int score) { best.emplace_back(score, view); });
    std::ranges::sort(best, std::greater());
    ceilings.assign(std::bit_ceil(8 * best.size() + 1), static_cast<std::int16_t>(least - 1));
    for (const auto& [score, view] : best) {
      std::int16_t& ceiling = ceilings[view & (ceilings.size() - 1)];
      ceiling = std::max(ceiling, static_cast<std::int16_t>(score));
    }
  }

  int at_most(Number view) const { return ceilings[view & (ceilings.size() - 1)]; }

  int score_at(Number u) const {
    const Number view = values_at(forms, u);
    int score = 0;
    for (const auto& [type, balance] : balances) score += balance * sign_of(type & view);
    return score;
  }

  std::vector<Number> forms;
  Balances balances;
  // Scores, falling, with their views.
  std::vector<std::pair<int, Number>> best;
  // The most that a view with these low bits scores.
  std::vector<std::int16_t> ceilings;
};

// The solutions at which some forms have given values: the sum of the `settings` for the values
// that are 1, and of any of `free`. If there is none, that sum is some other solution.
struct Inverse {
  Inverse(const std::vector<Number>& forms, std::size_t nullity) {
    for (std::size_t bit = 0; bit < nullity; ++bit) free.push_back(Number{1} << bit);
    for (const Number form : forms) {
      const auto found =
          std::ranges::find_if(free, [&](Number u) { return sign_of(form & u) < 0; });
      const Number setting = found == free.end() ? 0 : *found;
      if (found != free.end()) free.erase(found);
      for (std::vector<Number>* others : {&free, &settings}) {
        for (Number& u : *others) u ^= sign_of(form & u) < 0 ? setting : 0;
      }
      settings.push_back(setting);
    }
  }

  std::vector<Number> settings;
  std::vector<Number> free;
};

// Raises `goal` past each score that reaches it, among the solutions whose two best classes are the
// first two.
void try_pairs(const std::array<const Class*, 4>& classes, std::size_t nullity, int& goal) {
  const auto [first, second, third, fourth] = classes;
  std::vector<Number> forms = first->forms;
  forms.insert(forms.end(), second->forms.begin(), second->forms.end());
  const Inverse inverse(forms, nullity);
  const std::vector<Number> of_second(inverse.settings.begin() + std::ssize(first->forms),
                                      inverse.settings.end());
  std::vector<std::array<Number, 3>> partners;
  for (const auto& [score, view] : second->best) {
    const Number u = sum_of(of_second, view);
    partners.push_back({u, values_at(third->forms, u), values_at(fourth->forms, u)});
  }
  for (const auto& [s1, view] : first->best) {
    const auto lesser =
        std::ranges::lower_bound(second->best, std::pair(s1, UINT64_MAX), std::greater());
    for (Number picks = 0; 4 * s1 >= goal && picks >> inverse.free.size() == 0; ++picks) {
      const Number u = sum_of(inverse.settings, view) ^ sum_of(inverse.free, picks);
      const Number in_third = values_at(third->forms, u);
      const Number in_fourth = values_at(fourth->forms, u);
      for (auto at = lesser; at != second->best.end() && s1 + 3 * at->first >= goal; ++at) {
        const int s2 = at->first;
        const std::array<Number, 3>& partner = partners[at - second->best.begin()];
        const int s3 = std::min(s2, third->at_most(in_third ^ partner[1]));
        if (s1 + 2 * s2 + s3 < goal ||
            s1 + s2 + s3 + std::min(s2, fourth->at_most(in_fourth ^ partner[2])) < goal)
          continue;
        if (s1 + 2 * s2 + third->score_at(u ^ partner[0]) < goal) continue;
        int score = 0;
        for (const Class* one : classes) score += one->score_at(u ^ partner[0]);
        goal = std::max(goal, score + 1);
      }
    }
  }
}

}  // namespace

Number fewest_by_transform(const Solutions& solutions) {
  return (std::ssize(solutions.buttons) -
          greatest_score(balances_of(solutions.buttons), solutions.nullity)) /
         2;
}

Number fewest_by_split(const Solutions& solutions, std::size_t side, Number most) {
  std::array<std::vector<Button>, 4> buttons;
  for (std::size_t cell = 0; cell < side * side; ++cell)
    buttons[cell / side % 2 * 2 + cell % side % 2].push_back(solutions.buttons[cell]);
  std::vector<Class> classes(buttons.begin(), buttons.end());
  const auto cells = static_cast<int>(side * side);
  const int asked = cells - 2 * static_cast<int>(most);
  int top = INT16_MIN;
  for (const Class& one : classes)
    top = std::max(top, greatest_score(one.balances, one.forms.size()));
  // A little deeper than the pairs need, so that the ceilings tell more.
  for (Class& one : classes) one.list_views((asked - top) / 3 - 8);
  int goal = asked;
  std::array<const Class*, 4> order = {classes.data(), &classes[1], &classes[2], &classes[3]};
  do {
    if (order[2] < order[3]) try_pairs(order, solutions.nullity, goal);
  } while (std::next_permutation(order.begin(), order.end()));
  return goal == asked ? most + 1 : (cells - goal + 1) / 2;
}

}  // namespace recount

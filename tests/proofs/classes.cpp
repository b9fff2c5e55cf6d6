#include "tests/proofs/classes.hpp"

#include <map>
#include <numeric>
#include <set>

#include <lightsout/base/detail/random.hpp>

namespace lightsout::proof {
namespace {

using detail::Balances;
using detail::TypeCounts;

// Sums wrap, which loses nothing of numbers as small as the offsets.
using Table = std::vector<std::uint64_t>;

Table transformed(Table table) {
  for (std::size_t bit = 1; bit < table.size(); bit *= 2) {
    for (std::size_t first = 0; first < table.size(); first += 2 * bit) {
      for (std::size_t i = first; i < first + bit; ++i)
        table[i] += table[i + bit], table[i + bit] = table[i] - 2 * table[i + bit];
    }
  }
  return table;
}

Table hashed(Table table) {
  for (std::uint64_t& entry : table) entry = detail::Random(entry, 0)();
  return table;
}

// Adding a quiet pattern changes only signs in the transform of the offsets.
struct Profile {
  Profile(Table offsets, const Table& marks)
      : spectrum(transformed(offsets)), colours(marks.size()) {
    for (int round = 0; round < 3; ++round) {
      Table waves = transformed(offsets = hashed(std::move(offsets)));
      for (std::size_t i = 0; i < waves.size(); ++i)
        waves[i] *= colours[i] = detail::Random(waves[i] * waves[i] + colours[i], marks[i])();
      std::ranges::transform(offsets, transformed(waves), offsets.begin(), std::plus());
      std::ranges::transform(colours, transformed(hashed(transformed(colours))), colours.begin(),
                             std::plus());
    }
    offsets = hashed(std::move(offsets));
    hash = std::reduce(offsets.begin(), offsets.end());
  }

  Table spectrum;
  // A symmetry keeps each vector's colour, and the hash.
  Table colours;
  std::uint64_t hash;
};

// Looks for linear maps and linear signs that take one spectrum to another, and keep the marks.
class Matching {
 public:
  Matching(const Profile& from, const Table& marks)
      : from_(from), marks_(marks), images_(marks.size()), signs_(marks.size(), 1) {
    // Rare colours leave few choices, and a zero entry does not tell its sign.
    std::map<std::uint64_t, int> uses;
    for (const std::uint64_t colour : from.colours) ++uses[colour];
    std::vector<std::tuple<bool, int, Word>> order;
    for (Word vector = 1; vector < marks.size(); ++vector)
      order.emplace_back(from.spectrum[vector] == 0, uses[from.colours[vector]], vector);
    std::ranges::sort(order);
    for (const auto& entry : order) sources_.add(std::get<Word>(entry));
  }

  // Calls `is_enough` at each map. It gives up after a while, which only leaves more cases.
  bool find(const Profile& to, std::vector<int> signs, const std::function<bool()>& is_enough) {
    tries_ = 0;
    next_signs_ = std::move(signs);
    return from_.spectrum[0] == to.spectrum[0] && extends(to, 1, is_enough);
  }

  Word image_of(Word vector) const { return images_[sources_.coordinates(vector)]; }

 private:
  bool extends(const Profile& to, std::size_t known, const std::function<bool()>& is_enough) {
    if (known == marks_.size()) return is_enough();
    for (Word image = 1; image < marks_.size(); ++image) {
      if (to.colours[image] != from_.colours[sources_.vectors()[known]]) continue;
      for (const int sign : next_signs_) {
        if (++tries_ > 20'000) return false;
        if (holds(to, known, image, sign) && extends(to, 2 * known, is_enough)) return true;
      }
    }
    return false;
  }

  bool holds(const Profile& to, std::size_t known, Word next_image, int next_sign) {
    for (std::size_t i = 0; i < known; ++i) {
      const Word source = sources_.vectors()[known + i];
      const Word image = images_[known + i] = images_[i] ^ next_image;
      const int sign = signs_[known + i] = signs_[i] * next_sign;
      if (image == 0 || marks_[image] != marks_[source] ||
          to.colours[image] != from_.colours[source] ||
          to.spectrum[image] != sign * from_.spectrum[source])
        return false;
    }
    return true;
  }

  Profile from_;
  const Table& marks_;
  Span sources_;
  std::vector<Word> images_;
  std::vector<int> signs_;
  std::vector<int> next_signs_;
  int tries_ = 0;
};

// Of all that adding a quiet pattern makes of these balances, the greatest.
Balances greatest_translate(const TypeCounts& outer, Balances balances) {
  std::vector<Word> patterns(std::size_t{1} << outer.dimension);
  std::iota(patterns.begin(), patterns.end(), 0);
  for (std::size_t i = 0; i < balances.size(); ++i) {
    const auto makes_negative = [&](Word picks) {
      return balances[i] * sign_at(outer.types[i], picks) < 0;
    };
    if (!std::ranges::all_of(patterns, makes_negative)) std::erase_if(patterns, makes_negative);
    balances[i] *= sign_at(outer.types[i], patterns[0]);
  }
  return balances;
}

}  // namespace

std::vector<std::vector<std::size_t>> classes_of(const TypeCounts& inner,
                                                 const std::vector<Survivor>& survivors) {
  Table counts(kInnerSize);
  for (std::size_t i = 0; i < inner.size(); ++i) counts[inner.types[i]] = inner.counts[i];
  std::map<Offsets, std::vector<std::size_t>> equals;
  for (std::size_t i = 0; i < survivors.size(); ++i) equals[survivors[i].offsets].push_back(i);

  std::vector<std::vector<std::size_t>> classes;
  std::vector<Matching> matchings;
  std::map<std::uint64_t, std::vector<std::size_t>> by_hash;
  for (const auto& [offsets, members] : equals) {
    const Profile profile({offsets.begin(), offsets.end()}, counts);
    std::vector<std::size_t>& alike = by_hash[profile.hash];
    const auto same = std::ranges::find_if(alike, [&](std::size_t number) {
      return matchings[number].find(profile, {1, -1}, [] { return true; });
    });
    if (same != alike.end()) {
      std::ranges::copy(members, std::back_inserter(classes[*same]));
      continue;
    }
    alike.push_back(classes.size());
    classes.push_back(members);
    matchings.emplace_back(profile, counts);
  }
  return classes;
}

std::vector<Balances> one_of_each_orbit(const TypeCounts& inner, const TypeCounts& outer,
                                        const std::vector<Balances>& starts) {
  if (starts.empty()) return {};
  const std::span<const Word> started(outer.types.data(), starts[0].size());
  Table marks(std::size_t{1} << outer.dimension);
  for (const TypeCounts* set : {&inner, &outer}) {
    for (std::size_t i = 0; i < set->size(); ++i) marks[set->types[i]] = 2 * set->counts[i];
  }
  for (const Word type : started) ++marks[type];
  const Profile plain(Table(marks.size()), marks);
  Matching matching(plain, marks);
  std::vector<std::vector<std::size_t>> symmetries;
  matching.find(plain, {1}, [&] {
    std::vector<std::size_t>& places = symmetries.emplace_back();
    for (const Word type : started)
      places.push_back(std::ranges::find(started, matching.image_of(type)) - started.begin());
    return false;
  });

  std::set<Balances> seen;
  std::vector<Balances> kept;
  for (const Balances& start : starts) {
    if (seen.contains(greatest_translate(outer, start))) continue;
    kept.push_back(start);
    for (const std::vector<std::size_t>& places : symmetries) {
      Balances moved(start.size());
      for (std::size_t i = 0; i < start.size(); ++i) moved[places[i]] = start[i];
      seen.insert(greatest_translate(outer, std::move(moved)));
    }
  }
  return kept;
}

}  // namespace lightsout::proof

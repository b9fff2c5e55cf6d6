// Each state has one solution in which every pivot of the kernel is pressed less often than the
// pivot says. A solution's profile is its sum of presses after adding each quiet pattern, and the
// state's depth is the least of those. The profile is a sum over the buttons, so they are cut into
// groups, each with a list of its different profiles, and every choice from the lists is visited.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <unordered_map>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/modular/flint/depth_counts.hpp>

namespace lightsout::modular {

namespace {

using Profile = std::u16string;

struct Button {
  std::uint32_t number;
  // It is pressed less often than this.
  Residue range;
  // What each quiet pattern presses of it.
  Vector type;
  // The least multiple of the type by a unit, which it shares with the buttons most like it.
  Vector family;
};

struct Group {
  struct Entry {
    Profile profile;
    std::uint64_t count;
    // Of one of those solutions, with a digit for each button.
    std::uint64_t digits;
  };

  std::vector<const Button*> buttons;
  std::vector<Entry> entries;
  double solutions = 1;
};

Vector type_of(const Kernel& kernel, std::size_t place, const Ring& ring) {
  Vector type = {0};
  for (std::size_t g = 0; g < kernel.orders.size(); ++g) {
    const std::size_t before = type.size();
    for (std::size_t i = before; i < before * kernel.orders[g]; ++i)
      type.push_back(ring.add(type[i - before], kernel.generators[g][place]));
  }
  return type;
}

std::vector<Button> typed_buttons(const System& system, const Kernel& kernel) {
  const Ring& ring = system.ring();
  Vector ranges(kernel.buttons.size(), ring.modulus());
  for (std::size_t g = 0; g < kernel.orders.size(); ++g)
    ranges[system.chase().seeds()[system.kernel().columns[g]]] = system.kernel().pivot(g);
  std::vector<Button> buttons;
  for (std::size_t place = kernel.starts[0]; place < kernel.buttons.size(); ++place) {
    const std::uint32_t number = kernel.buttons[place];
    Button button{number, ranges[number], type_of(kernel, place, ring), {}};
    for (Residue unit = 1; unit < ring.modulus(); ++unit) {
      Vector scaled;
      for (const Vector& generator : kernel.generators)
        scaled.push_back(ring.multiply(generator[place], unit));
      if (unit == 1 || (ring.inverse(unit) != 0 && scaled < button.family)) button.family = scaled;
    }
    buttons.push_back(std::move(button));
  }
  std::ranges::stable_sort(buttons, [](const Button& a, const Button& b) {
    return std::tie(a.family, a.type) < std::tie(b.family, b.type);
  });
  return buttons;
}

void add_button(Group& group, const Button& button, const Ring& ring) {
  std::unordered_map<Profile, std::size_t> places;
  std::vector<Group::Entry> entries;
  Profile profile;
  for (const Group::Entry& entry : group.entries) {
    for (Residue times = 0; times < button.range; ++times) {
      profile = entry.profile;
      for (std::size_t pattern = 0; pattern < profile.size(); ++pattern)
        profile[pattern] =
            static_cast<char16_t>(profile[pattern] + ring.add(times, button.type[pattern]));
      const auto [place, is_new] = places.try_emplace(profile, entries.size());
      if (is_new) entries.push_back({profile, 0, entry.digits * button.range + times});
      entries[place->second].count += entry.count;
    }
  }
  group.entries = std::move(entries);
  group.buttons.push_back(&button);
  group.solutions *= button.range;
}

// The longest list comes last. Nothing if the lists make too many choices.
std::optional<std::vector<Group>> group_buttons(const std::vector<Button>& buttons,
                                                std::size_t patterns, double most_choices,
                                                const Ring& ring, const Context& context) {
  // A list should stay in the cache, and its counts below 2^64.
  const std::size_t most_entries = std::max<std::size_t>((1 << 22) / patterns, ring.modulus());
  const Group empty{{}, {{Profile(patterns, 0), 1, 0}}};
  std::vector<Group> groups = {empty};
  double choices = 1;
  for (auto button = buttons.begin(); button != buttons.end(); ++button) {
    detail::report_progress(context, 0);
    // Profiles merge within a family, so a list is best ended between two.
    const bool starts_family = button == buttons.begin() || button[-1].family != button->family;
    const std::size_t size = groups.back().entries.size();
    if (size * button->range > most_entries / (starts_family ? 4 : 1) ||
        groups.back().solutions * button->range > 1e19) {
      choices *= static_cast<double>(size);
      groups.push_back(empty);
    }
    add_button(groups.back(), *button, ring);
    if (choices * static_cast<double>(groups.back().entries.size()) > most_choices)
      return std::nullopt;
  }
  std::ranges::stable_sort(groups, {}, [](const Group& group) { return group.entries.size(); });
  return groups;
}

// Visits the last list for each choice from the others.
class Tally {
 public:
  Tally(const std::vector<Group>& groups, std::size_t patterns, std::size_t examples)
      : groups_(groups), last_(groups.back().entries), patterns_(patterns), examples_(examples) {
    columns_.resize((last_.size() + kBlock - 1) / kBlock * patterns);
    for (std::size_t entry = 0; entry < last_.size(); ++entry) {
      for (std::size_t pattern = 0; pattern < patterns; ++pattern) {
        columns_[entry / kBlock * patterns + pattern][entry % kBlock] =
            static_cast<std::int16_t>(last_[entry].profile[pattern]);
      }
    }
  }

  std::size_t choices() const {
    std::size_t count = 1;
    for (const Group& group : std::span(groups_).first(groups_.size() - 1))
      count *= group.entries.size();
    return count;
  }

  void add(std::size_t choice, std::size_t most_depth) {
    std::vector<std::int16_t> outer(patterns_);
    std::vector<mp_limb_t> weight(limbs());
    weight[0] = 1;
    for_each_chosen(choice, groups_.size() - 1, [&](const Group&, const Group::Entry& entry) {
      for (std::size_t pattern = 0; pattern < patterns_; ++pattern)
        outer[pattern] = static_cast<std::int16_t>(outer[pattern] + entry.profile[pattern]);
      mpn_mul_1(weight.data(), weight.data(), limbs(), entry.count);
    });
    std::vector<std::uint64_t> counts(most_depth + 1);
    std::vector<Example> deepest;
    std::int16_t record = record_;
    for (std::size_t first = 0; first < last_.size(); first += kBlock) {
      const Block depths = least_sums(outer, &columns_[first / kBlock * patterns_]);
      for (std::size_t i = 0; i < std::min(kBlock, last_.size() - first); ++i) {
        counts[depths[i]] += last_[first + i].count;
        if (depths[i] < record) continue;
        if (depths[i] > std::exchange(record, depths[i])) deepest.clear();
        if (deepest.size() < examples_) deepest.emplace_back(choice, first + i);
      }
    }
    const std::lock_guard lock(adding_);
    states_.resize(counts.size() * limbs());
    for (std::size_t depth = 0; depth < counts.size(); ++depth) {
      if (counts[depth] > 0)
        mpn_addmul_1(&states_[depth * limbs()], weight.data(), limbs(), counts[depth]);
    }
    if (record < record_) return;
    if (record > record_.exchange(record)) deepest_.clear();
    deepest_.insert(deepest.begin(), deepest.end());
    while (deepest_.size() > examples_) deepest_.erase(std::prev(deepest_.end()));
  }

  /// The buttons with no type are pressed as `base` has it.
  DepthCounts take(const Vector& base) {
    DepthCounts result;
    Integer count;
    for (std::size_t depth = states_.size() / limbs(); depth-- > 0;) {
      fmpz_set_ui_array(count, &states_[depth * limbs()], limbs());
      fmpz_poly_set_coeff_fmpz(result.states, static_cast<slong>(depth), count);
    }
    for (const auto& [choice, entry] : deepest_) {
      Vector& presses = result.farthest.emplace_back(base);
      const auto spell = [&](const Group& group, const Group::Entry& chosen) {
        std::uint64_t digits = chosen.digits;
        for (auto button = group.buttons.rbegin(); button != group.buttons.rend(); ++button) {
          presses[(*button)->number] = static_cast<Residue>(digits % (*button)->range);
          digits /= (*button)->range;
        }
      };
      for_each_chosen(choice, groups_.size() - 1, spell);
      spell(groups_.back(), last_[entry]);
    }
    return result;
  }

 private:
  static constexpr std::size_t kBlock = 64;
  using Block = std::array<std::int16_t, kBlock>;
  using Example = std::pair<std::size_t, std::size_t>;

  // Each list stands for fewer than 2^64 solutions.
  mp_size_t limbs() const { return std::ssize(groups_); }

  template <class Visit>
  void for_each_chosen(std::size_t choice, std::size_t groups, Visit visit) const {
    for (const Group& group : std::span(groups_).first(groups)) {
      visit(group, group.entries[choice % group.entries.size()]);
      choice /= group.entries.size();
    }
  }

  static Block least_sums(const std::vector<std::int16_t>& outer, const Block* columns) {
    Block least;
    least.fill(INT16_MAX);
    for (const std::int16_t sum : outer) {
      for (std::size_t i = 0; i < kBlock; ++i)
        least[i] = std::min(least[i], static_cast<std::int16_t>(sum + (*columns)[i]));
      ++columns;
    }
    return least;
  }

  const std::vector<Group>& groups_;
  const std::vector<Group::Entry>& last_;
  std::size_t patterns_;
  std::size_t examples_;
  // The last list's profiles, by blocks of entries and then by patterns.
  std::vector<Block> columns_;
  std::mutex adding_;
  // The states at each depth, in limbs, since threads cannot share an object of FLINT's.
  std::vector<mp_limb_t> states_;
  std::atomic<std::int16_t> record_ = 0;
  std::set<Example> deepest_;
};

}  // namespace

std::optional<DepthCounts> depths_by_types(const System& system, const Kernel& kernel,
                                           std::size_t examples, double most_steps,
                                           const Context& context) {
  const Ring& ring = system.ring();
  const std::size_t typed = kernel.buttons.size() - kernel.starts[0];
  const std::size_t most_depth = typed * (ring.modulus() - 1);
  const double held = kernel.count() * static_cast<double>(typed + ring.modulus());
  if (typed > 0 && (most_depth > INT16_MAX || held > 1e8)) return std::nullopt;
  const auto patterns = static_cast<std::size_t>(kernel.count());
  const std::vector<Button> buttons = typed_buttons(system, kernel);
  const auto groups =
      group_buttons(buttons, patterns, most_steps / (kernel.count() + 8), ring, context);
  if (!groups) return std::nullopt;

  Tally tally(*groups, patterns, examples);
  detail::parallel_for(tally.choices(), context,
                       [&](std::size_t choice, int /*thread*/) { tally.add(choice, most_depth); });
  return tally.take(Vector(kernel.buttons.size(), ring.modulus() - 1));
}

}  // namespace lightsout::modular

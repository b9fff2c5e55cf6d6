#include <algorithm>
#include <numeric>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/methods/detail/assembler.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout::detail {
namespace {

constexpr std::size_t kMostLeafLights = 16;
// For the leaves and one assembly of them, before its ways.
constexpr double kLeafBytes = 150;

// A board without holes has a group that cuts across it, whatever the order.
bool is_plainly_wide(const Puzzle& puzzle) {
  const Grid* grid = puzzle.grid();
  if (grid == nullptr || grid->mask) return false;
  const auto [rows, cols, layers] = grid->shape;
  return puzzle.buttons() / std::max({rows, cols, layers}) > 128;
}

std::vector<std::uint32_t> along_longest_side(const Puzzle& puzzle, const Leaves& leaves) {
  std::vector<std::uint32_t> order(leaves.size());
  std::iota(order.begin(), order.end(), 0);
  if (!puzzle.shape()) return order;
  const Layout layout = Layout::of_buttons(puzzle);
  const Shape shape = layout.shape();
  const std::uint64_t longest = std::max({shape.rows, shape.cols, shape.layers});
  if (longest == shape.layers) return order;
  std::vector<std::size_t> places;
  for (std::size_t row = 0; row < layout.rows(); ++row) {
    for (std::size_t col = 0; col < layout.cols(); ++col) {
      if (!layout.is_hole(row, col)) places.push_back(longest == shape.rows ? row % longest : col);
    }
  }
  const IndexLists by_place(longest, [&](auto add) {
    for (std::size_t leaf = 0, place = 0; leaf < leaves.size(); ++leaf) {
      if (leaves.buttons[leaf] != Leaves::kNoButton) place = places[leaves.buttons[leaf]];
      add(place, leaf);
    }
  });
  order.clear();
  for (std::size_t place = 0; place < longest; ++place)
    order.insert(order.end(), by_place[place].begin(), by_place[place].end());
  return order;
}

bool join_in_turn(Assembler& assembler, std::span<const std::uint32_t> groups) {
  for (std::size_t i = 1; i < groups.size(); ++i) {
    if (!assembler.join(i == 1 ? groups[0] : assembler.newest_group(), groups[i])) return false;
  }
  return true;
}

// A light's cost is the sum, over the groups that touch it, of their other open lights.
class GreedyOrder {
 public:
  GreedyOrder(const Leaves& leaves, Assembler& assembler)
      : leaves_(leaves),
        assembler_(assembler),
        parents_(leaves.size()),
        costs_(leaves.leaves_by_light.size()),
        queued_at_(costs_.size(), kBuckets) {
    std::iota(parents_.begin(), parents_.end(), 0);
    for (const std::uint32_t leaf : parents_) charge(leaf, 1);
    for (std::uint32_t light = 0; light < costs_.size(); ++light) enqueue(light);
  }

  bool run() && {
    while (cheapest_ < kBuckets) {
      std::vector<std::uint32_t>& bucket = buckets_[cheapest_];
      if (bucket.empty()) {
        ++cheapest_;
        continue;
      }
      const std::uint32_t light = bucket.back();
      bucket.pop_back();
      if (queued_at_[light] == cheapest_ && !close(light)) return false;
    }
    std::vector<std::uint32_t> components;
    for (std::uint32_t group = 0; group < parents_.size(); ++group) {
      if (parents_[group] == group) components.push_back(group);
    }
    return join_in_turn(assembler_, components);
  }

 private:
  static constexpr std::size_t kBuckets = 512;
  static constexpr std::size_t kClosed = kBuckets + 1;

  bool close(std::uint32_t light) {
    queued_at_[light] = kClosed;
    const auto touching = leaves_.leaves_by_light[light];
    const std::size_t groups_before = parents_.size();
    for (const std::uint32_t leaf : touching) {
      const std::uint32_t a = group_of(touching[0]);
      const std::uint32_t b = group_of(leaf);
      if (a == b) continue;
      charge(a, -1), charge(b, -1);
      if (!assembler_.join(a, b)) return false;
      parents_[a] = parents_[b] = assembler_.newest_group();
      parents_.push_back(assembler_.newest_group());
      charge(parents_.back(), 1);
    }
    if (parents_.size() == groups_before) return true;
    for (const std::uint32_t open : open_) enqueue(open);
    return true;
  }

  std::uint32_t group_of(std::uint32_t group) {
    while (parents_[group] != group) group = parents_[group] = parents_[parents_[group]];
    return group;
  }

  // It leaves the group's lights in `open_`.
  void charge(std::uint32_t group, int sign) {
    assembler_.list_open_lights(group, open_);
    for (const std::uint32_t light : open_) costs_[light] += sign * (std::ssize(open_) - 1);
  }

  // An entry in another bucket stays behind, and is passed over.
  void enqueue(std::uint32_t light) {
    const std::size_t bucket = std::min<std::size_t>(costs_[light], kBuckets - 1);
    if (queued_at_[light] == bucket || queued_at_[light] == kClosed) return;
    queued_at_[light] = static_cast<std::uint16_t>(bucket);
    buckets_[bucket].push_back(light);
    cheapest_ = std::min(cheapest_, bucket);
  }

  const Leaves& leaves_;
  Assembler& assembler_;
  std::vector<std::uint32_t> parents_;
  std::vector<std::int64_t> costs_;
  std::vector<std::uint16_t> queued_at_;
  std::vector<std::vector<std::uint32_t>> buckets_{kBuckets};
  std::size_t cheapest_ = kBuckets;
  std::vector<std::uint32_t> open_;
};

}  // namespace

std::shared_ptr<const Leaves> Leaves::of(const Puzzle& puzzle, const Context& context) {
  if (is_plainly_wide(puzzle)) return nullptr;
  const auto require_room = [&](std::size_t leaves, std::size_t toggles) {
    const std::size_t most_leaves = leaves + toggles / kMostLeafLights;
    require_memory(context, kLeafBytes * static_cast<double>(most_leaves),
                   "the narrow method on " + describe(puzzle));
  };
  require_room(puzzle.buttons(), 0);
  Poller poller(context);
  std::size_t toggles = 0;
  puzzle.for_each_button([&](std::size_t /*button*/, std::span<const std::size_t> lights) {
    poller.count(lights.size());
    toggles += lights.size();
  });
  // Groups are numbered in 32 bits, and there are twice as many as leaves.
  const std::size_t size = puzzle.buttons() + puzzle.lights();
  if (toggles > 128 * size || size + toggles / kMostLeafLights >= INT32_MAX) return nullptr;
  require_room(puzzle.buttons(), 2 * toggles);

  std::vector<std::uint32_t> buttons;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
  const auto add = [&](std::size_t light) { entries.emplace_back(buttons.size() - 1, light); };
  std::size_t all_lights = puzzle.lights();
  puzzle.for_each_button([&](std::size_t button, std::span<const std::size_t> lights) {
    poller.count(lights.size());
    buttons.push_back(static_cast<std::uint32_t>(button));
    for (std::size_t i = 0; i < lights.size(); ++i) {
      if (i > 0 && i % kMostLeafLights == 0) {
        add(all_lights);
        buttons.push_back(kNoButton);
        add(all_lights++);
      }
      add(lights[i]);
    }
  });
  // With two leaves at least, each is in a join.
  buttons.resize(std::max<std::size_t>(buttons.size() + 1, 2), kNoButton);
  IndexLists by_leaf(buttons.size(), [&](auto put) {
    for (const auto& [leaf, light] : entries) put(leaf, light);
  });
  IndexLists by_light(all_lights, [&](auto put) {
    for (const auto& [leaf, light] : entries) put(light, leaf);
  });
  return std::make_shared<const Leaves>(
      Leaves{std::move(buttons), std::move(by_leaf), std::move(by_light)});
}

std::optional<Assembly> Assembly::of(const Puzzle& puzzle, std::shared_ptr<const Leaves> leaves,
                                     Order order, const Context& context) {
  const Leaves& parts = *leaves;
  Assembler assembler(std::move(leaves), context);
  if (order == Order::greedy) {
    if (!GreedyOrder(parts, assembler).run()) return std::nullopt;
  } else {
    std::vector<std::uint32_t> groups = along_longest_side(puzzle, parts);
    if (order == Order::back_sweep) std::ranges::reverse(groups);
    if (!join_in_turn(assembler, groups)) return std::nullopt;
  }
  return std::move(assembler).take();
}

std::optional<Assembly> Assembly::of(const Puzzle& puzzle, const Context& context) {
  const std::shared_ptr<const Leaves> leaves = Leaves::of(puzzle, context);
  if (!leaves) return std::nullopt;
  if (auto swept = of(puzzle, leaves, Order::sweep, context)) return swept;
  return of(puzzle, leaves, Order::greedy, context);
}

Way sum_of(std::span<const Way> ways, Word picks) {
  Way sum;
  for_each_one(picks, [&](std::size_t i) { sum ^= ways[i]; });
  return sum;
}

std::uint64_t Assembly::nullity() const {
  std::uint64_t silent = 0;
  for (const Join& join : joins) silent += join.silent;
  // A leaf that toggles nothing is a quiet pattern, but not the puzzle's unless it is a button.
  for (std::size_t leaf = 0; leaf < leaves->size(); ++leaf) {
    if (leaves->buttons[leaf] == Leaves::kNoButton && leaves->lights_by_leaf[leaf].empty())
      --silent;
  }
  return silent;
}

std::optional<BitVector> Assembly::presses(const BitVector& change, std::size_t buttons,
                                           const Context& context) const {
  for (std::size_t light = 0; light < change.size(); ++light) {
    if (change.get(light) && leaves->leaves_by_light[light].empty()) return std::nullopt;
  }
  // The same joins give the same ways again, and beside them the ways to the change.
  Assembler assembler(leaves, context, &change);
  for (const Join& join : joins) {
    if (!assembler.join(join.left, join.right)) return std::nullopt;
  }
  std::vector<Word> states(leaves->size() + joins.size());
  for (std::size_t j = joins.size(); j-- > 0;) {
    Way way = sum_of(ways_of(joins[j]).last(joins[j].visible), states[leaves->size() + j]);
    way ^= assembler.ways_to_change()[j];
    states[joins[j].left] = way.left;
    states[joins[j].right] = way.right;
  }
  BitVector pressed(buttons);
  for (std::size_t leaf = 0; leaf < leaves->size(); ++leaf) {
    if (leaves->buttons[leaf] != Leaves::kNoButton && states[leaf] != 0)
      pressed.set(leaves->buttons[leaf]);
  }
  return pressed;
}

}  // namespace lightsout::detail

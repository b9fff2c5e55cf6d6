#include <algorithm>
#include <numeric>

#include <lightsout/base/detail/disjoint_sets.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/methods/detail/components.hpp>
#include <lightsout/puzzle/detail/effects.hpp>

namespace lightsout::detail {
namespace {

// For each light and then each button, the first of its component.
std::vector<std::size_t> first_of_component(const Puzzle& puzzle, Residue modulus,
                                            const Context& context) {
  const std::size_t lights = puzzle.lights();
  DisjointSets sets(lights + puzzle.buttons());
  Poller poller(context);
  for_each_effect_mod(puzzle, modulus, [&](std::size_t button, std::span<const Effect> effects) {
    poller.count(effects.size());
    for (const Effect& effect : effects) sets.join(effect.light, lights + button);
  });
  return std::move(sets).firsts();
}

// For each light and then each button, its part.
std::vector<std::size_t> assign_parts(std::vector<std::size_t> part, std::size_t most_shared) {
  std::vector<std::size_t> members(part.size());
  for (const std::size_t first : part) ++members[first];
  for (std::size_t at = 0, last = 0, filled = 0; at < part.size(); ++at) {
    if (members[at] == 0) {
      part[at] = part[part[at]];
      continue;
    }
    if (filled > 0 && filled + members[at] > most_shared) ++last, filled = 0;
    filled += members[at];
    part[at] = last;
  }
  return part;
}

}  // namespace

std::vector<Part> parts_of(const Puzzle& puzzle, Residue modulus, std::size_t most_shared,
                           const Context& context) {
  const std::size_t lights = puzzle.lights();
  if (lights + puzzle.buttons() == 0) return {};
  require_memory(context, 128 * static_cast<double>(lights + puzzle.buttons()),
                 "finding the components of " + describe(puzzle));
  const std::vector<std::size_t> part_of =
      assign_parts(first_of_component(puzzle, modulus, context), most_shared);
  const std::size_t count = *std::ranges::max_element(part_of) + 1;
  if (count == 1) return {};

  std::vector<Part> parts(count, {Puzzle(BitMatrix()), {}, {}});
  std::vector<std::size_t> place(lights);
  for (std::size_t light = 0; light < lights; ++light) {
    place[light] = parts[part_of[light]].lights.size();
    parts[part_of[light]].lights.push_back(light);
  }
  std::vector<IntegerMatrix> matrices(count);
  Poller poller(context);
  for_each_effect_mod(puzzle, modulus, [&](std::size_t button, std::span<const Effect> effects) {
    poller.count(effects.size());
    const std::size_t part = part_of[lights + button];
    for (const auto& [light, amount] : effects)
      matrices[part].entries.push_back({place[light], parts[part].buttons.size(), amount});
    parts[part].buttons.push_back(button);
  });
  for (std::size_t part = 0; part < count; ++part) {
    poller.count(matrices[part].entries.size());
    parts[part].puzzle = Puzzle(IntegerMatrix{parts[part].lights.size(), parts[part].buttons.size(),
                                              std::move(matrices[part].entries)});
  }
  return parts;
}

std::vector<Part> parts_worth_splitting(const Puzzle& puzzle, const Chase& chase,
                                        const Context& context) {
  const Grid* grid = puzzle.grid();
  if (grid != nullptr && !grid->mask) return {};
  const auto side = static_cast<double>(std::max(chase.checks(), chase.free_buttons()));
  if (matrix_bytes(side, side) < 16 * static_cast<double>(puzzle.lights() + chase.buttons()))
    return {};
  return parts_of(puzzle, 2, kMostShared, context);
}

void for_each_part(std::size_t count, const Context& context,
                   const std::function<void(std::size_t, const Context&)>& work) {
  const auto share = [&](std::size_t done) {
    return static_cast<double>(done) / static_cast<double>(count);
  };
  for (std::size_t index = 0; index < count; ++index)
    work(index, stage(context, share(index), share(index + 1)));
}

}  // namespace lightsout::detail

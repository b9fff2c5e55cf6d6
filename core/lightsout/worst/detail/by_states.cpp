#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/gf2/product.hpp>
#include <lightsout/reach/detail/plain_search.hpp>
#include <lightsout/reach/state_space.hpp>
#include <lightsout/worst/detail/by_states.hpp>

namespace lightsout::detail {

std::size_t affordable_checks(const Component& component, Work budget, const Context& context) {
  constexpr std::size_t kMostChecks = 40;
  const std::uint64_t positions = component.positions();
  const auto is_affordable = [&](std::size_t checks) {
    const Work states = Work{1} << checks;
    return (states / 256 + 4) * checks + positions * positions / 4096 <= budget / positions &&
           fits_in_memory(context, static_cast<double>(states) / 2);
  };
  std::size_t checks = 0;
  while (checks < std::min<std::uint64_t>(kMostChecks, positions - component.dimension()) &&
         is_affordable(checks + 1))
    ++checks;
  return checks;
}

std::optional<Balances> farthest_by_checks(const Component& component, std::size_t checks,
                                           bool confirm, const Context& context) {
  std::vector<std::size_t> type_of;
  for (std::size_t type = 0; type < component.counts.size(); ++type)
    type_of.insert(type_of.end(), component.counts[type], type);
  BitMatrix columns(type_of.size(), component.dimension());
  for (std::size_t i = 0; i < type_of.size(); ++i)
    columns.set_row(i, component.types.row_vector(type_of[i]));
  const BitMatrix all = left_kernel(columns, context);
  BitMatrix chosen(checks, all.cols());
  for (std::size_t i = 0; i < checks; ++i) chosen.set_row(i, all.row_vector(i));

  const Puzzle puzzle(std::move(chosen));
  const Board zero(1, checks);
  const StateSpace space(puzzle, zero, Restriction::any, context);
  const std::vector<std::uint64_t> depths = space.depths(context);
  const Board farthest = space.at_depth(depths.size() - 1, 1, context).states[0];
  if (confirm &&
      depths != PlainSearch(puzzle, zero, Restriction::any, PlainSearch::Ways::to_anchor, context)
                    .depths())
    return std::nullopt;
  Balances balances(component.counts.begin(), component.counts.end());
  const std::vector<std::size_t> way = *space.shortest_sequence(farthest, context);
  for (const std::size_t position : way) balances[type_of[position]] -= 2;
  return balances;
}

}  // namespace lightsout::detail

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <lightsout/base/wording.hpp>
#include <lightsout/modular/detail/chase.hpp>
#include <lightsout/modular/verdict.hpp>
#include <lightsout/questions/detail/checks.hpp>

namespace lightsout::modular {

namespace {

// sum + amount * times, from 0 to the modulus less 1.
Residue add_product(Residue sum, std::int64_t amount, Residue times, Residue modulus) {
  const std::uint64_t step = amount == 1 ? 1 : (amount % modulus + modulus) % modulus;
  return static_cast<Residue>((sum + step * times) % modulus);
}

std::vector<Residue> cells_of(const Board& board, const Labels& labels, Residue modulus) {
  board.require_fit(labels.layout(), modulus);
  return board.to_vector(labels.layout());
}

std::vector<Residue> target_cells(const Game& game) {
  return game.target ? cells_of(*game.target, game.lights, game.modulus)
                     : std::vector<Residue>(game.puzzle.lights());
}

Verdict judge_presses(const Game& game, const Board& start, const Board& presses,
                      std::uint64_t count) {
  const std::vector<Residue> end = press(game, start, presses).to_vector(game.lights.layout());
  const std::vector<Residue> target = target_cells(game);
  std::size_t wrong = 0;
  for (std::size_t light = 0; light < end.size(); ++light)
    wrong += end[light] != target[light] ? 1 : 0;
  if (wrong == 0) return {true, "the target is reached in " + counted(count, "press", "presses")};
  const std::size_t first = std::ranges::mismatch(end, target).in1 - end.begin();
  return {false, fmt::format("{} wrong, the first at {}",
                             counted(wrong, "light is left", "lights are left"),
                             game.lights.name_at(first))};
}

Verdict judge_witness(const Game& game, const Board& start, const Board& witness) {
  const std::vector<Residue> weights = cells_of(witness, game.lights, game.modulus);
  std::string objection;
  game.puzzle.for_each_button([&](std::size_t button, std::span<const Effect> effects) {
    Residue sum = 0;
    for (const auto& [light, amount] : effects)
      sum = add_product(sum, amount, weights[light], game.modulus);
    if (sum == 0 || !objection.empty()) return;
    objection = fmt::format("button {} changes the witness's weighted sum by {}",
                            game.buttons.name_at(button), sum);
  });
  const auto weighted_sum = [&](const std::vector<Residue>& lights) {
    Residue sum = 0;
    for (std::size_t light = 0; light < lights.size(); ++light)
      sum = add_product(sum, weights[light], lights[light], game.modulus);
    return sum;
  };
  if (!objection.empty()) return {false, objection};
  if (weighted_sum(start.to_vector(game.lights.layout())) == weighted_sum(target_cells(game)))
    return {false, "the start and the target have the same weighted sum"};
  return {true, "the witness proves that the board is unsolvable"};
}

Verdict judge_answer(const Game& game, const Board& start, const Claim& claim) {
  if (claim.witness) return judge_witness(game, start, *claim.witness);
  if (!claim.sequence && !claim.solution)
    return {false, "the answer has no presses and no witness"};
  const std::uint64_t count = claim.sequence ? claim.sequence->size() : claim.solution->sum();
  if (claim.presses.value_or(count) != count) {
    return {false, fmt::format("the answer claims {} presses, and its solution has {}",
                               *claim.presses, count)};
  }
  if (claim.solution) {
    Verdict verdict = judge_presses(game, start, *claim.solution, count);
    if (!verdict.accepted || !claim.sequence) return verdict;
  }
  Board presses(game.buttons.layout().rows(), game.buttons.layout().cols());
  for (const auto& [row, col] : *claim.sequence) {
    if (row >= presses.rows() || col >= presses.cols())
      return {false, "a press is outside the board"};
    presses.at(row, col) = add_product(presses.at(row, col), 1, 1, game.modulus);
  }
  return judge_presses(game, start, presses, count);
}

std::string objection_to_list(const Game& game, const Board& start, const Claim& claim) {
  std::set<std::vector<Residue>> seen;
  for (const Board& presses : claim.solutions) {
    const std::size_t number = seen.size() + 1;
    if (!judge_presses(game, start, presses, 0).accepted)
      return fmt::format("solution {} of the list does not reach the target", number);
    if (!claim.solution || presses.sum() != claim.solution->sum())
      return fmt::format("solution {} of the list has another number of presses", number);
    if (!seen.insert(presses.to_vector(game.buttons.layout())).second)
      return fmt::format("solution {} of the list repeats an earlier one", number);
  }
  return "";
}

// What chasing gives is replayed as any other solution is.
Board chased_from(const Game& game, const Board& start, const Board& top_row) {
  const Chase chase(game.puzzle, Ring(game.modulus), Chase::Seeds::top_row, {});
  if (!chase.is_from_top_row())
    throw InputError(describe(game.puzzle, game.modulus) + " cannot be chased from its top row");
  if (top_row.rows() != 1 || top_row.cols() != start.cols())
    throw InputError("the top row is not as wide as the board");
  return {game.buttons.layout(), chase.run(top_row.cells(), game.change_from(start)).presses};
}

}  // namespace

Board press(const Game& game, const Board& start, const Board& presses) {
  std::vector<Residue> lights = cells_of(start, game.lights, game.modulus);
  const std::vector<Residue> times = cells_of(presses, game.buttons, game.modulus);
  game.puzzle.for_each_button([&](std::size_t button, std::span<const Effect> effects) {
    for (const auto& [light, amount] : effects)
      lights[light] = add_product(lights[light], amount, times[button], game.modulus);
  });
  return {game.lights.layout(), lights};
}

Verdict verify(const Game& game, const Board& start, const Claim& claim) {
  start.require_fit(game.lights.layout(), game.modulus);
  if (claim.top_row && !claim.solution) {
    Claim whole = claim;
    whole.solution = chased_from(game, start, *claim.top_row);
    return verify(game, start, whole);
  }
  Verdict verdict = judge_answer(game, start, claim);
  if (!verdict.accepted) return verdict;
  std::string objection = objection_to_list(game, start, claim);
  if (objection.empty() && claim.solution) {
    objection = lightsout::detail::objection_to_bound(claim.solution->sum(), claim.lower_bound,
                                                      claim.proven);
  }
  return objection.empty() ? verdict : Verdict{false, objection};
}

}  // namespace lightsout::modular

// What the questions share: failing a check, and announcing a plan.
#pragma once

#include <lightsout/base/cost.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/methods/method.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout::detail {

/// Throws a CheckError that names the puzzle and the fault, unless the check holds.
inline void require_check(bool holds, const Puzzle& puzzle, const char* fault) {
  if (!holds) throw CheckError("the check failed on " + describe(puzzle) + ": " + fault);
}

inline void require_check(bool holds, const Game& game, const char* fault) {
  if (!holds) throw CheckError("the check failed on " + describe(game) + ": " + fault);
}

/// Throws InputError if the restriction does not fit the modulus.
inline void require_playable(const Game& game) {
  if (game.only != Restriction::any)
    require_two_states(game.modulus, spelled("only", name_of(game.only)));
}

/// Announces `work` on one puzzle, as in "solving". It is silent if the plan will be refused.
inline void announce(std::string_view work, const Puzzle& puzzle, const Plan& plan,
                     const Context& context) {
  if (plan.seconds > kLongSeconds && !is_hopeless(plan.seconds) &&
      fits_in_memory(context, plan.bytes))
    announce(std::string(work) + " " + describe(puzzle), plan.seconds, context);
}

}  // namespace lightsout::detail

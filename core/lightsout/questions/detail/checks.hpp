// What the questions share: failing a check, and announcing a plan.
#pragma once

#include <lightsout/base/detail/duration.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/questions/options.hpp>

namespace lightsout::detail {

/// Throws a CheckError that names the puzzle and the fault, unless the check holds.
inline void require_check(bool holds, const Puzzle& puzzle, const char* fault) {
  if (!holds) throw CheckError("the check failed on " + describe(puzzle) + ": " + fault);
}

/// Why a claim's bound and `proven` do not fit the number that it reaches; empty if they do.
std::string objection_to_bound(std::uint64_t reached, std::optional<std::uint64_t> lower_bound,
                               std::optional<bool> proven);

/// Announces `work` on one puzzle, as in "solving". It is silent if the plan will be refused.
inline void announce(std::string_view work, const Puzzle& puzzle, const Plan& plan,
                     const Context& context) {
  if (plan.seconds > kLongSeconds && !is_hopeless(plan.seconds) &&
      fits_in_memory(context, plan.bytes))
    announce(std::string(work) + " " + describe(puzzle), plan.seconds, context);
}

/// For the method asked for, and for the second one under a check. Throws if either cannot run.
Plan plan_checked_nullity(const Puzzle& puzzle, const Options& options, const Context& context);

/// Throws CheckError unless two methods gave the same; nothing stands for a row that is left out.
void require_same_nullity(const Puzzle& puzzle, std::optional<std::uint64_t> value, Method first,
                          std::optional<std::uint64_t> other, Method second);

}  // namespace lightsout::detail

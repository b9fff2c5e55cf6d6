#include <algorithm>

#include <fmt/core.h>

#include <lightsout/nullity/detail/by_method.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/kernel.hpp>

namespace lightsout {

Plan detail::plan_checked_nullity(const Puzzle& puzzle, const Options& options,
                                  const Context& context) {
  const Plan first = plan_nullity(puzzle, options.method);
  require_feasible(puzzle, first, context);
  if (!options.check) return first;
  const Plan second = plan_nullity(puzzle, second_method(puzzle, first.method));
  try {
    require_feasible(puzzle, second, context);
  } catch (const LimitError& error) {
    throw LimitError(fmt::format("--check: {}", error.what()));
  }
  return {first.method, first.seconds + second.seconds, std::max(first.bytes, second.bytes),
          first.threaded || second.threaded};
}

void detail::require_same_nullity(const Puzzle& puzzle, std::optional<std::uint64_t> value,
                                  Method first, std::optional<std::uint64_t> other, Method second) {
  if (value == other) return;
  const auto text = [](const auto& v) { return v ? fmt::format("nullity {}", *v) : "no row"; };
  throw CheckError(fmt::format("the check failed: {} has {} by {}, but {} by {}", describe(puzzle),
                               text(value), name_of(first), text(other), name_of(second)));
}

std::uint64_t nullity(Puzzle puzzle, const Options& options, const Context& context) {
  if (context.announce)
    detail::announce("finding the nullity of", puzzle,
                     detail::plan_checked_nullity(puzzle, options, context), context);
  if (!options.check) return detail::nullity_by(std::move(puzzle), options.method, context);
  const Method first = plan_nullity(puzzle, options.method).method;
  const Method second = second_method(puzzle, first);
  require_time(puzzle, plan_nullity(puzzle, second));
  const std::uint64_t value = detail::nullity_by(puzzle, first, context);
  detail::require_same_nullity(puzzle, value, first, detail::nullity_by(puzzle, second, context),
                               second);
  return value;
}

BitMatrix quiet_patterns(const Puzzle& puzzle, const Options& options, const Context& context) {
  const Method second = second_solving_method(puzzle, options.method);
  Plan plan = plan_solving(puzzle, options.method);
  if (options.check) plan.seconds += plan_solving(puzzle, second).seconds;
  detail::announce("finding the quiet patterns of", puzzle, plan, context);
  // Left to itself, `auto` might take the method that is to check it.
  BitMatrix basis =
      detail::quiet_patterns_by(puzzle, options.check ? plan.method : options.method, context);
  if (!options.check) return basis;
  const Layout layout = Layout::of_buttons(puzzle);
  for (std::size_t i = 0; i < basis.rows(); ++i) {
    detail::report_progress(context, 1);
    detail::require_check(effect_of(puzzle, layout.to_board(basis.row_vector(i))).count() == 0,
                          puzzle, "a pattern is not quiet");
  }
  detail::require_check(basis == detail::quiet_patterns_by(puzzle, second, context), puzzle,
                        "two methods give different quiet patterns");
  return basis;
}

}  // namespace lightsout

#include "experiments/nullity/query.hpp"

#include <fmt/core.h>

#include <lightsout/methods/method.hpp>
#include <lightsout/nullity/sieve.hpp>

#include "experiments/cli/announce.hpp"
#include "experiments/cli/puzzle_options.hpp"

namespace lightsout::cli {

NullityQuery::NullityQuery(const Arguments& arguments)
    : method(method_option(arguments)), check(arguments.has("check")) {
  if (arguments.has("singular")) filter = Filter::singular;
  if (arguments.has("primitive")) filter = Filter::primitive;
}

Plan NullityQuery::plan(const Puzzle& puzzle, const Context& context) const {
  const Plan first = plan_nullity(puzzle, method);
  require_feasible(puzzle, first, context);
  if (!check) return as_it_will_run(first);
  const Plan second = plan_nullity(puzzle, second_method(puzzle, first.method));
  try {
    require_feasible(puzzle, second, context);
  } catch (const LimitError& error) {
    throw LimitError(fmt::format("--check: {}", error.what()));
  }
  return as_it_will_run({first.method, first.seconds + second.seconds,
                         std::max(first.bytes, second.bytes), first.threaded || second.threaded});
}

RowValue NullityQuery::evaluate(Puzzle puzzle, Method by, const Context& context) const {
  if (filter == Filter::primitive &&
      has_singular_divisor(puzzle.grid()->shape.rows, puzzle.grid()->topology, by, context)) {
    return std::nullopt;
  }
  const std::uint64_t value = nullity(std::move(puzzle), by, context);
  return value > 0 || filter == Filter::none ? RowValue(value) : std::nullopt;
}

RowValue NullityQuery::answer(Puzzle puzzle, const Context& context) const {
  if (!check) return evaluate(std::move(puzzle), method, context);
  const Method first = plan_nullity(puzzle, method).method;
  const Method second = second_method(puzzle, first);
  require_time(puzzle, plan_nullity(puzzle, second));
  const RowValue value = evaluate(puzzle, first, context);
  confirm(puzzle, value, first, second, context);
  return value;
}

void NullityQuery::confirm(const Puzzle& puzzle, const RowValue& value, Method first, Method second,
                           const Context& context) const {
  const RowValue other = evaluate(puzzle, second, context);
  if (value == other) return;
  const auto text = [](const RowValue& v) { return v ? fmt::format("nullity {}", *v) : "no row"; };
  throw CheckError(fmt::format("the check failed: {} has {} by {}, but {} by {}", describe(puzzle),
                               text(value), name_of(first), text(other), name_of(second)));
}

}  // namespace lightsout::cli

// The nullity's table where a side passes 2^62.
#include <algorithm>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/methods/detail/long_strip.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/kernel.hpp>
#include <lightsout/runs/detail/sweeps/question.hpp>

namespace lightsout::runs {
namespace {

// Of the first method, with the time and the memory of the second too under a check.
Plan checked_plan(const Puzzle& puzzle, std::size_t bits, const Options& options,
                  const Context& context) {
  Plan plan = detail::plan_long_strip(puzzle, bits, options.method);
  if (options.check) {
    const Plan second =
        detail::plan_long_strip(puzzle, bits, detail::second_long_method(puzzle, plan.method));
    plan.seconds += second.seconds;
    plan.bytes = std::max(plan.bytes, second.bytes);
  }
  detail::require_memory(context, plan.bytes, "a strip of that width");
  return plan;
}

std::uint64_t checked_nullity(const Puzzle& puzzle, std::span<const Word> length,
                              const Options& options, const Context& context) {
  const Plan plan = checked_plan(puzzle, detail::bit_length(length), options, context);
  detail::require_time(plan.seconds, "a strip of that width");
  const std::uint64_t value = detail::long_strip_nullity(puzzle, length, plan.method, context);
  if (options.check) {
    const Method second = detail::second_long_method(puzzle, plan.method);
    detail::require_same_nullity(puzzle, value, plan.method,
                                 detail::long_strip_nullity(puzzle, length, second, context),
                                 second);
  }
  return value;
}

}  // namespace

Status ask_of_long_strips(const NullityQuestion& asked, const SweepSetting& setting,
                          const UseStages& use) {
  if (asked.keep == NullityQuestion::Keep::primitive || asked.sample > 0 || asked.rank ||
      asked.solutions)
    throw InputError(
        "a side past 2^62 goes with none of --primitive, --check-sample, --rank and --solutions");
  const GameSpec& spec = setting.source.spec();
  if (setting.source.is_fixed() || spec.shape || !spec.sizes.empty())
    throw InputError("a side past 2^62 takes a rectangle without holes, given by its size alone");
  const LongSizes list = LongSizes::parse(asked.long_sizes);
  if (setting.format == Format::bfile && !setting.rows.offset && !has_formula(list.shortened))
    throw InputError("with a side past 2^62, a b-file needs --offset or a formula in n");
  std::size_t bits = kWordBits;
  for (const LongSize& size : list.sizes) bits = std::max(bits, detail::bit_length(size.length));

  const Options& options = setting.options;
  const auto plan = [&](const Puzzle& puzzle) {
    const Shape& shape = puzzle.grid()->shape;
    return (shape.rows == kMaxSide) != (shape.cols == kMaxSide)
               ? checked_plan(puzzle, bits, options, setting.run.context)
               : detail::plan_checked_nullity(puzzle, options, setting.run.context);
  };
  const auto answer = [&](Item& item, const Context& context) {
    const std::vector<Word>& length = item.long_size->length;
    const std::uint64_t value = length.empty()
                                    ? nullity(item.puzzle, options, context)
                                    : checked_nullity(item.puzzle, length, options, context);
    return value > 0 || asked.keep == NullityQuestion::Keep::all ? Reply{{value}} : Reply{};
  };
  const Question question{{{"nullity"}, 0}, "finding the nullity of", plan, answer};
  const RowWriter table(setting, list.shortened, question.columns);
  return use({table.header(),
              table.columns(),
              {size_stage(list.shortened, {question, setting, table, list.sizes})}});
}

}  // namespace lightsout::runs

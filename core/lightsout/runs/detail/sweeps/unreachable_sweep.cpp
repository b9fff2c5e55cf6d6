#include <algorithm>

#include <fmt/core.h>

#include <lightsout/io/sets.hpp>
#include <lightsout/questions/detail/big_counts.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/runs/detail/sweeps/graph_stage.hpp>

namespace lightsout::runs {
namespace {

// A state of each class where those are few, and otherwise the states whose sums they are.
bool lists_every_class(const StateClasses& classes) { return classes.checks.rows() <= 8; }

BitMatrix states_to_list(const StateClasses& classes) {
  if (!lists_every_class(classes)) return classes.representatives;
  BitMatrix states(std::size_t{1} << classes.checks.rows(), classes.checks.cols());
  for (Word i = 0; i < states.rows(); ++i)
    states.set_row(i, detail::sum_of_rows(classes.representatives, i));
  return states;
}

std::string in_words(const Game& game, const StateCounts& counts, const StateClasses& classes) {
  std::string text =
      fmt::format("Of the {} states of {}, {} cannot be reached from the start.\n\n",
                  counts.states.text, describe(game.puzzle), counts.unreachable.text);
  if (classes.checks.rows() == 0)
    return text +
           "Under free play every state reaches every other, and every light can be toggled "
           "alone.\n";
  text += "No press changes the parity of the lit lights in any of these sets:\n" +
          show_sets(game.lights, classes.checks,
                    [](std::size_t i) { return fmt::format("check {}", i + 1); });
  text += fmt::format("\nSo free play has 2^{} classes of states. {}:\n", classes.checks.rows(),
                      lists_every_class(classes) ? "Here is one state of each"
                                                 : "The sums of these are one state of each") +
          show_sets(game.lights, states_to_list(classes),
                    [](std::size_t i) { return fmt::format("state {}", i + 1); });
  return text + "\nLights that free play can toggle alone:" + listed(game.lights, classes.alone) +
         "\n";
}

// One small puzzle is named by its board's size, and text and JSON say more of it than the counts.
Status ask_of_one(const Game& game, const Columns& columns, const SweepSetting& setting,
                  const UseStages& use) {
  const Shape shape =
      setting.source.spec().shape ? setting.source.sizes()[0].at(0) : game.lights.layout().shape();
  const std::vector<SizeRange> sizes = {SizeRange::of(shape)};
  const RowWriter table(setting, sizes, columns);
  const bool is_prose = setting.format == Format::text;
  const Plan plan = detail::plan_checked_nullity(game.puzzle, setting.options, setting.run.context);
  const auto write = [&](const Context& untimed, Rows& rows) {
    const Context context = untimed.within(setting.run.time_limit);
    rows.methods.add(plan.method);
    const StateCounts counts = game.only == Restriction::any
                                   ? count_unreachable(game.puzzle, setting.options, context)
                                   : count_unreachable(game, setting.source.start_of(game, context),
                                                       setting.options, context);
    ValueList values = {counts.states, counts.unreachable};
    if (!is_prose && setting.format != Format::json) return table.add(rows, {0, shape}, values);
    const StateClasses classes = state_classes(game.puzzle, setting.options, context);
    if (is_prose) return void(rows.text += in_words(game, counts, classes));
    Columns more = columns;
    more.names.insert(
        more.names.end(),
        {"checks", lists_every_class(classes) ? "representatives" : "representative_basis",
         "alone"});
    values.insert(values.end(), {list_of_boards(game.lights, classes.checks),
                                 list_of_boards(game.lights, states_to_list(classes)),
                                 list_of_rows(game.lights, classes.alone)});
    RowWriter(setting, sizes, more).add(rows, {0, shape}, values);
  };
  return use({is_prose ? "" : table.header(),
              table.columns(),
              {stage_of({write, detail::is_hopeless(plan.seconds) ? 0 : plan.seconds, true})},
              {},
              is_prose || setting.format == Format::json});
}

bool is_one_small_size(const std::vector<SizeRange>& sizes) {
  const Shape s = sizes[0].at(0);
  return sizes.size() == 1 && !sizes[0].family && sizes[0].count() == 1 &&
         (sizes[0].sides < 3 || s.layers > 1) && std::max({s.rows, s.cols, s.layers}) <= 2'500 &&
         s.rows * s.cols * s.layers <= 2'500;
}

}  // namespace

Status ask(const UnreachableQuestion& /*asked*/, const SweepSetting& setting,
           const UseStages& use) {
  const Source& source = setting.source;
  const bool restricted = setting.only() != Restriction::any;
  Question question{
      {{"states", "unreachable"}, 1},
      "counting the states of",
      [&](const Puzzle& puzzle) {
        Plan plan = detail::plan_checked_nullity(puzzle, setting.options, setting.run.context);
        // A search may take all the memory, so it runs alone.
        if (restricted) plan.bytes = static_cast<double>(setting.run.context.memory);
        return plan;
      },
      [&](Item& item, const Context& context) {
        const StateCounts counts =
            restricted ? count_unreachable(*item.game, source.start_of(*item.game, context),
                                           setting.options, context)
                       : count_unreachable(item.puzzle, setting.options, context);
        return Reply{{counts.states, counts.unreachable}};
      },
      restricted};
  if (restricted) question.large_graph = 26;
  if (source.spec().graph) {
    GraphStream graphs(setting);
    const std::optional<Game> only = setting.wants_rows() ? std::nullopt : graphs.only_game();
    if (!only) return ask_of_graphs(std::move(question), std::move(graphs), setting, use);
    return ask_of_one(*only, question.columns, setting, use);
  }
  if (setting.wants_rows() || (source.has_sizes() && !is_one_small_size(source.sizes())))
    return ask_of_source(std::move(question), setting, use);
  return ask_of_one(source.single(setting.run.context), question.columns, setting, use);
}

}  // namespace lightsout::runs

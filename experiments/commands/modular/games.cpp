// The commands that ask about one game mod K, and the choice among all.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "experiments/commands/modular/modular.hpp"
#include "experiments/render/boards.hpp"

namespace lightsout::cli {
namespace {

using Report = void (*)(const modular::Source&, const modular::Game&, const Arguments&,
                        const RunOptions&);

template <Report kReport>
Status report_on_one(const Arguments& arguments) {
  const RunOptions run = run_options(arguments);
  const modular::Source source(spec_of(arguments, arguments.operand()));
  kReport(source, source.single(run.context), arguments, run);
  return Status::done;
}

template <Report kReport>
Status report_or_sweep(const Arguments& arguments) {
  const GameSpec spec = spec_of(arguments, arguments.operand());
  if (!may_be_many(arguments, spec)) return report_on_one<kReport>(arguments);
  return sweep_unless_single(arguments, arguments.operand(), [&](const Game& frame, auto& run) {
    const modular::Source source(spec);
    kReport(source, source.game_of(frame, run.context), arguments, run);
    return Status::done;
  });
}

void write_kernel(const modular::Source& /*source*/, const modular::Game& game,
                  const Arguments& arguments, const RunOptions& run) {
  ColourList list(arguments, run, game.buttons.layout(), game.modulus,
                  {"pattern", "presses", "buttons"});
  const std::vector<modular::Board> patterns = modular::quiet_patterns(
      game.puzzle, game.modulus, question_options(arguments), single_context(run));
  list.fill([&] {
    list.add_heading(fmt::format("nullity {}", patterns.size()));
    for (const modular::Board& pattern : patterns)
      list.add("quiet pattern", pattern.sum(), pattern);
  });
}

void write_explanation(const modular::Source& /*source*/, const modular::Game& game,
                       const Arguments& arguments, const RunOptions& run) {
  const Format format = choose_format(arguments, {Format::text, Format::json});
  Output output(run);
  const modular::Explanation explanation = modular::explain(game, single_context(run));
  format == Format::text ? write_report(output, modular::explain_in_words(game, explanation))
                         : write_report(output, modular::explain_in_json(game, explanation));
}

void write_random(const modular::Source& /*source*/, const modular::Game& game,
                  const Arguments& arguments, const RunOptions& run) {
  const GenerateOptions options{arguments.integer("seed").value_or(1),
                                arguments.integer("min-presses"),
                                arguments.integer("count", 1).value_or(1)};
  std::vector<std::string_view> columns = {"board", "start"};
  if (options.presses) columns.insert(columns.begin() + 1, "presses");
  ColourList list(arguments, run, game.lights.layout(), game.modulus, columns, kPackKey);
  if (list.format() == Format::png)
    game.require_room(8 * static_cast<double>(options.count), run.context);
  const modular::Generator generator(game, options, run.context.within(run.time_limit));
  list.fill([&] {
    for (std::uint64_t index = 0; index < options.count; ++index) {
      if (run.on_progress)
        run.on_progress({static_cast<double>(index) / static_cast<double>(options.count)});
      list.add("board", options.presses, generator.draw(index, run.context.within(run.time_limit)));
    }
  });
}

void write_unreachable(const modular::Source& source, const modular::Game& game,
                       const Arguments& arguments, const RunOptions& run) {
  ColourList list(arguments, run, game.lights.layout(), game.modulus, {"state", "start"});
  list.fill([&] {
    modular::for_each_unreachable(
        game, source.start_of(game, run.context), arguments.integer("limit").value_or(UINT64_MAX),
        [&](const modular::Board& state) { list.add("state", {}, state); },
        question_options(arguments), run.context.within(run.time_limit));
  });
}

void write_depths(const modular::Source& /*source*/, const modular::Game& game,
                  const Arguments& arguments, const RunOptions& run) {
  const TableWriter table(
      choose_format(arguments, {Format::csv, Format::json, Format::bfile, Format::text}),
      {"presses", "states"});
  Output output(run);
  output.begin_list(table.format());
  const modular::Depths depths =
      modular::depths(game, 0, question_options(arguments), single_context(run));
  TextBuffer lines{table.header()};
  for (std::uint64_t presses = 0; const Count& states : depths.states)
    table.append(lines, {presses++, states});
  write_report(output, std::move(lines.text));
}

void write_farthest(const modular::Source& /*source*/, const modular::Game& game,
                    const Arguments& arguments, const RunOptions& run) {
  ColourList list(arguments, run, game.lights.layout(), game.modulus,
                  {"board", "presses", "start"});
  const auto [states, farthest] = modular::depths(game, arguments.integer("limit").value_or(10),
                                                  question_options(arguments), single_context(run));
  list.add_heading(fmt::format("{} of the {} {} at the greatest distance", farthest.size(),
                               states.back().text, states.back().text == "1" ? "board" : "boards"));
  list.fill([&, &states = states, &farthest = farthest] {
    for (const modular::Board& board : farthest) list.add("board", states.size() - 1, board);
  });
}

Status unreachable_mod_k(const Arguments& arguments) {
  if (!arguments.has("list")) return unreachable_command().run(arguments);
  if (asks_for_rows(arguments)) throw InputError("--list takes one puzzle, and writes no table");
  refuse_waiting_board(arguments);
  return Launch::of_this_process().rank > 0 ? Status::done
                                            : report_on_one<write_unreachable>(arguments);
}

Status depths_mod_k(const Arguments& arguments) {
  if (arguments.has("limit") && !arguments.has("worst")) throw InputError("--limit needs --worst");
  if (!arguments.has("worst")) return report_or_sweep<write_depths>(arguments);
  if (asks_for_rows(arguments))
    throw InputError("--worst takes one puzzle; for a table, use lightsout worst --board");
  return report_on_one<write_farthest>(arguments);
}

using Run = Status (*)(const Arguments&);

constexpr auto kRuns =
    std::to_array<std::pair<std::string_view, Run>>({{"kernel", report_or_sweep<write_kernel>},
                                                     {"solve", solve_mod_k},
                                                     {"verify", verify_mod_k},
                                                     {"explain", report_on_one<write_explanation>},
                                                     {"generate", report_on_one<write_random>},
                                                     {"unreachable", unreachable_mod_k},
                                                     {"depths", depths_mod_k}});

}  // namespace

GameSpec spec_of(const Arguments& arguments, const std::optional<std::string>& sizes) {
  Settings settings = arguments;
  if (sizes) settings.values["sizes"] = *sizes;
  return GameSpec::from(settings);
}

bool may_be_many(const Arguments& arguments, const GameSpec& spec) {
  return asks_for_rows(arguments) || spec.graph || spec.sizes.size() > 1 ||
         (spec.sizes.size() == 1 && spec.sizes[0].count() > 1);
}

Status run_with_modulus(const Command& command, const Arguments& arguments) {
  const modular::Residue modulus = modular::modulus_of(spec_of(arguments, {}));
  if (modulus == 2) return command.run(arguments);
  modular::require_options_fit(command.name, arguments, modulus);
  const auto own = std::ranges::find(kRuns, command.name, &std::pair<std::string_view, Run>::first);
  return (own != kRuns.end() ? own->second : command.run)(arguments);
}

}  // namespace lightsout::cli

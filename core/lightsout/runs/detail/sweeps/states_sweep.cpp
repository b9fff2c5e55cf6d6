// The questions that search a puzzle's states: depths and reach.
#include <cmath>

#include <lightsout/io/board_text.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/reach/orbits.hpp>
#include <lightsout/runs/detail/sweeps/question.hpp>

namespace lightsout::runs {
namespace {

// From here on a search may take all the memory, and all the threads, so it runs alone.
constexpr std::size_t kLargeSearch = 22;

Status ask_searching(Columns columns, decltype(Question::answer) answer,
                     const SweepSetting& setting, const UseStages& use) {
  const auto plan = [&](const Puzzle& puzzle) {
    Plan search = detail::plan_checked_nullity(puzzle, setting.options, setting.run.context);
    if (puzzle.buttons() >= kLargeSearch)
      search.bytes = static_cast<double>(setting.run.context.memory);
    search.seconds += std::ldexp(1e-8, static_cast<int>(std::min(puzzle.buttons(), kLargeSearch)));
    return search;
  };
  Question question{std::move(columns), "searching", plan, std::move(answer), true};
  question.large_graph = kLargeSearch;
  return ask_of_source(std::move(question), setting, use);
}

Reply list_orbits(const Game& game, const Orbits& orbits, const Source& source,
                  const Context& context) {
  const Layout& layout = game.lights.layout();
  Reply reply;
  const auto add = [&](const Orbit& orbit) {
    reply.add_row({orbit.number, orbit.states, orbit.lights, orbit.lights_left,
                   to_text(layout, orbit.state), to_text(layout, orbit.closest)});
  };
  if (source.spec().start) return add(orbits.of(source.start_of(game, context))), reply;
  detail::require_memory(context, 600 * static_cast<double>(orbits.count()), "the list of orbits");
  for (std::uint64_t number = 1; number <= orbits.count(); ++number) add(orbits.at(number));
  return reply;
}

}  // namespace

Status ask(const DepthsQuestion& /*asked*/, const SweepSetting& setting, const UseStages& use) {
  const auto answer = [&](Item& item, const Context& context) {
    Reply reply;
    for_each_depth(
        *item.game,
        [&](std::uint64_t presses, const Count& states) {
          reply.add_row({presses, states});
        },
        setting.options, context);
    return reply;
  };
  return ask_searching({{"presses", "states"}, 1, true}, answer, setting, use);
}

Status ask(const ReachQuestion& asked, const SweepSetting& setting, const UseStages& use) {
  if (!asked.orbits) {
    if (setting.options.check) throw InputError("--check needs --orbits");
    const auto answer = [](Item& item, const Context& context) {
      const auto [states, reach] = summarize_reach(*item.game, 0, context);
      return Reply{{states, reach.solvable, reach.worst, reach.no_moves.count,
                    reach.no_predecessor.count, reach.not_reached_from_all.count}};
    };
    return ask_searching(
        {{"states", "solvable", "worst", "no_moves", "no_predecessor", "not_reached_from_all"}, 1},
        answer, setting, use);
  }
  require_orbits(setting.only());
  const auto answer = [&](Item& item, const Context& context) {
    const Game& game = *item.game;
    const Orbits orbits(game.puzzle, game.target_board(), game.only, context);
    detail::require_check(!setting.options.check || orbits.holds(context), game.puzzle,
                          "a second search finds other orbits");
    return asked.list ? list_orbits(game, orbits, setting.source, context)
                      : Reply{{orbits.count(), orbits.hardest().lights_left}};
  };
  return ask_searching(
      asked.list ? Columns{{"orbit", "states", "lights", "lights_left", "state", "closest"},
                           3,
                           !setting.source.spec().start}
                 : Columns{{"orbits", "lights_left"}, 0},
      answer, setting, use);
}

}  // namespace lightsout::runs

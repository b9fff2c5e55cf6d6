#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include <lightsout/base/wording.hpp>
#include <lightsout/io/table.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/reach/orbits.hpp>
#include <lightsout/requests/detail/job.hpp>

namespace lightsout::requests {
namespace {

Value states_in_json(const Layout& layout, const StateList& list) {
  ValueList states;
  for (const BitMatrix& state : list.states) states.emplace_back(to_text({layout, state}));
  return ValueObject{{"count", list.count}, {"states", states}};
}

std::string states_in_words(std::string_view question, const Layout& layout,
                            const StateList& list) {
  if (list.count == 0) return fmt::format("\n{} None.\n", question);
  BitMatrix states(list.states.size(), layout.size());
  for (std::size_t i = 0; i < states.rows(); ++i)
    states.set_row(i, layout.to_vector(list.states[i]));
  return fmt::format("\n{} {}{}:\n", question, counted(list.count, "state", "states"),
                     states.rows() < list.count
                         ? fmt::format(", of which the first {}", states.rows())
                         : "") +
         show_sets(Labels(layout), states,
                   [](std::size_t i) { return fmt::format("state {}", i + 1); });
}

void report_reach(const Game& game, const Request& request, const Context& context, Reply& reply) {
  const auto [states, reach] =
      summarize_reach(game, request.is_table ? 0 : request.number("limit"), context);
  const Layout& layout = game.lights.layout();
  if (request.is_table)
    return reply.numbers({states, reach.solvable, reach.worst, reach.no_moves.count,
                          reach.no_predecessor.count, reach.not_reached_from_all.count});
  if (!request.draws) {
    return reply.record(
        {{"states", states},
         {"solvable", reach.solvable},
         {"worst", reach.worst},
         {"no_predecessor", states_in_json(layout, reach.no_predecessor)},
         {"no_moves", states_in_json(layout, reach.no_moves)},
         {"not_reached_from_all", states_in_json(layout, reach.not_reached_from_all)}});
  }
  reply.text(
      fmt::format("Free play connects {} with the target.\n\nWhich can reach the target? {} of "
                  "them, in at most {}.\n",
                  counted(states, "state", "states"), reach.solvable,
                  counted(reach.worst, "press", "presses")) +
      states_in_words("Which have no move?", layout, reach.no_moves) +
      states_in_words("Which can be reached from no other state?", layout, reach.no_predecessor) +
      states_in_words("Which cannot be reached from every state that has a move?", layout,
                      reach.not_reached_from_all));
}

void report_orbits(const Game& game, const Request& request, const Context& context, Reply& reply) {
  const Orbits orbits(game.puzzle, game.target_board().bits(), game.only, context);
  detail::require_check(!request.options.check || orbits.holds(context), game,
                        "a second search finds other orbits");
  if (!request.has("list")) return reply.numbers({orbits.count(), orbits.hardest().lights_left});
  const auto add = [&](const Orbit& orbit) {
    reply.row({orbit.number, orbit.states, orbit.lights, orbit.lights_left,
               as_lights(game, orbit.state), as_lights(game, orbit.closest)});
  };
  if (request.has("start")) return add(orbits.of(request.start_of(game, context).bits()));
  detail::require_memory(context, 600 * static_cast<double>(orbits.count()), "the list of orbits");
  for (std::uint64_t number = 1; number <= orbits.count(); ++number) add(orbits.at(number));
}

Job reach_job(const Request& request) {
  require_two_states(request.modulus(), "reach");
  const bool of_orbits = request.has("orbits");
  if (of_orbits) require_orbits(request.source.only());
  const Columns columns =
      !of_orbits ? Columns{{"states", "solvable", "worst", "no_moves", "no_predecessor",
                            "not_reached_from_all"},
                           1}
      : request.has("list")
          ? Columns{{"orbit", "states", "lights", "lights_left", "state", "closest"},
                    3,
                    !request.has("start")}
          : Columns{{"orbits", "lights_left"}};
  Job job = searching_job(
      columns, request, [&request, of_orbits](Item& item, const Context& context, Reply& reply) {
        (of_orbits ? report_orbits : report_reach)(*item.game, request, context, reply);
      });
  job.is_report = !request.is_table;
  return job;
}

}  // namespace

Description describe_reach() {
  return {
      .name = "reach",
      .operand = "SIZES",
      .summary = "which boards lead to which, if only some buttons may be pressed",
      .details =
          "Among the states that free play connects with the target, finds those that reach it, "
          "those that\n"
          "have no move, those that no other state leads to, and those that some state cannot "
          "reach.\n"
          "Several sizes, or graphs in csv or json, give a table of those counts.",
      .groups = {{"Play", {only_option(), target_option()}},
                 {"Orbits",
                  {{"orbits", flag(),
                    "count the sets of states that all reach each other, and the lights that play "
                    "must leave from the worst state"},
                   Option{
                       "list", flag(),
                       "give each orbit a row, with the fewest lights that play can leave from it"}
                       .needs("orbits"),
                   Option{"start", board(), "give only the orbit of this board"}.needs("orbits"),
                   check_option("confirm the orbits by a second search, and fail if it differs")
                       .needs("orbits")}},
                 puzzle_options(),
                 output_options(
                     table_formats(), "text, and csv for a table or piped graphs",
                     {Option{"limit", number(), "list at most N states of each kind", Aspect::style}
                          .by_default("10"),
                      echo_option()}),
                 row_options(),
                 long_run_options(),
                 resource_options()},
      .examples =
          {"lightsout reach --preset brain-teaser", "lightsout reach 4 --only lit --format json",
           "nauty-gentreeg 8 | lightsout reach --graph - --rule neighbours --only lit --orbits"},
      .job = reach_job,
      .view =
          [](const Settings& settings) {
            return settings.has("orbits") ? std::nullopt
                                          : std::optional(View{{Format::text, Format::json}});
          },
      .settle =
          [](Settings& settings) {
            if (settings.has("start") && settings.has("orbits")) settings.values["list"];
          }};
}

}  // namespace lightsout::requests

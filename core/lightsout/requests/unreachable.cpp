#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include <lightsout/io/table.hpp>
#include <lightsout/questions/detail/nullity_finder.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/requests/detail/job.hpp>

namespace lightsout::requests {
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

std::string classes_in_words(const Game& game, const StateCounts& counts,
                             const StateClasses& classes) {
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

void report_classes(const Game& game, const StateCounts& counts, const Request& request,
                    const Context& context, Reply& reply) {
  const StateClasses classes = state_classes(game.puzzle, request.options, context);
  if (request.format == Format::text) return reply.text(classes_in_words(game, counts, classes));
  reply.record(
      {{"states", counts.states},
       {"unreachable", counts.unreachable},
       {"checks", list_of_boards(game.lights, classes.checks)},
       {lists_every_class(classes) ? "representatives" : "representative_basis",
        list_of_boards(game.lights, states_to_list(classes))},
       {"alone", list_of_rows(as_lights(game, game.lights.layout().to_board(classes.alone)))}});
}

// Of one small puzzle, text and JSON say more than the counts.
bool asks_for_report(const Request& request) {
  if (request.modulus() > 2 || request.keeps_values) return false;
  if (request.has("graph")) return request.draws;
  if (request.shapes_rows() || (request.format != Format::text && request.format != Format::json))
    return false;
  if (!request.source.has_sizes()) return true;
  const std::vector<SizeRange> sizes = request.source.sizes();
  const Shape s = sizes[0].at(0);
  return sizes.size() == 1 && !sizes[0].family && sizes[0].count() == 1 &&
         (sizes[0].sides < 3 || s.layers > 1) && std::max({s.rows, s.cols, s.layers}) <= 2'500 &&
         s.rows * s.cols * s.layers <= 2'500;
}

Job list_job(const Request& request) {
  Job job{{.names = {"state", "start"}, .states_puzzle = !request.source.is_plain()}};
  job.answer = [&](Item& item, const Context& context, Reply& reply) {
    const Game& game = *item.game;
    reply.sink().boards().bytes_for(game.lights.layout());
    reply.state(game);
    for_each_unreachable(
        game, request.start_of(game, context), request.integer("limit").value_or(UINT64_MAX),
        [&](const Board& state) { reply.list("state", {}, as_lights(game, state)); },
        request.options, context);
  };
  job.is_serial = true;
  return job;
}

Job unreachable_job(const Request& request) {
  if (request.has("list")) return list_job(request);
  const bool is_restricted = request.is_restricted();
  const bool is_report = asks_for_report(request);
  const auto plan = [&request, is_restricted](const Puzzle& puzzle) {
    Plan planned = request.plan_nullity(puzzle);
    // A search may take all the memory, so it runs alone.
    if (is_restricted) planned.bytes = static_cast<double>(request.run.context.memory);
    return planned;
  };
  const auto answer = [&request, is_restricted, is_report](Item& item, const Context& context,
                                                           Reply& reply) {
    // Under free play the start makes no difference, and the puzzle may be of any size.
    const StateCounts counts =
        is_restricted ? count_unreachable(*item.game, request.start_of(*item.game, context),
                                          request.options, context)
                      : detail::count_states(
                            item.puzzle, request.finder.ring(),
                            request.finder.find(Puzzle(item.puzzle), request.options, context));
    is_report ? report_classes(*item.game, counts, request, context, reply)
              : reply.row({counts.states, counts.unreachable});
  };
  Job job{{{"states", "unreachable"}, 1},
          "counting the states of",
          plan,
          answer,
          is_restricted || is_report};
  if (is_restricted) job.large_graph = 26;
  job.is_report = is_report;
  return job;
}

std::optional<View> unreachable_view(const Settings& settings) {
  if (settings.has("list")) return View{board_formats(), false};
  if (settings.has("graph") && settings.get("modulus").value_or("2") == "2")
    return View{{Format::csv, Format::text}};
  return std::nullopt;
}

}  // namespace

Description describe_unreachable() {
  return {.name = "unreachable",
          .operand = "SIZES",
          .summary = "how many states cannot be reached",
          .details =
              "Counts the states that cannot be reached: in full up to 1,000 digits, and past that "
              "as 2^a-2^b.\n"
              "For one size of up to 2,500 cells, text and json also give the parity checks, a "
              "state of\n"
              "each class, and the lights that can be toggled alone. So does text for each graph.",
          .groups = {{"Play",
                      {only_option(),
                       target_option(),
                       {"start", board(), "where play starts; default: the target's opposite"},
                       method_option(false),
                       check_option()}},
                     puzzle_options(),
                     output_options(
                         with_table_formats(board_formats()), "csv, and text with `list`",
                         {Option{"list", flag(), "list the states that cannot be reached",
                                 Aspect::style}
                              .excludes("where tally column offset"),
                          Option{"limit", number(), "list at most N", Aspect::style}.needs("list"),
                          echo_option(), net_option().needs("list")}),
                     row_options(),
                     long_run_options(),
                     resource_options()},
          .examples = {"lightsout unreachable 1..20", "lightsout unreachable 5 --format text",
                       "lightsout unreachable 3 --only lit --list"},
          .job = unreachable_job,
          .view = unreachable_view,
          .has_default_start = true,
          .uses_ranks = true};
}

}  // namespace lightsout::requests

#include <cstdint>
#include <optional>

#include <fmt/core.h>

#include <lightsout/questions/states.hpp>
#include <lightsout/requests/detail/job.hpp>

namespace lightsout::requests {
namespace {

Job depths_job(const Request& request) {
  if (!request.has("worst")) {
    return searching_job({{"presses", "states"}, 1, true}, request,
                         [&](Item& item, const Context& context, Reply& reply) {
                           for_each_depth(
                               *item.game,
                               [&](std::uint64_t presses, const Count& states) {
                                 reply.row({presses, states});
                               },
                               request.options, context);
                         });
  }
  return searching_job(
      {.names = {"board", "presses", "start"}, .states_puzzle = !request.source.is_plain()},
      request, [&](Item& item, const Context& context, Reply& reply) {
        reply.sink().boards().bytes_for(item.game->lights.layout());
        const Farthest worst =
            farthest_states(*item.game, request.number("limit"), request.options, context);
        if (worst.searched) {
          reply.heading(fmt::format("{} of the {} {} at the greatest distance", worst.states.size(),
                                    worst.count.text,
                                    worst.count == Count::of(1) ? "board" : "boards"));
        }
        reply.state(*item.game);
        for (const Board& start : worst.states)
          reply.list("board", worst.presses, as_lights(*item.game, start));
      });
}

std::optional<View> depths_view(const Settings& settings) {
  if (settings.has("worst")) return View{board_formats(), false};
  if (settings.has("graph")) return std::nullopt;
  return View{.formats = table_formats(), .draws = false};
}

}  // namespace

Description describe_depths() {
  return {.name = "depths",
          .operand = "SIZES",
          .summary = "the number of states at each distance from the target",
          .details =
              "Counts the states by the fewest presses that take them to the target. With several "
              "sizes or\n"
              "with graphs, each row starts by naming its own.",
          .groups = {{"Play",
                      {only_option(), target_option(), method_option(false),
                       check_option("count by a plain method too, and fail if they differ")}},
                     puzzle_options(),
                     output_options(
                         with_table_formats(board_formats()), "csv, and text with `worst`",
                         {Option{"worst", flag(), "write boards at the greatest distance instead",
                                 Aspect::style}
                              .excludes("where tally column offset"),
                          Option{"limit", number(), "at most N of them", Aspect::style}
                              .by_default("10")
                              .needs("worst"),
                          echo_option(), net_option().needs("worst")}),
                     row_options(),
                     long_run_options(),
                     resource_options()},
          .examples = {"lightsout depths 5", "lightsout depths 5 --only lit --worst",
                       "nauty-gentreeg 6 | lightsout depths --graph - --only lit"},
          .job = depths_job,
          .view = depths_view};
}

}  // namespace lightsout::requests

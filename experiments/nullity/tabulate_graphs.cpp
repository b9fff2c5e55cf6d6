#include "experiments/cli/announce.hpp"
#include "experiments/nullity/query.hpp"
#include "experiments/nullity/tabulate.hpp"
#include "experiments/output/table.hpp"
#include "experiments/store/identity.hpp"
#include "experiments/sweep/graph_sweep.hpp"

namespace lightsout::cli {

ExitCode tabulate_graphs(const Arguments& arguments, const PuzzleFamily& family, Format format,
                         const Resources& resources, const SweepRunner& run) {
  family.forbid_needless_size(arguments.operand());
  for (const std::string_view source : {"graph", "matrix", "preset"})
    arguments.forbid_with(source, {"primitive", "check-sample"});
  arguments.forbid_with("echo", {"matrix", "preset"});
  const NullityQuery query(arguments);
  // A rule or a method that fits no graph is refused even if the stream is empty.
  plan_nullity(Puzzle(Graph(0, {}), family.rule()), query.method);
  const bool echo = arguments.has("echo");
  const bool bfile = format == Format::bfile;
  if (echo && bfile) throw InputError("--echo does not fit the two columns of a b-file");
  std::vector<std::string_view> columns = {"graph", "nullity"};
  if (!bfile) columns.insert(columns.begin() + 1, "vertices");
  if (echo) columns.emplace_back("graph6");
  const Table table(format, columns);

  const auto write = [&](std::uint64_t number, Puzzle puzzle, std::string_view text,
                         const Context& context, Rows& rows) {
    const std::size_t vertices = puzzle.buttons();
    const Plan plan = plan_nullity(puzzle, query.method);
    announce("finding the nullity of", puzzle, plan, resources);
    rows.methods.add(plan.method);
    const RowValue value = query.answer(std::move(puzzle), context);
    if (!value) return;
    Table::Row row = table.row(rows.text).number(number);
    if (!bfile) row.number(vertices);
    row.number(*value);
    if (echo) row.text(text);
  };
  if (!arguments.has("graph")) {
    const auto write_one = [&](const Context& context, Rows& rows) {
      write(1, family.single({}, context).puzzle, {}, resources.timed(context), rows);
    };
    return run({format, table.header(), {stage_of({write_one, 1, true})}}, arguments, resources);
  }
  const auto job = [&](NumberedGraph next, const Context& context, Rows& rows) {
    write(next.number, Puzzle(std::move(next.graph), family.rule()), next.text, context, rows);
  };
  const bool checksum = is_stored(arguments) && is_piped(*arguments.get("graph"));
  const Stage stage =
      graph_stage(family.open_graphs(resources.context()), echo, checksum, job, resources);
  return run({format, table.header(), {stage}}, arguments, resources);
}

}  // namespace lightsout::cli

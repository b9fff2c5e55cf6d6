#include "experiments/nullity/query.hpp"
#include "experiments/nullity/tabulate.hpp"
#include "experiments/output/table.hpp"
#include "experiments/sweep/graph_sweep.hpp"

namespace lightsout::cli {

ExitCode tabulate_graphs(const Arguments& arguments, const PuzzleFamily& family, Format format,
                         const Resources& resources) {
  family.forbid_size_with_graph(arguments.operand());
  arguments.forbid_with("graph", {"primitive", "check-sample"});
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

  GraphReader reader(Input::open(*family.graph_path()), resources.context());
  Output output(arguments);
  output.set_header(table.header());
  const auto job = [&](NumberedGraph next, const Context& context, Rows& rows) {
    const std::size_t vertices = next.graph.vertices();
    const RowValue value = query.answer(Puzzle(std::move(next.graph), family.rule()), context);
    if (!value) return;
    Table::Row row = table.row(rows.text).number(next.number);
    if (!bfile) row.number(vertices);
    row.number(*value);
    if (echo) row.text(next.text);
  };
  return sweep_graphs(std::move(reader), echo, job, resources, output);
}

}  // namespace lightsout::cli

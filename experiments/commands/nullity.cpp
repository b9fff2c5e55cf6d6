#include <fmt/core.h>

#include <lightsout/nullity/nullity.hpp>

#include "experiments/cli/puzzle_options.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/sweep/graph_sweep.hpp"
#include "experiments/sweep/size_sweep.hpp"

namespace lightsout::cli {
namespace {

// The method asked for and, under --check, a second one.
struct Methods {
  Method first;
  bool check;

  Plan plan(const Puzzle& puzzle, const Context& context) const {
    Plan plan = plan_nullity(puzzle, first);
    require_feasible(puzzle, plan, context);
    if (check) {
      const Plan second = plan_nullity(puzzle, second_method(puzzle, plan.method));
      try {
        require_feasible(puzzle, second, context);
      } catch (const LimitError& error) {
        throw LimitError(fmt::format("--check: {}", error.what()));
      }
      plan = {plan.method, plan.seconds + second.seconds, std::max(plan.bytes, second.bytes),
              plan.threaded || second.threaded};
    }
    return plan;
  }

  std::uint64_t run(Puzzle puzzle, const Context& context) const {
    if (!check) return nullity(std::move(puzzle), first, context);
    const Method method = plan_nullity(puzzle, first).method;
    const Method second = second_method(puzzle, method);
    const std::uint64_t value = nullity(puzzle, method, context);
    const std::uint64_t other = nullity(puzzle, second, context);
    if (value != other) {
      throw CheckError(fmt::format("--check: {} has nullity {} by {}, but {} by {}",
                                   describe(puzzle), value, name_of(method), other,
                                   name_of(second)));
    }
    return value;
  }
};

ExitCode tabulate_graphs(const Arguments& arguments, const PuzzleFamily& family,
                         const Methods& methods, Format format, const Resources& resources) {
  family.forbid_size_with_graph(arguments.operand());
  // A rule or a method that fits no graph is refused even if the stream is empty.
  plan_nullity(Puzzle(Graph(0, {}), family.rule()), methods.first);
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
    const std::uint64_t value = methods.run(Puzzle(std::move(next.graph), family.rule()), context);
    Table::Row row = table.row(rows.text).number(next.number);
    if (!bfile) row.number(vertices);
    row.number(value);
    if (echo) row.text(next.text);
  };
  return sweep_graphs(std::move(reader), echo, job, resources, output);
}

ExitCode run(const Arguments& arguments) {
  const Resources resources(arguments);
  const PuzzleFamily family(arguments);
  const Methods methods{method_option(arguments), arguments.has("check")};
  const Format format =
      choose_format(arguments, {Format::csv, Format::json, Format::bfile, Format::text});
  if (family.graph_path()) return tabulate_graphs(arguments, family, methods, format, resources);
  if (arguments.has("echo")) throw InputError("--echo needs --graph");

  const std::vector<SizeRange> sizes = family.sizes(arguments.operand());
  const SizeTable table(format, sizes, {"nullity"}, "nullity");
  Output output(arguments);
  output.set_header(table.table().header());
  const SizeJob job{
      [&](const Shape& shape) { return methods.plan(family.at(shape), resources.context()); },
      [&](const Shape& shape, const Context& context, Rows& rows) {
        const std::uint64_t value = methods.run(family.at(shape), context);
        table.row(rows.text, shape).number(value);
      }};
  return sweep_sizes(sizes, job, resources, output);
}

}  // namespace

Command nullity_command() {
  return {
      "nullity",
      "SIZES",
      "the kernel's dimension for each size or graph",
      "Writes the kernel's dimension for each size: 2^nullity sets of presses change no light.\n"
      "SIZES is as in 5, 5x7 (rows x columns), 4x4x4, 1..100, 1..50x1..50, 5x1..1000 or 5,9x3.\n"
      "A number may be written 1e6, 2^20-1 or 10^18.",
      {puzzle_options(),
       {"Method",
        {{"method", "NAME", "auto (default), dense, chase, gcd (plus rule) or formula (row-col)"},
         {"check", "", "compute by a second method too, and fail if they differ"}}},
       {"Output",
        {{"output,o", "FILE", "default: standard output"},
         {"format", "NAME", "csv, json, bfile or text; default: by the extension, else csv"},
         {"echo", "", "with --graph, add each graph's text as the column graph6"}}},
       resource_options()},
      {"lightsout nullity 1..1000 -o table.csv",
       "lightsout nullity 1..200 --rule knight --topology torus --format bfile",
       "nauty-geng 9 | lightsout nullity --graph - --echo"},
      run};
}

}  // namespace lightsout::cli

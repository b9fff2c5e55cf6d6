#include "experiments/cli/requests.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <lightsout/modular/source.hpp>
#include <lightsout/modular/sweeps.hpp>

#include "experiments/cli/signals.hpp"
#include "experiments/cli/waiting_input.hpp"
#include "experiments/render/status_line.hpp"

namespace lightsout::cli {
namespace {

Settings with_sizes(Settings settings, const std::optional<std::string>& sizes) {
  if (sizes) settings.values["sizes"] = *sizes;
  return settings;
}

// The operands, and the values of the options that may name a file to read.
std::vector<std::string> inputs_of(const Arguments& arguments) {
  std::vector<std::string> inputs = arguments.operands();
  for (const char* option : {"graph", "matrix", "mask", "stencil", "start", "target", "solution",
                             "sequence", "witness", "answers"}) {
    if (const auto value = arguments.get(option)) inputs.push_back(*value);
  }
  return inputs;
}

// As a `while read` loop over sizes leaves them. No size starts with 0.
bool may_be_sizes(std::string_view text) {
  constexpr std::string_view kBetween = " \t\r\n,";
  for (std::size_t at = 0; (at = text.find_first_not_of(kBetween, at)) < text.size();
       at = text.find_first_of(kBetween, at)) {
    if (text[at] < '1' || text[at] > '9') return false;
  }
  return text.find_first_not_of(std::string(kBetween) + "0123456789x.e^*+-") == std::string::npos;
}

// The number of cells, if the text starts with a board.
std::optional<std::uint64_t> cells_of_first_board(const std::string& text, const GameSpec& spec,
                                                  const std::optional<Shape>& shape) {
  const ReadOptions options{.lit_symbols = spec.lit_symbols.value_or(""),
                            .shape = shape,
                            .key = spec.key.value_or(""),
                            .figure = spec.shape.value_or(Figure::rectangle)};
  try {
    Input input = Input::from_string(text);
    if (spec.is_modular()) {
      const auto first =
          modular::BoardReader(std::move(input), modular::modulus_of(spec), options).next();
      if (first) return first->board.cells().size();
    } else if (const auto first = ProblemReader(std::move(input), options).next()) {
      return first->picture.cells.rows() * first->picture.cells.cols();
    }
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

// Scripts rely on the default board, and on finding their own input as they left it.
void refuse_waiting_board(const Arguments& arguments) {
  if (arguments.has("start") || std::ranges::any_of(inputs_of(arguments), names_standard_input))
    return;
  const WaitingInput input = WaitingInput::look();
  const bool takes_file = arguments.command() == "solve" || arguments.command() == "verify";
  const std::string advice = fmt::format(
      "to read it, add {}; to leave it, add --start on for the all-on board, or </dev/null",
      takes_file ? "-" : "--start -");
  if (input.text.find_first_not_of(" \t\r\n") != std::string::npos) {
    const GameSpec spec = GameSpec::from(
        with_sizes(arguments, takes_file ? arguments.get("size") : arguments.operand()));
    std::optional<Shape> shape;
    if (spec.sizes.size() == 1 && spec.sizes[0].count() == 1) shape = spec.sizes[0].at(0);
    const std::optional<std::uint64_t> cells = cells_of_first_board(input.text, spec, shape);
    const bool are_sizes = may_be_sizes(input.text);
    // What was sent to this command alone is meant for it, even with a mistake in it.
    if (input.is_shared ? cells && !are_sizes : cells || !are_sizes) {
      throw InputError(fmt::format("{} is waiting on standard input; {}",
                                   cells ? "a board" : "something", advice));
    }
    const bool fits = cells && (!shape || *cells == shape->rows * shape->cols * shape->layers);
    if (are_sizes && !fits) return;
  } else if (!input.is_unknown) {
    return;
  }
  // Only waiting, or the caller, could tell whether this is a board.
  if (takes_file) print_message("standard input is not read; " + advice);
}

RunOptions run_options(const Arguments& arguments) {
  RunOptions run{
      .output = arguments.get("output").value_or("-"),
      .resume = arguments.has("resume"),
      .overwrite = arguments.has("overwrite"),
      .shard = arguments.parse("shard", Shard::parse),
      .checkpoint_seconds = arguments.parse("checkpoint-every", parse_seconds).value_or(1),
      .time_limit = arguments.parse("time-limit", parse_seconds),
      .context = fit_to_machine(
          {.threads = static_cast<int>(arguments.integer("threads", 1, 1024).value_or(0)),
           .memory = arguments.parse("memory", parse_bytes).value_or(0),
           .stop = &stop_token()}),
      .on_message = print_message,
      .before_terminal_write = erase_status_line,
      .command_line = arguments.command_line(),
      .inputs = inputs_of(arguments),
      .modular = modular::sweeps()};
  if (!arguments.has("quiet") && Launch::of_this_process().rank == 0)
    run.context.announce = print_message;
  if (!arguments.has("quiet") && isatty(STDERR_FILENO) != 0) run.on_progress = show_progress;
  if (const auto name = arguments.get("isa"); name.value_or("auto") != "auto")
    Settings::about("isa", [&] { use_instruction_set(*name); });
  return run;
}

Context single_context(const RunOptions& run) {
  Context context = run.context.within(run.time_limit);
  if (run.on_progress) context.progress = [](double share) { return show_progress({share}), true; };
  return context;
}

Options question_options(const Arguments& arguments) {
  return {arguments.parse("method", method_named).value_or(Method::automatic),
          arguments.has("check")};
}

Source source_of(const Arguments& arguments) {
  return Source(GameSpec::from(with_sizes(arguments, arguments.operand())));
}

std::optional<std::string> boards_to_read(const Arguments& arguments, bool is_fixed) {
  std::optional<std::string> boards = arguments.operand();
  // "101" may be a board or a size, and either would be a guess.
  if (boards && !boards->empty() && !is_fixed && !names_file(*boards) &&
      boards->find_first_not_of("0123456789x") == std::string::npos) {
    throw InputError(fmt::format(
        "there is no file '{0}'; for that size, write --size {0}, and for that board --start {0}",
        *boards));
  }
  if (!boards && !arguments.has("start") && !is_fixed && isatty(STDIN_FILENO) == 0) boards = "-";
  if (!boards && is_fixed) refuse_waiting_board(arguments);
  return boards;
}

LevelReader open_levels(const Arguments& arguments, const Context& context) {
  Source source(GameSpec::from(with_sizes(arguments, arguments.get("size"))));
  const bool is_fixed = arguments.has("size") || source.is_fixed();
  const std::optional<std::string> boards = boards_to_read(arguments, is_fixed);
  return LevelReader(std::move(source), boards, context, arguments.has("echo"));
}

LevelReader open_level(const Arguments& arguments, const Game& game, const Context& context) {
  return {Source(GameSpec::from(with_sizes(arguments, arguments.get("size")))), game, context};
}

bool asks_for_rows(const Arguments& arguments) {
  return std::ranges::any_of(std::array{"where", "tally", "column", "offset", "shard", "resume"},
                             [&](const char* option) { return arguments.has(option); }) ||
         (arguments.has("echo") && arguments.has("graph"));
}

Status sweep_unless_single(const Arguments& arguments, const std::optional<std::string>& sizes,
                           const std::function<Status(const Game&, const RunOptions&)>& single) {
  const RunOptions run = run_options(arguments);
  const Settings settings = with_sizes(arguments, sizes);
  using enum Format;
  if (!asks_for_rows(arguments) &&
      (asks_for_format(settings, {png, pbm, mtx}) || arguments.has("net")))
    return single(Source(GameSpec::from(settings)).single(run.context), run);
  arguments.forbid_with("net", {"where", "tally", "column", "offset", "shard", "resume", "echo"});
  return run_sweep(Sweep::from(arguments.command(), settings), run,
                   [&](const Game& game) { return single(game, run); });
}

Status sweep(const Arguments& arguments) {
  if (const int tasks = Launch::of_this_process().unconnected_tasks;
      tasks > 0 && !arguments.has("shard")) {
    throw InputError(
        fmt::format("srun started {} tasks with no MPI, and each would do the whole sweep; use "
                    "srun --mpi=pmix or --shard; {}",
                    tasks, kHowToRunAlone));
  }
  const RunOptions run = run_options(arguments);
  return run_sweep(Sweep::from(arguments.command(), with_sizes(arguments, arguments.operand())),
                   run);
}

}  // namespace lightsout::cli

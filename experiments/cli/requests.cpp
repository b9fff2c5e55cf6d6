#include "experiments/cli/requests.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <lightsout/modular/sweeps.hpp>

#include "experiments/cli/signals.hpp"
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

std::string_view default_board(const Game& game) {
  return game.target ? "the target's opposite as the board" : "the all-on board";
}

}  // namespace

// Scripts rely on the default board, so a pipe is neither read nor waited for.
void note_unread_input(const Arguments& arguments, std::string_view board) {
  struct stat status {};
  if (fstat(STDIN_FILENO, &status) != 0 || S_ISCHR(status.st_mode) ||
      std::ranges::any_of(inputs_of(arguments),
                          [](const auto& name) { return name == "-" || name == "/dev/stdin"; }))
    return;
  print_message(fmt::format("taking {}, and not standard input; to read that, add -", board));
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
  return boards;
}

LevelReader open_levels(const Arguments& arguments, const Context& context) {
  Source source(GameSpec::from(with_sizes(arguments, arguments.get("size"))));
  const bool is_fixed = arguments.has("size") || source.is_fixed();
  const std::optional<std::string> boards = boards_to_read(arguments, is_fixed);
  LevelReader levels(std::move(source), boards, context, arguments.has("echo"));
  if (!boards && !arguments.has("start"))
    note_unread_input(arguments, default_board(*levels.fixed_game()));
  return levels;
}

LevelReader open_level(const Arguments& arguments, const Game& game, const Context& context) {
  if (!arguments.has("start")) note_unread_input(arguments, default_board(game));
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
  const Format format = choose_format(settings, {csv, json, text, bfile, graph6, png, pbm, mtx});
  if (!asks_for_rows(arguments) &&
      (format == png || format == pbm || format == mtx || arguments.has("net")))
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

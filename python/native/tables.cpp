// The descriptions of the questions; and sweeps, into columns or into files.
#include <bit>
#include <mutex>

#include <lightsout/io/numbers.hpp>
#include <lightsout/io/table.hpp>

#include "python/native/bindings.hpp"

namespace lightsout::python {
namespace {

// A column's values fill one of the lists. If any number is a Count, all become texts.
struct Column {
  void add(const Value& value, std::size_t row) {
    if (const auto* number = std::get_if<std::uint64_t>(&value))
      return texts.empty() ? numbers.push_back(*number) : texts.push_back(std::to_string(*number));
    if (const auto* truth = std::get_if<bool>(&value)) {
      kind = "bool";
      return numbers.push_back(*truth ? 1 : 0);
    }
    if (std::holds_alternative<std::monostate>(value)) return missing.push_back(row);
    for (const std::uint64_t number : std::exchange(numbers, {}))
      texts.push_back(std::to_string(number));
    const auto* count = std::get_if<Count>(&value);
    const auto* board = std::get_if<BoardView>(&value);
    kind = count != nullptr ? "count" : "text";
    texts.push_back(count != nullptr   ? count->text
                    : board != nullptr ? to_text(*board)
                                       : std::get<std::string>(value));
  }

  std::string name;
  std::string_view kind = "number";
  std::vector<std::uint64_t> numbers = {};
  std::vector<std::string> texts = {};
  std::vector<std::uint64_t> missing = {};
};

// Whether no row is missing or a bound; and what the command would print on standard error.
struct Outcome {
  bool complete = true;
  std::vector<std::string> messages = {};
  std::vector<Column> columns = {};
};

// The time limit is for each row, and not for the whole run.
template <class Run>
Outcome run_with(const Limits& limits, RunOptions options, const Run& run) {
  return call(limits, false, [&](const Context& context) {
    Outcome outcome;
    std::mutex telling;
    options.time_limit = limits.time_limit;
    options.context = {.threads = context.threads,
                       .memory = context.memory,
                       .stop = context.stop,
                       .announce = context.announce};
    options.on_message = [&](std::string_view message) {
      const std::lock_guard lock(telling);
      outcome.messages.emplace_back(message);
    };
    if (context.progress)
      options.on_progress = [&](const RunProgress& now) {
        context.progress(now.share.value_or(0));
      };
    outcome.complete = run(options, outcome.columns) < Status::limit;
    return outcome;
  });
}

// 0 where that is not known beforehand.
double rows_of(const Sweep& sweep) {
  const requests::Description& question = requests::question_named(sweep.question.name);
  for (const auto& [name, value] : sweep.question.options.values) {
    const requests::Option* option = question.find(name);
    if (option != nullptr && option->aspect == requests::Aspect::rows) return 0;
  }
  double rows = 0;
  for (const SizeRange& range : sweep.games.sizes) rows += static_cast<double>(range.count());
  return rows;
}

Outcome tabulate(std::string_view question, const OptionTexts& options, const Limits& limits) {
  const Sweep sweep = Sweep::from(question, settings_of(options));
  return run_with(limits, {}, [&](const RunOptions& run, std::vector<Column>& columns) {
    const auto require_rows = [&](double rows) {
      require_bytes(rows * 8 * static_cast<double>(std::max<std::size_t>(columns.size(), 3)),
                    "the table", run.context);
    };
    const double expected = rows_of(sweep);
    require_rows(expected);
    std::size_t count = 0;
    const auto add = [&](const Row& row) {
      // The lists are about to double.
      if (std::has_single_bit(count) && static_cast<double>(count) >= expected)
        require_rows(3.0 * static_cast<double>(count));
      for (std::size_t i = 0; i < columns.size(); ++i) columns[i].add(row.values[i], count);
      ++count;
    };
    const auto start = [&](std::span<const std::string_view> names) {
      for (const std::string_view name : names)
        columns.emplace_back(Column{std::string(name)})
            .numbers.reserve(static_cast<std::size_t>(expected));
    };
    return for_each_row(sweep, add, run, start);
  });
}

RunOptions file_options(const Settings& settings, std::string command_line) {
  return {.output = settings.get("output").value(),
          .resume = settings.has("resume"),
          .overwrite = settings.has("overwrite"),
          .shard = settings.parse("shard", Shard::parse),
          .checkpoint_seconds = settings.parse("checkpoint-every", parse_seconds).value_or(1),
          .command_line = std::move(command_line)};
}

void bind_descriptions(nb::module_& module) {
  using namespace requests;
  nb::class_<Option>(module, "Option")
      .def_ro("name", &Option::name)
      .def_prop_ro("help", &Option::full_help)
      .def_prop_ro("kind",
                   [](const Option& option) {
                     // In the order of OptionType::Kind.
                     constexpr std::array kNames = {"flag", "number", "time", "bytes",
                                                    "name", "text",   "file", "board"};
                     return kNames.at(static_cast<std::size_t>(option.type.kind));
                   })
      .def_prop_ro("decides_table", [](const Option& option) {
        return option.aspect != Aspect::style && option.aspect != Aspect::run;
      });
  nb::class_<Description>(module, "Question")
      .def_ro("name", &Description::name)
      .def_ro("summary", &Description::summary)
      .def_ro("keeps_integers", &Description::keeps_integers)
      .def_prop_ro("has_table",
                   [](const Description& question) {
                     const std::optional<View> view =
                         question.view != nullptr ? question.view({}) : std::nullopt;
                     return !view || view->has_table;
                   })
      .def("options", [](const Description& question) {
        std::vector<Option> all;
        for (const OptionGroup& group : question.groups)
          all.insert(all.end(), group.options.begin(), group.options.end());
        return all;
      });
  module.def("questions", questions, nb::rv_policy::copy);
  module.def("modulus_of", [](const OptionTexts& options) {
    return Source(GameSpec::from(settings_of(options))).modulus();
  });
}

}  // namespace

void bind_tables(nb::module_& module) {
  bind_descriptions(module);
  nb::class_<Column>(module, "Column")
      .def_ro("name", &Column::name)
      .def_ro("kind", &Column::kind)
      .def_ro("texts", &Column::texts)
      .def("take_numbers", [](Column& column) { return to_array(std::move(column.numbers)); })
      .def("take_missing", [](Column& column) { return to_array(std::move(column.missing)); });
  nb::class_<Outcome>(module, "Outcome")
      .def_ro("complete", &Outcome::complete)
      .def("messages",
           [](const Outcome& outcome) {
             std::vector<nb::str> messages;
             for (const std::string& message : outcome.messages)
               messages.push_back(to_message(message));
             return messages;
           })
      .def("take_columns", [](Outcome& outcome) { return std::move(outcome.columns); });
  module.def("tabulate", tabulate);
  module.def("sweep", [](std::string_view question, const OptionTexts& options,
                         const std::string& command_line, const Limits& limits) {
    const Settings settings = settings_of(options);
    const Sweep sweep = Sweep::from(question, settings);
    return run_with(
        limits, file_options(settings, command_line),
        [&](const RunOptions& run, auto& /*columns*/) { return run_sweep(sweep, run); });
  });
  module.def("merge", [](const std::vector<nb::bytes>& shards, const OptionTexts& options,
                         const std::string& command_line, const Limits& limits) {
    std::vector<std::string> paths(shards.size());
    std::ranges::transform(shards, paths.begin(), from_bytes);
    return run_with(
        limits, file_options(settings_of(options), command_line),
        [&](const RunOptions& run, auto& /*columns*/) { return merge_shards(paths, run); });
  });
}

}  // namespace lightsout::python

#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/modular/detail/board_formats.hpp>

namespace lightsout::modular {

namespace {

// A title is looked past, and so are the brackets before a first object. Waiting for more would
// hold up a board that is piped in.
auto source_for(Input& input, const ReadOptions& options) {
  using Open = ProblemSource (*)(Input&, Residue, const ReadOptions&);
  const Open as_text = [](Input& in, Residue modulus, const ReadOptions& asked) {
    return text_source(in, modulus, asked);
  };
  if (options.format == BoardFormat::csv) return Open(table_source);
  std::string start;
  for (std::size_t wanted = 1; wanted <= 4 && options.format != BoardFormat::text; ++wanted) {
    const std::vector<std::string_view> lines = lightsout::detail::lines_ahead(input, wanted);
    if (lines.empty()) break;
    if (lightsout::detail::is_table_header(lines.back(), options)) return Open(table_source);
    if (start.empty() && lightsout::detail::is_letter(lines.back()[0])) continue;
    for (const char c : lines.back().substr(0, 256)) {
      if (!lightsout::detail::is_blank(c)) start += c;
    }
    const std::size_t first = start.find_first_not_of("[{");
    if (first == std::string::npos) continue;
    return first > 0 && start.substr(first - 1, 2) == "{\"" ? Open(object_source) : as_text;
  }
  return as_text;
}

}  // namespace

struct BoardReader::State {
  Input input;
  ProblemSource source = {};
};

BoardReader::BoardReader(Input input, Residue modulus, const ReadOptions& options,
                         const Context& context)
    : state_(std::make_shared<State>(State{std::move(input)})) {
  Input& in = state_->input;
  in.limit_memory(context.memory);
  if (modulus < 2) throw InputError("a light has at least 2 states");
  if (!options.lit_symbols.empty())
    throw InputError(
        fmt::format("--on needs lights of two states; mod {}, a cell is a number", modulus));
  const bool is_text = options.format <= BoardFormat::json &&
                       lightsout::detail::image_format(in) == BoardFormat::automatic &&
                       in.peek().substr(0, 16).find('\0') == std::string_view::npos;
  if (!is_text)
    throw InputError(
        fmt::format("{}: boards mod {} are read from text, CSV or JSON", in.name(), modulus));
  state_->source = source_for(in, options)(in, modulus, options);
}

std::optional<Problem> BoardReader::next() { return state_->source(); }

const Input& BoardReader::input() const { return state_->input; }

Problem read_problem(Input input, Residue modulus, const ReadOptions& options,
                     const Context& context) {
  BoardReader reader(std::move(input), modulus, options, context);
  std::optional<Problem> first = reader.next();
  if (!first) throw InputError(reader.input().name() + " holds no board");
  if (const std::optional<Problem> second = reader.next()) {
    throw InputError(fmt::format("{} holds more than one board; the second starts on line {}",
                                 reader.input().name(), second->line));
  }
  return std::move(*first);
}

}  // namespace lightsout::modular

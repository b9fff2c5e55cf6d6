#include <array>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/text_grid.hpp>

namespace lightsout {
namespace {

constexpr auto kFormats =
    std::to_array<detail::Named<BoardFormat>>({{"auto", BoardFormat::automatic},
                                               {"text", BoardFormat::text},
                                               {"csv", BoardFormat::csv},
                                               {"json", BoardFormat::json},
                                               {"pbm", BoardFormat::pbm},
                                               {"png", BoardFormat::png},
                                               {"flip", BoardFormat::flip},
                                               {"buttons", BoardFormat::buttons}});

// What one line shows the format to be; automatic if it could be a title or a comment.
BoardFormat format_of_line(std::string_view line) {
  const auto skip = [&line](std::string_view characters) {
    const std::size_t count = std::min(line.find_first_not_of(characters), line.size());
    line.remove_prefix(count);
    return count > 0;
  };
  if (line.starts_with('{')) return BoardFormat::json;
  if (detail::consume(line, "[")) {
    return skip(".#") && line.starts_with(']') ? BoardFormat::buttons : BoardFormat::json;
  }
  if (detail::board_column(line)) return BoardFormat::csv;
  if (skip("0123456789")) {
    const bool sized = skip("xX") && skip("0123456789");
    skip("crCR");
    return sized && (line.starts_with(':') || line.starts_with('#')) ? BoardFormat::flip
                                                                     : BoardFormat::text;
  }
  return BoardFormat::automatic;
}

BoardFormat detect(Input& input) {
  const std::string_view start = input.peek(3);
  if (start.starts_with("\x89PN")) return BoardFormat::png;
  if (start.size() >= 3 && start[0] == 'P' && start[1] >= '1' && start[1] <= '7' &&
      (start[2] <= ' ' || start[2] == '#')) {
    return BoardFormat::pbm;
  }
  // A title is one line. Waiting for more would hold up a board that is piped in.
  int titles = 0;
  for (const std::string_view line : detail::lines_ahead(input, 1)) {
    if (const BoardFormat format = format_of_line(line); format != BoardFormat::automatic)
      return format;
    if (!detail::is_comment(line) && ++titles > 2) break;
  }
  return BoardFormat::text;
}

}  // namespace

BoardFormat board_format_named(std::string_view name) {
  return detail::find_named(kFormats, name, "input format").value;
}

struct ProblemReader::State {
  Input input;
  detail::ProblemSource source = {};
};

ProblemReader::ProblemReader(Input input, const ReadOptions& options, const Context& context)
    : state_(std::make_unique<State>(State{std::move(input)})) {
  Input& in = state_->input;
  in.limit_memory(context.memory);
  detail::ProblemSource& source = state_->source;
  switch (options.format == BoardFormat::automatic ? detect(in) : options.format) {
    case BoardFormat::csv:
      source = detail::csv_source(in, options.keep_unsolvable);
      break;
    case BoardFormat::json:
      source = detail::json_source(in, options.lit_symbols);
      break;
    case BoardFormat::pbm:
      source = detail::pbm_source(in, context);
      break;
    case BoardFormat::png:
      source = detail::png_source(in, context);
      break;
    case BoardFormat::flip:
      source = detail::flip_source(in);
      break;
    case BoardFormat::buttons:
      source = detail::button_list_source(in);
      break;
    default:
      source = [grid = detail::TextGridReader(in, options.lit_symbols),
                rows = options.least_rows]() mutable { return grid.next(rows); };
  }
}

ProblemReader::ProblemReader(ProblemReader&& other) noexcept = default;
ProblemReader& ProblemReader::operator=(ProblemReader&& other) noexcept = default;
ProblemReader::~ProblemReader() = default;

std::optional<Problem> ProblemReader::next() { return state_->source(); }

const Input& ProblemReader::input() const { return state_->input; }

}  // namespace lightsout

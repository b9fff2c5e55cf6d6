#include <algorithm>
#include <array>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/graph_formats.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/text_grid.hpp>

namespace lightsout {
namespace {

using detail::ProblemSource;

ProblemSource text_source(Input& input, const ReadOptions& options, const Context& /*context*/) {
  return [text = std::make_shared<detail::TextGridReader>(input, options)] { return text->next(); };
}

bool is_button_list(std::string_view line, const ReadOptions& /*options*/) {
  const std::size_t end = line.find_first_not_of(".#", 1);
  return line.starts_with('[') && end > 1 && end < line.size() && line[end] == ']';
}

// As in "5x5c:", or "5x5c#" for a seed, which the reader explains.
bool is_flip_id(std::string_view line, const ReadOptions& /*options*/) {
  const auto skip = [&line](std::string_view characters) {
    const std::size_t count = std::min(line.find_first_not_of(characters), line.size());
    line.remove_prefix(count);
    return count > 0;
  };
  const bool sized = skip("0123456789") && skip("xX") && skip("0123456789");
  skip("crCR");
  return sized && line.size() > 1 && (line[0] == ':' || line[0] == '#') && line[1] != ' ';
}

struct BoardFormatRow {
  std::string_view name;
  BoardFormat value;
  ProblemSource (*open)(Input&, const ReadOptions&, const Context&);
  /// Whether a file's first line, after any title, shows this format.
  bool (*starts)(std::string_view line, const ReadOptions&) = nullptr;
};

constexpr auto kBoardFormats = std::to_array<BoardFormatRow>(
    {{"auto", BoardFormat::automatic, text_source},
     {"text", BoardFormat::text, text_source},
     {"json", BoardFormat::json, text_source},
     {"pbm", BoardFormat::pbm, detail::pbm_source},
     {"png", BoardFormat::png, detail::png_source},
     {"flip", BoardFormat::flip, detail::flip_source, is_flip_id},
     {"buttons", BoardFormat::buttons, detail::button_list_source, is_button_list},
     {"csv", BoardFormat::csv, detail::csv_source, detail::is_table_header}});

BoardFormat detect(Input& input, const ReadOptions& options) {
  if (const BoardFormat image = detail::image_format(input); image != BoardFormat::automatic)
    return image;
  if (const std::size_t zero = input.peek().substr(0, 16).find('\0'); zero > 0 && zero < 16) {
    throw InputError(
        input.name() +
        " is not text, PNG or PBM; save an image as PNG, and an array or a sheet as CSV");
  }
  // Only a title is looked past. Waiting for more would hold up a board that is piped in.
  const detail::TextRowParser parser(options.lit_symbols);
  for (std::size_t wanted = 1; wanted <= 3; ++wanted) {
    const std::vector<std::string_view> lines = detail::lines_ahead(input, wanted);
    if (std::ranges::any_of(lines, detail::is_matrix_market_banner))
      throw InputError(input.name() +
                       " is in Matrix Market's format, which is for --matrix and --graph");
    if (lines.empty()) break;
    for (const BoardFormatRow& format : kBoardFormats) {
      if (format.starts != nullptr && format.starts(lines.back(), options)) return format.value;
    }
    const std::string_view line = lines.back().substr(0, 1 << 16);
    if (!detail::is_prose(line, parser.parse(line), parser) || line.find_first_of("[{") == 0) break;
  }
  return BoardFormat::text;
}

}  // namespace

BoardFormat detail::image_format(Input& input) {
  const std::string_view start =
      input.peek(input.peek().starts_with('P') || input.peek().starts_with('\x89') ? 3 : 1);
  if (start.starts_with("\x89PN")) return BoardFormat::png;
  const bool is_netpbm = start.size() >= 3 && start[0] == 'P' && start[1] >= '1' &&
                         start[1] <= '7' && (start[2] <= ' ' || start[2] == '#');
  return is_netpbm ? BoardFormat::pbm : BoardFormat::automatic;
}

void detail::rethrow_for_matrix(const InputError& error, std::string_view advice) {
  const std::string message = error.what();
  if (message.find("--on") == std::string::npos && message.find("--size") == std::string::npos)
    throw error;
  throw InputError(message + " (but those options are for boards: " + std::string(advice) + ")");
}

BoardFormat board_format_named(std::string_view name) {
  return detail::find_named(kBoardFormats, name, "input format").value;
}

struct ProblemReader::State {
  Input input;
  detail::ProblemSource source = {};
};

ProblemReader::ProblemReader(Input input, const ReadOptions& options, const Context& context)
    : state_(std::make_unique<State>(State{std::move(input)})) {
  Input& in = state_->input;
  in.limit_memory(context.memory);
  const BoardFormat format =
      options.format == BoardFormat::automatic ? detect(in, options) : options.format;
  if (format == BoardFormat::text && detail::starts_as_net(in, options)) {
    state_->source = detail::net_source(in, options, context);
    return;
  }
  const auto known = std::ranges::find(kBoardFormats, format, &BoardFormatRow::value);
  if (known == kBoardFormats.end()) throw InputError("a format is outside its enumeration");
  state_->source = known->open(in, options, context);
}

ProblemReader::ProblemReader(ProblemReader&& other) noexcept = default;
ProblemReader& ProblemReader::operator=(ProblemReader&& other) noexcept = default;
ProblemReader::~ProblemReader() = default;

std::optional<Problem> ProblemReader::next() { return state_->source(); }

const Input& ProblemReader::input() const { return state_->input; }

Problem read_problem(Input input, const ReadOptions& options, const Context& context) {
  ProblemReader reader(std::move(input), options, context);
  const std::string& name = reader.input().name();
  std::optional<Problem> first = reader.next();
  if (!first) throw InputError(name + " holds no picture");
  std::optional<Problem> next = reader.next();
  // A picture may have a blank line under each row.
  const auto is_row = [](const Problem& part) {
    return part.picture.cells.rows() == 1 && !part.puzzle;
  };
  if (next && !options.shape && is_row(*first)) {
    std::vector<Picture> rows = {std::move(first->picture)};
    for (std::size_t line = rows[0].line + 2; next && is_row(*next) && next->picture.line == line;
         next = reader.next(), line += 2) {
      rows.push_back(std::move(next->picture));
      reader.input().require_room(
          4 * rows.size() * (sizeof(Picture) + rows[0].cells.row(0).size_bytes()), "the picture");
    }
    first->picture = detail::stack(std::move(rows), reader.input());
  }
  if (next) {
    throw InputError(name + " holds more than one picture" +
                     (next->picture.line > 0
                          ? "; the second starts on line " + std::to_string(next->picture.line)
                          : ""));
  }
  return std::move(*first);
}

}  // namespace lightsout

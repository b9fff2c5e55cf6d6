#include <utility>

#include <nlohmann/json.hpp>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/answer_reader.hpp>
#include <lightsout/io/detail/records.hpp>

namespace lightsout {
namespace {}  // namespace

Claim StatedAnswer::claim(const Labels& buttons) && {
  if (board.rows() > 0) (solvable ? rest.solution : rest.witness) = std::move(board);
  if (presses) rest.presses = presses;
  if (sequence) rest.sequence = buttons.find_all(*sequence);
  if (hint) rest.hint = buttons.find(*hint);
  return std::move(rest);
}

struct AnswerReader::State {
  using Json = detail::Json;

  Input input;
  detail::GridOptions options;
  detail::LineQueue lines{input};
  detail::GridBuilder builder{input, options};
  detail::RecordReader records{input, options};
  std::optional<detail::BracketReader> brackets;
  bool title_allowed = true;
  Json object;

  State(Input opened, Residue modulus) : input(std::move(opened)), options{{.modulus = modulus}} {}

  // Objects stand one to a line, or in an array. Returns false at the end.
  bool read_object() {
    constexpr std::string_view kForm = "an answer is a JSON object, as solve writes it";
    while (true) {
      if (const auto item = brackets ? brackets->next() : std::nullopt) {
        if (!std::holds_alternative<detail::ObjectText>(*item)) input.fail(kForm);
        object = records.parse(std::get<detail::ObjectText>(*item));
        return true;
      }
      brackets.reset();
      const detail::Line* line = lines.peek();
      if (line == nullptr) return false;
      const std::string_view text = detail::trim(line->text);
      const bool is_remark = text.empty() || detail::is_comment(text);
      const bool is_title =
          !is_remark && std::exchange(title_allowed, false) && detail::is_letter(text[0]);
      if (is_remark || is_title) {
        lines.pop();
      } else if (text[0] == '[' || text[0] == '{') {
        brackets.emplace(lines, builder, text.data() - line->text.data());
      } else {
        input.fail(kForm);
      }
    }
  }

  bool has(const char* key) const { return object.contains(key) && !object[key].is_null(); }

  std::optional<bool> flag(const char* key) const {
    if (has(key) && !object[key].is_boolean())
      records.fail(fmt::format("\"{}\" is neither true nor false", key));
    return has(key) ? std::optional(object[key].get<bool>()) : std::nullopt;
  }

  // The parser's own conversion would cut a fraction, and wrap a negative number round.
  std::optional<std::uint64_t> count(const char* key) const {
    if (has(key) && !object[key].is_number_unsigned())
      records.fail(fmt::format("\"{}\" is not a whole number from 0", key));
    return has(key) ? std::optional(object[key].get<std::uint64_t>()) : std::nullopt;
  }

  // One label, or a list of them, with a space after each of those.
  static std::string labels(const Json& value) {
    if (!value.is_array()) return value.is_string() ? value.get<std::string>() : value.dump();
    std::string text;
    for (const Json& label : value) text += labels(label) + " ";
    return text;
  }

  Board picture(const Json& value, const char* key) {
    if (!value.is_array() && !value.is_string())
      records.fail(fmt::format("the answer has no \"{}\"", key));
    const std::string text = detail::field_text(value);
    return records.grid_in({key, detail::FieldKind::presses, text}).picture().cells;
  }

  auto board(const char* key) {
    return has(key) ? std::optional(picture(object[key], key)) : std::nullopt;
  }

  Claim rest(bool solvable) {
    Claim claim{.lights_left = count("lights_left"),
                .wrong = board("wrong"),
                .lower_bound = count(solvable ? "lower_bound" : "lights_left_bound"),
                .proven = flag("proven"),
                .first_pass = board("first_pass"),
                .leftover = board("leftover"),
                .second_pass = board("second_pass"),
                .as_played = count("as_played"),
                .cancelled = count("cancelled"),
                .start = board("start"),
                .target = board("target")};
    if (!solvable) claim.solution = board("solution");
    if (!solvable) claim.presses = count("presses");
    if (solvable) claim.top_row = board("top_row");
    if (!has("solutions")) return claim;
    for (const Json& presses : object["solutions"])
      claim.solutions.push_back(picture(presses, "solutions"));
    return claim;
  }
};

AnswerReader::AnswerReader(Input input, Residue modulus)
    : state_(std::make_shared<State>(std::move(input), modulus)) {}

std::optional<StatedAnswer> AnswerReader::next(const std::shared_ptr<const Game>& game) {
  State& state = *state_;
  state.records.read_for(game);
  if (!state.read_object()) return std::nullopt;
  const std::optional<bool> solvable = state.flag("solvable");
  if (!solvable) state.records.fail(R"(an answer needs "solvable" to be true or false)");
  const bool numbers_graph = state.has("graph") && state.object["graph"].is_number();
  StatedAnswer answer{*solvable, {}, state.count(numbers_graph ? "graph" : "board")};
  answer.rest = state.rest(*solvable);
  const char* key = *solvable ? "solution" : "witness";
  if (state.has(key) || (*solvable && !answer.rest.top_row))
    answer.board = state.picture(state.object[key], key);
  if (*solvable) answer.presses = state.count("presses");
  if (state.has("sequence")) answer.sequence = State::labels(state.object["sequence"]);
  if (state.has("hint")) answer.hint = State::labels(state.object["hint"]);
  return answer;
}

}  // namespace lightsout

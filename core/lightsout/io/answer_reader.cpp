#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/io/answer_reader.hpp>
#include <lightsout/io/detail/json.hpp>
#include <lightsout/io/detail/object_reader.hpp>
#include <lightsout/io/detail/records.hpp>

namespace lightsout {
namespace {

bool is_stated(const detail::Json& object, const char* key) {
  return object.contains(key) && !object[key].is_null();
}

// The parser's own conversion would cut a fraction, and wrap a negative number round.
std::optional<std::uint64_t> count_in(const detail::Json& object, const char* key,
                                      const std::string& place) {
  if (!is_stated(object, key)) return std::nullopt;
  const auto value = object.find(key);
  if (!value->is_number_unsigned())
    throw InputError(fmt::format("{}: \"{}\" is not a whole number from 0", place, key));
  return value->get<std::uint64_t>();
}

std::string label_text(const detail::Json& label) {
  return label.is_string() ? label.get<std::string>() : label.dump();
}

}  // namespace

Claim StatedAnswer::claim(const Labels& buttons) && {
  if (board.rows() > 0) (solvable ? rest.solution : rest.witness) = std::move(board);
  if (presses) rest.presses = presses;
  if (sequence) rest.sequence = buttons.find_all(*sequence);
  if (hint) rest.hint = buttons.find(*hint);
  return std::move(rest);
}

struct AnswerReader::State {
  Input input;
  detail::ObjectReader objects{input};
  detail::RecordReader records{input, {.role = PictureRole::presses}};

  explicit State(Input opened) : input(std::move(opened)) {}

  Board picture(const detail::Json& value, const char* key, std::size_t line) {
    if (!value.is_array() && !value.is_string())
      records.fail(line, fmt::format("the answer has no \"{}\"", key));
    const std::string text = detail::field_text(value);
    const detail::Field field{key, detail::FieldKind::presses, text};
    detail::Problems boards;
    records.add({&field, 1}, line, boards);
    if (boards.size() > 1) records.fail(line, fmt::format("\"{}\" holds several pictures", key));
    return std::move(boards[0].picture.cells);
  }

  std::optional<Board> board_in(const detail::Json& object, const char* key, std::size_t line) {
    if (!is_stated(object, key)) return std::nullopt;
    return picture(object[key], key, line);
  }

  Claim rest_of(const detail::Json& object, bool solvable, std::size_t line) {
    const std::string place = records.place(line);
    Claim rest{
        .lights_left = count_in(object, "lights_left", place),
        .wrong = board_in(object, "wrong", line),
        .lower_bound = count_in(object, solvable ? "lower_bound" : "lights_left_bound", place),
        .first_pass = board_in(object, "first_pass", line),
        .leftover = board_in(object, "leftover", line),
        .second_pass = board_in(object, "second_pass", line),
        .as_played = count_in(object, "as_played", place),
        .cancelled = count_in(object, "cancelled", place),
        .start = board_in(object, "start", line),
        .target = board_in(object, "target", line)};
    if (is_stated(object, "proven")) rest.proven = object["proven"].get<bool>();
    if (!solvable) rest.solution = board_in(object, "solution", line);
    if (!solvable) rest.presses = count_in(object, "presses", place);
    if (solvable) rest.top_row = board_in(object, "top_row", line);
    if (!is_stated(object, "solutions")) return rest;
    for (const detail::Json& presses : object["solutions"])
      rest.solutions.push_back(picture(presses, "solutions", line));
    return rest;
  }
};

AnswerReader::AnswerReader(Input input) : state_(std::make_shared<State>(std::move(input))) {}

std::optional<StatedAnswer> AnswerReader::next() {
  const std::optional<detail::ObjectText> text =
      state_->objects.next("an answer is a JSON object, as solve --format json writes");
  if (!text) return std::nullopt;
  const std::string place = state_->records.place(text->line);
  const detail::Json object = detail::parse_object(*text, place);
  try {
    StatedAnswer answer{object.at("solvable").get<bool>(), {}};
    answer.rest = state_->rest_of(object, answer.solvable, text->line);
    const char* key = answer.solvable ? "solution" : "witness";
    if (is_stated(object, key) ||
        !(answer.solvable ? answer.rest.top_row.has_value() : object.value("blocked", false)))
      answer.board = state_->picture(object.value(key, detail::Json()), key, text->line);
    answer.number = count_in(object, "board", place);
    if (answer.solvable) answer.presses = count_in(object, "presses", place);
    if (is_stated(object, "sequence")) {
      std::string& labels = answer.sequence.emplace();
      for (const detail::Json& label : object["sequence"]) labels += label_text(label) + " ";
    }
    if (is_stated(object, "hint")) answer.hint = label_text(object["hint"]);
    return answer;
  } catch (const detail::Json::exception&) {
    throw InputError(
        place +
        R"(: an answer needs "solvable", and any "blocked" or "proven", to be true or false)");
  }
}

}  // namespace lightsout

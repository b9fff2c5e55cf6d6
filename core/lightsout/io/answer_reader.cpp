#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/io/answer_reader.hpp>
#include <lightsout/io/detail/json.hpp>
#include <lightsout/io/detail/object_reader.hpp>
#include <lightsout/io/detail/records.hpp>

namespace lightsout {
namespace {

// The parser's own conversion would cut a fraction, and wrap a negative number round.
std::optional<std::uint64_t> count_in(const detail::Json& object, const char* key,
                                      const std::string& place) {
  const auto value = object.find(key);
  if (value == object.end()) return std::nullopt;
  if (!value->is_number_unsigned())
    throw InputError(fmt::format("{}: \"{}\" is not a whole number from 0", place, key));
  return value->get<std::uint64_t>();
}

}  // namespace

struct AnswerReader::State {
  Input input;
  detail::ObjectReader objects{input};
  detail::RecordReader records{input, {.role = PictureRole::presses}};

  explicit State(Input opened) : input(std::move(opened)) {}

  Board board_in(const detail::Json& object, const char* key, std::size_t line) {
    const auto value = object.find(key);
    if (value == object.end() || !(value->is_array() || value->is_string()))
      records.fail(line, fmt::format("the answer has no \"{}\"", key));
    const std::string text = detail::field_text(*value);
    const detail::Field field{key, detail::FieldKind::presses, text};
    detail::Problems boards;
    records.add({&field, 1}, line, boards);
    if (boards.size() > 1) records.fail(line, fmt::format("\"{}\" holds several pictures", key));
    return std::move(boards[0].picture.cells);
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
    if (answer.solvable || !object.value("blocked", false))
      answer.board = state_->board_in(object, answer.solvable ? "solution" : "witness", text->line);
    answer.number = count_in(object, "board", place);
    if (answer.solvable) answer.presses = count_in(object, "presses", place);
    if (object.contains("sequence")) {
      std::string& labels = answer.sequence.emplace();
      for (const detail::Json& label : object["sequence"])
        labels += (label.is_string() ? label.get<std::string>() : label.dump()) + " ";
    }
    return answer;
  } catch (const detail::Json::exception&) {
    throw InputError(place +
                     R"(: an answer needs "solvable", and any "blocked", to be true or false)");
  }
}

}  // namespace lightsout

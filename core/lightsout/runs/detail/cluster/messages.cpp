#include <utility>

#include <fmt/core.h>

#include <lightsout/runs/detail/cluster/ranks.hpp>
#include <lightsout/runs/detail/store/json_forms.hpp>

namespace lightsout::runs {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Greeting, program_version, identity)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkOrder, kind, first, items, alone, divided, number)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Delivery, number, rows, failure)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PieceRequest, report, returned, wanted, findings_read, divided,
                                   kept)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PieceGrant, state, pieces, new_findings, begun)

void to_json(nlohmann::json& /*json*/, const WorkRequest& /*request*/) {}
void from_json(const nlohmann::json& /*json*/, WorkRequest& /*request*/) {}

namespace {

template <std::size_t Kind = 0>
RankMessage message_from(std::size_t kind, const nlohmann::json& body) {
  if constexpr (Kind + 1 < std::variant_size_v<RankMessage>) {
    if (kind != Kind) return message_from<Kind + 1>(kind, body);
  }
  return body.get<std::variant_alternative_t<Kind, RankMessage>>();
}

std::vector<std::string*> long_strings_of(RankMessage& message) {
  std::vector<std::string*> strings;
  if (auto* delivery = std::get_if<Delivery>(&message)) {
    strings.push_back(&delivery->rows.text);
  } else if (auto* request = std::get_if<PieceRequest>(&message)) {
    for (Finding& finding : request->report.findings) strings.push_back(&finding.numbers);
  } else if (auto* grant = std::get_if<PieceGrant>(&message)) {
    for (std::string& numbers : grant->new_findings) strings.push_back(&numbers);
  }
  return strings;
}

}  // namespace

// The long strings come first and as they are, since a parser would look at each of their bytes.
// Then come the rest in MessagePack, and where that starts.
std::string encode_message(RankMessage message) {
  std::string text;
  std::vector<std::size_t> lengths;
  for (std::string* string : long_strings_of(message)) {
    lengths.push_back(string->size());
    text += std::exchange(*string, {});
  }
  const std::string start = fmt::format(" {}", text.size());
  const auto body = std::visit([](const auto& rest) { return nlohmann::json(rest); }, message);
  nlohmann::json::to_msgpack(nlohmann::json::array({message.index(), body, lengths}), text);
  return text += start;
}

RankMessage decode_message(std::string_view text) {
  const std::size_t space = text.rfind(' ');
  const std::size_t start = std::stoull(std::string(text.substr(space)));
  const auto rest = nlohmann::json::from_msgpack(text.substr(start, space - start));
  RankMessage message = message_from(rest.at(0), rest.at(1));
  for (std::size_t i = 0; std::string * string : long_strings_of(message)) {
    *string = text.substr(0, rest.at(2).at(i++));
    text.remove_prefix(string->size());
  }
  return message;
}

}  // namespace lightsout::runs

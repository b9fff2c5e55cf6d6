#include "experiments/cluster/messages.hpp"

#include "experiments/store/json_forms.hpp"

namespace lightsout::cli {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Failure, code, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Greeting, program_version, identity)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkOrder, kind, first, items, alone, divided, number)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Delivery, number, rows, failure)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PieceRequest, report, returned, wanted, findings_read, divided)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PieceGrant, state, pieces, new_findings)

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

}  // namespace

// MessagePack copies long strings whole, where JSON would look at every byte.
std::string encode_message(const RankMessage& message) {
  std::string text(1, static_cast<char>(message.index()));
  nlohmann::json::to_msgpack(
      std::visit([](const auto& body) { return nlohmann::json(body); }, message), text);
  return text;
}

RankMessage decode_message(std::string_view text) {
  return message_from(text.at(0), nlohmann::json::from_msgpack(text.substr(1)));
}

}  // namespace lightsout::cli

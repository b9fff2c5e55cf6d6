#include <array>
#include <charconv>

#include <lightsout/runs/detail/store/json_forms.hpp>
#include <lightsout/runs/detail/store/records.hpp>

namespace lightsout::runs {
namespace {

using nlohmann::json;

// In the order of JournalRecord's alternatives.
constexpr std::array<std::string_view, 5> kKinds = {"experiment", "block", "mark", "pieces", "end"};

void require(bool holds) {
  if (!holds) throw InputError("a stored value is out of range");
}

// Sums of two of them cannot overflow.
std::uint64_t index_from(const json& number) {
  require(number.is_number_unsigned() && number.get<std::uint64_t>() <= std::uint64_t{1} << 62);
  return number;
}

void validate(const Block& block) {
  require(block.items <= std::uint64_t{1} << 62 &&
          (block.rows.text.empty() || block.rows.text.back() == '\n'));
}

void validate(const Mark& mark) { require(mark.last_line.size() <= mark.bytes); }

void validate(const PieceReport& report) {
  for (const Span& span : report.done) require(span.end <= report.count);
  for (const Finding& finding : report.findings)
    require(finding.piece < report.count && !finding.numbers.empty());
}

template <class Other>
void validate(const Other& /*record*/) {}

template <std::size_t Kind = 0>
std::optional<JournalRecord> record_from(const json& line) {
  if constexpr (Kind == kKinds.size()) {
    return std::nullopt;
  } else {
    const auto found = line.find(kKinds[Kind]);
    if (found == line.end()) return record_from<Kind + 1>(line);
    auto record = found->template get<std::variant_alternative_t<Kind, JournalRecord>>();
    validate(record);
    return record;
  }
}

bool is_utf8(const json& string) {
  const auto& text = string.get_ref<const std::string&>();
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return true;
  return json::parse(string.dump(-1, ' ', false, json::error_handler_t::ignore)) == string;
}

// A run's command is only for people to read, so it stays a string.
void spell_out_bytes(json& value) {
  if (value.is_structured()) {
    for (const auto& member : value.items()) {
      if (member.key() != "command") spell_out_bytes(member.value());
    }
  } else if (value.is_string() && !is_utf8(value)) {
    const auto& text = value.get_ref<const std::string&>();
    value = {{"bytes", std::vector<unsigned char>(text.begin(), text.end())}};
  }
}

}  // namespace

void to_json(json& json, const Span& span) { json = {span.first, span.end}; }

void from_json(const json& json, Span& span) {
  span = {index_from(json.at(0)), index_from(json.at(1))};
  require(span.first <= span.end);
}

void to_json(json& json, const Position& position) { json = {position.stage, position.item}; }

void from_json(const json& json, Position& position) {
  position = {index_from(json.at(0)), index_from(json.at(1))};
}

// One string of decimals takes far less memory to parse than an array would.
void to_json(json& json, const Finding& finding) {
  std::string text;
  for (const std::uint64_t number : unpack_numbers(finding.numbers)) {
    std::array<char, 20> digits;
    if (!text.empty()) text += ' ';
    text.append(digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  }
  json = {finding.piece, std::move(text)};
}

void from_json(const json& json, Finding& finding) {
  const auto& text = json.at(1).get_ref<const std::string&>();
  std::vector<std::uint64_t> numbers;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto [end, error] =
        std::from_chars(&text[at], text.data() + text.size(), numbers.emplace_back());
    require(error == std::errc());
    at = end - text.data();
  }
  finding = {index_from(json.at(0)), pack_numbers(numbers)};
}

void to_json(json& json, const Setting& setting) {
  json = setting.value;
  if (!setting.checksum.empty()) json = {{"file", setting.value}, {"checksum", setting.checksum}};
}

void from_json(const json& json, Setting& setting) {
  (json.is_string() ? json : json.at("file")).get_to(setting.value);
  if (!json.is_string()) json.at("checksum").get_to(setting.checksum);
}

void to_json(json& json, const MethodSet& methods) { json = methods.names(); }

void from_json(const json& json, MethodSet& methods) {
  for (const auto& name : json) methods.add(method_named(name.get<std::string>()));
}

bool read_stored_value(int depth, json::parse_event_t event, json& value) {
  require(depth < 16 && (!value.is_number() || value.is_number_unsigned()));
  if (event == json::parse_event_t::object_end && value.size() == 1 && value.contains("bytes")) {
    const auto bytes = value["bytes"].get<std::vector<unsigned char>>();
    value = std::string(bytes.begin(), bytes.end());
  }
  return true;
}

std::string to_text(json json, int indent) {
  spell_out_bytes(json);
  return json.dump(indent, ' ', false, json::error_handler_t::replace);
}

std::string encode(const JournalRecord& record) {
  json line;
  std::visit([&](const auto& value) { line[kKinds[record.index()]] = value; }, record);
  return to_text(std::move(line));
}

std::optional<JournalRecord> decode_record(std::string_view text) {
  try {
    return record_from(json::parse(text, read_stored_value));
  } catch (const json::exception&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

namespace {

constexpr unsigned kMore = 0x80;

}  // namespace

std::string pack_numbers(std::span<const std::uint64_t> numbers) {
  std::string packed;
  packed.reserve(2 * numbers.size());
  for (std::uint64_t number : numbers) {
    for (; number >= kMore; number >>= 7) packed += static_cast<char>(number | kMore);
    packed += static_cast<char>(number);
  }
  return packed;
}

std::vector<std::uint64_t> unpack_numbers(std::string_view packed) {
  const auto is_last = [](unsigned char byte) { return byte < kMore; };
  std::vector<std::uint64_t> numbers(std::ranges::count_if(packed, is_last));
  std::size_t at = 0;
  unsigned shift = 0;
  for (const unsigned char byte : packed) {
    numbers[at] |= std::uint64_t{byte % kMore} << shift;
    shift = is_last(byte) ? 0 : shift + 7;
    at += is_last(byte) ? 1 : 0;
  }
  return numbers;
}

}  // namespace lightsout::runs

void lightsout::to_json(nlohmann::json& json, Status code) { json = static_cast<int>(code); }

void lightsout::from_json(const nlohmann::json& json, Status& code) {
  runs::require(runs::index_from(json) <= static_cast<std::uint64_t>(Status::stopped));
  code = static_cast<Status>(json.get<int>());
}

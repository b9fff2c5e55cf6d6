// Levels in JSON objects, which may stand inside wrappers such as {"levels": [...]}.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/json.hpp>
#include <lightsout/io/detail/records.hpp>

namespace lightsout::detail {
namespace {

std::size_t count_keys(const Json& value) {
  std::size_t count = value.is_object() ? value.size() : 0;
  if (!value.is_structured()) return count;
  for (const Json& inner : value) count += count_keys(inner);
  return count;
}

bool holds_objects(const Json& value) {
  return value.is_object() || (value.is_array() && std::ranges::any_of(value, holds_objects));
}

class Levels {
 public:
  Levels(RecordReader& records, std::size_t line, Problems& boards)
      : records_(records), line_(line), boards_(boards) {}

  // Returns whether the value has a board. A wrapper's size and target hold for its levels.
  bool add(const Json& value, const std::vector<Field>& inherited) {
    if (value.is_object()) return add_object(value, inherited);
    std::size_t found = 0;
    for (const Json& inner : value) found += holds_objects(inner) && add(inner, inherited) ? 1 : 0;
    if (found > 0 && found < value.size()) fail();
    return found > 0;
  }

  [[noreturn]] void fail() const {
    if (const std::string& key = records_.options().key; !key.empty())
      records_.fail(line_, "an object has no board under " + detail::quoted(key));
    records_.fail(line_,
                  "an object has no board under start, board or grid; name its key, as in "
                  "--key " +
                      (candidate_.empty() ? "NAME" : detail::quoted(candidate_)));
  }

 private:
  bool add_object(const Json& object, const std::vector<Field>& inherited) {
    std::vector<std::string> texts;
    std::vector<Field> fields;
    texts.reserve(object.size());
    fields.reserve(object.size() + inherited.size());
    std::vector<const Json*> wrapped;
    for (auto entry = object.begin(); entry != object.end(); ++entry) {
      const std::string& name = entry.key();
      const Json& value = entry.value();
      FieldKind kind = kind_of_field(name, records_.options());
      const bool is_size =
          kind == FieldKind::rows || kind == FieldKind::cols || kind == FieldKind::size;
      // We number boards under "board", and a level may count its presses under "target".
      if (kind == FieldKind::target && (value == 1 || value == true))
        records_.fail(line_, detail::quoted(name) + R"( is not a board; write "on" for all lit)");
      if (value.is_null() || (value.is_primitive() && !value.is_string() && !is_size)) continue;
      if (holds_objects(value)) {
        if (kind == FieldKind::target)
          records_.fail(line_, detail::quoted(name) + " is not a board");
        wrapped.push_back(&value);
        continue;
      }
      if (kind == FieldKind::other && value.is_array()) {
        if (name == "levels" || name == "boards" || name == "puzzles") kind = FieldKind::start;
        candidate_ = name;
      }
      fields.push_back({name, kind, texts.emplace_back(field_text(value))});
    }
    fields.insert(fields.end(), inherited.begin(), inherited.end());
    const bool has_own = records_.add(fields, line_, boards_);
    std::erase_if(fields, [](const Field& field) {
      return field.kind < FieldKind::target || field.kind == FieldKind::ours;
    });
    const std::size_t before = boards_.size();
    for (const Json* value : wrapped) {
      if (!has_own || value->is_array()) add(*value, fields);
    }
    if (has_own && boards_.size() > before)
      records_.fail(line_, "an object has both a board and a list of levels");
    return has_own || boards_.size() > before;
  }

  RecordReader& records_;
  std::size_t line_;
  Problems& boards_;
  // The last key that was not known, and might hold a board.
  std::string candidate_;
};

}  // namespace

Json parse_object(const ObjectText& object, const std::string& place) {
  try {
    Json value = Json::parse(object.text);
    if (count_keys(value) != object.keys) throw InputError(place + ": an object has a key twice");
    return value;
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    const std::string cause =
        detail::quoted(what.substr(std::min(what.find(": ") + 2, what.size())));
    throw InputError(fmt::format("{}: bad JSON: {}", place, cause.substr(1, cause.size() - 2)));
  }
}

std::string field_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  const auto is_row = [](const Json& row) {
    return row.is_string() &&
           row.get_ref<const std::string&>().find_first_not_of("01") == std::string::npos;
  };
  if (!value.is_array() || value.empty() || !std::ranges::all_of(value, is_row))
    return value.dump();
  std::string text;
  for (const Json& row : value) text.append(row.get_ref<const std::string&>()) += '/';
  text.pop_back();
  return text;
}

void add_object(const ObjectText& object, RecordReader& records, Problems& boards) {
  Levels levels(records, object.line, boards);
  if (!levels.add(parse_object(object, records.place(object.line)), {})) levels.fail();
}

}  // namespace lightsout::detail

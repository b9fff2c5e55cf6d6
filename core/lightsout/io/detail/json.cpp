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

// Whether a value under an unknown key has rows, as a board has.
bool has_rows(const Json& value) {
  const auto is_cells = [](const Json& text) {
    return text.is_string() && text.get_ref<const std::string&>().size() > 1 &&
           text.get_ref<const std::string&>().find_first_not_of("01.#*xX_/\n") == std::string::npos;
  };
  if (value.is_string())
    return is_cells(value) && value.get<std::string>().find('/') != std::string::npos;
  return value.is_array() && !value.empty() && (value[0].is_array() || is_cells(value[0]));
}

// Digits in one string have no more rows than a flat list has, and so are written as one.
std::string picture_text(const Json& value) {
  std::string text = field_text(value);
  if (!value.is_string() || text.size() < 4 || text.find_first_not_of("01") != std::string::npos)
    return text;
  std::string list = "[";
  for (const char cell : text) list += {cell, ','};
  list.back() = ']';
  return list;
}

class Levels {
 public:
  Levels(RecordReader& records, std::size_t line, Problems& boards)
      : records_(records), line_(line), boards_(boards) {}

  void add_all(const Json& value, const std::vector<Field>& inherited) {
    if (!add(value, inherited) || has_unread_board_) fail();
  }

 private:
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

  // Each item is a level, where a list under "board" would be the rows of one.
  void add_pack(std::string_view name, const Json& pack, std::vector<Field> fields) {
    fields.emplace_back();
    for (const Json& level : pack) {
      const std::string text = picture_text(level);
      fields.back() = {name, FieldKind::start, text};
      records_.add(fields, line_, boards_);
    }
  }

  // The key may name a list of levels, and not the boards in them.
  void add_chosen_levels(const Json& value, const std::vector<Field>& inherited) {
    ReadOptions options = records_.options();
    options.key.clear();
    RecordReader records(records_.input(), options);
    Levels(records, line_, boards_).add_all(value, inherited);
  }

  bool add_object(const Json& object, const std::vector<Field>& inherited) {
    const ReadOptions& options = records_.options();
    std::vector<std::string> texts;
    std::vector<Field> fields;
    texts.reserve(object.size());
    fields.reserve(object.size() + inherited.size());
    std::vector<Json::const_iterator> wrapped;
    bool wraps_start = false;
    bool has_unknown_rows = false;
    for (auto entry = object.begin(); entry != object.end(); ++entry) {
      const std::string& name = entry.key();
      const Json& value = entry.value();
      const FieldKind kind = kind_of_field(name, options);
      const bool is_size =
          kind == FieldKind::rows || kind == FieldKind::cols || kind == FieldKind::size;
      // We number boards under "board", and a level may count its presses under "target".
      if (kind == FieldKind::target &&
          (value == 1 || (value.is_boolean() && value.get<bool>()) || holds_objects(value)))
        records_.fail(line_, detail::quoted(name) + R"( is not a board; write "on" for all lit)");
      if (options.keep_names && kind == FieldKind::other && is_name_field(name) &&
          (value.is_string() || value.is_number())) {
        fields.push_back({name, kind, texts.emplace_back(field_text(value))});
        continue;
      }
      if (value.is_null() || (value.is_primitive() && !value.is_string() && !is_size)) continue;
      const bool is_pack = options.key.empty() && value.is_array() &&
                           (name == "levels" || name == "boards" || name == "puzzles");
      if (is_pack || holds_objects(value)) {
        wrapped.push_back(entry);
        wraps_start |= kind == FieldKind::start && options.role == PictureRole::start;
        continue;
      }
      if (!holds_picture(kind) && kind != FieldKind::target && kind != FieldKind::size) {
        if (!has_unread_board_ && !has_unknown_rows && (value.is_array() || has_rows(value)))
          candidate_ = name;
        has_unknown_rows |= has_rows(value);
      }
      fields.push_back(
          {name, kind, texts.emplace_back(is_size ? field_text(value) : picture_text(value))});
    }
    fields.insert(fields.end(), inherited.begin(), inherited.end());
    const bool has_own =
        !(wraps_start && options.key.empty()) && records_.add(fields, line_, boards_);
    has_unread_board_ |= !has_own && has_unknown_rows && options.key.empty();
    std::erase_if(fields, [](const Field& field) {
      return field.kind < FieldKind::target || field.kind == FieldKind::ours;
    });
    const std::size_t before = boards_.size();
    for (const Json::const_iterator& entry : wrapped) {
      if (!holds_objects(*entry)) {
        add_pack(entry.key(), *entry, fields);
      } else if (kind_of_field(entry.key(), options) == FieldKind::chosen) {
        add_chosen_levels(*entry, fields);
      } else if (!has_own || entry->is_array()) {
        add(*entry, fields);
      }
    }
    if (has_own && boards_.size() > before)
      records_.fail(line_, "an object has both a board and a list of levels");
    return has_own || boards_.size() > before;
  }

  RecordReader& records_;
  std::size_t line_;
  Problems& boards_;
  // The last key that was not known, and might hold a board; and whether it surely does.
  std::string candidate_;
  bool has_unread_board_ = false;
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
  Levels(records, object.line, boards)
      .add_all(parse_object(object, records.place(object.line)), {});
}

}  // namespace lightsout::detail

// Looking up what a user named, and quoting what a user wrote.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <lightsout/base/error.hpp>
#include <lightsout/base/wording.hpp>

namespace lightsout::detail {

inline std::string quoted(std::string_view text) { return in_quotes(text); }

template <class Value>
struct Named {
  std::string_view name;
  Value value;
};

/// The entry of `table` with this `.name`. Throws an InputError that lists the known ones.
template <class Table>
const auto& find_named(const Table& table, std::string_view name, std::string_view kind) {
  for (const auto& entry : table) {
    if (entry.name == name) return entry;
  }
  std::string known;
  for (const auto& entry : table) known.append(known.empty() ? "" : ", ").append(entry.name);
  throw InputError("unknown " + std::string(kind) + " " + quoted(name) + "; choose from " + known);
}

template <class Table>
std::vector<std::string_view> names_in(const Table& table) {
  std::vector<std::string_view> names;
  names.reserve(table.size());
  for (const auto& entry : table) names.push_back(entry.name);
  return names;
}

template <class Table, class Value>
std::string_view name_in(const Table& table, Value value) {
  for (const auto& entry : table) {
    if (entry.value == value) return entry.name;
  }
  throw InputError("a value is outside its enumeration");
}

}  // namespace lightsout::detail

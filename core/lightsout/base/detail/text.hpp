// Small helpers for ASCII text, which no locale affects.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <lightsout/base/error.hpp>
#include <lightsout/base/wording.hpp>

namespace lightsout::detail {

inline constexpr auto npos = std::string_view::npos;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

inline std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Takes `prefix` off the front of `text`, if it is there.
constexpr bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// The length of the UTF-8 character that starts a text that is not empty; 0 if it is broken.
constexpr std::size_t character_bytes(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t bytes = lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  for (std::size_t i = 1; i < bytes; ++i) {
    if (i == text.size() || (text[i] & 0xc0) != 0x80) return 0;
  }
  return bytes;
}

/// The parts between any of the `separators`, empty ones included.
inline std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find_first_of(separators)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

// Looking up what a user named, and quoting what a user wrote.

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

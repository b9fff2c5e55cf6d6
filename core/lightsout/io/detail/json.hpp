#pragma once

#include <nlohmann/json.hpp>

#include <lightsout/io/detail/brackets.hpp>

namespace lightsout::detail {

using Json = nlohmann::ordered_json;

/// Throws an InputError that starts with `place`, also where a key stands twice.
Json parse_object(const ObjectText& object, const std::string& place);

/// A value as a field of a level: a string as it is, rows joined by '/', and other lists as JSON.
std::string field_text(const Json& value);

}  // namespace lightsout::detail

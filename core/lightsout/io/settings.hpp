#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>

#include <lightsout/base/error.hpp>

namespace lightsout {

/// A request in text: values by the names of the command's options, with the sizes under "sizes".
/// A command line has this form, and so has the description of a sweep in its stored files. It is
/// turned into a typed request once, as by `GameSpec::from`.
struct Settings {
  std::map<std::string, std::string, std::less<>> values;

  bool has(std::string_view name) const { return values.contains(name); }

  std::optional<std::string> get(std::string_view name) const {
    const auto found = values.find(name);
    return found == values.end() ? std::nullopt : std::optional(found->second);
  }

  /// What `parser` makes of the value. An InputError gets the option's name in front.
  template <class Parser>
  auto parse(std::string_view name, Parser parser) const {
    using Result = std::optional<decltype(parser(std::string()))>;
    const std::optional<std::string> text = get(name);
    return text ? Result(about(name, [&] { return parser(*text); })) : Result();
  }

  std::optional<std::uint64_t> integer(std::string_view name, std::uint64_t least = 0,
                                       std::uint64_t most = UINT64_MAX) const;

  /// Throws InputError if `name` was given together with one of `others`.
  void forbid_with(std::string_view name, std::initializer_list<std::string_view> others) const;

  /// Runs `work`, and puts an option's name in front of its InputError.
  template <class Work>
  static auto about(std::string_view name, Work work) -> decltype(work()) {
    try {
      return work();
    } catch (const InputError& error) {
      throw InputError("--" + std::string(name) + ": " + error.what());
    }
  }
};

}  // namespace lightsout

// A subcommand's description, and the arguments that a user gave it.
#pragma once

#include <array>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/cli/exit_code.hpp"

namespace lightsout::cli {

struct Option {
  std::string_view name;   ///< without dashes; "output,o" also gives it the short form -o
  std::string_view value;  ///< as in "FILE"; empty for a flag
  std::string_view help;
};

struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

/// The options whose value may name a file to read.
inline constexpr auto kInputOptions =
    std::to_array<std::string_view>({"graph", "matrix", "mask", "stencil", "start", "target",
                                     "solution", "sequence", "witness", "answers"});

class Arguments;

struct Command {
  std::string_view name;
  std::string_view operands;
  std::string_view summary;
  std::string_view description;
  std::vector<OptionGroup> groups;
  std::vector<std::string_view> examples;
  ExitCode (*run)(const Arguments&);
  /// Whether MPI ranks share its work. Otherwise only rank 0 runs it.
  bool uses_ranks = false;
};

std::string help_text(const Command& command);

class Arguments {
 public:
  /// Throws InputError on an unknown, repeated or incomplete option.
  Arguments(const Command& command, const std::vector<std::string>& words);

  const std::string& command() const { return command_; }
  /// As a shell would take it.
  const std::string& command_line() const { return command_line_; }
  const std::map<std::string, std::string, std::less<>>& options() const { return values_; }

  const std::vector<std::string>& operands() const { return operands_; }
  /// The operand, if there is one. Throws InputError if there are more.
  std::optional<std::string> operand() const;

  bool has(std::string_view option) const { return values_.contains(option); }
  std::optional<std::string> get(std::string_view option) const;

  /// What `parser` makes of the option's value. An InputError gets the option's name in front.
  template <class Parser>
  auto parse(std::string_view option, Parser parser) const {
    using Result = std::optional<decltype(parser(std::string()))>;
    const std::optional<std::string> text = get(option);
    try {
      return text ? Result(parser(*text)) : Result();
    } catch (const InputError& error) {
      throw InputError("--" + std::string(option) + ": " + error.what());
    }
  }

  /// Throws InputError if `option` was given together with one of `others`.
  void forbid_with(std::string_view option, std::initializer_list<std::string_view> others) const;

 private:
  std::string command_;
  std::string command_line_;
  std::map<std::string, std::string, std::less<>> values_;
  std::vector<std::string> operands_;
};

}  // namespace lightsout::cli

// A subcommand's description, and the arguments that a user gave it.
#pragma once

#include <lightsout/lightsout.hpp>

namespace lightsout::cli {

struct Option {
  std::string_view name;   ///< without dashes; "output,o" also gives it the short form -o
  std::string_view value;  ///< as in "FILE"; empty for a flag
  std::string help;
};

struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

class Arguments;

struct Command {
  std::string_view name;
  std::string_view operands;
  std::string_view summary;
  std::string_view description;
  std::vector<OptionGroup> groups;
  std::vector<std::string_view> examples;
  Status (*run)(const Arguments&);
  /// Whether MPI ranks share its work. Otherwise only rank 0 runs it.
  bool uses_ranks = false;
};

std::string help_text(const Command& command);

/// The settings are the options by name, with an empty value for a flag.
class Arguments : public Settings {
 public:
  /// Throws InputError on an unknown, repeated or incomplete option.
  Arguments(const Command& command, const std::vector<std::string>& words);

  const std::string& command() const { return command_; }
  /// As a shell would take it.
  const std::string& command_line() const { return command_line_; }

  const std::vector<std::string>& operands() const { return operands_; }
  /// The operand, if there is one. Throws InputError if there are more.
  std::optional<std::string> operand() const;

 private:
  std::string command_;
  std::string command_line_;
  std::vector<std::string> operands_;
};

}  // namespace lightsout::cli

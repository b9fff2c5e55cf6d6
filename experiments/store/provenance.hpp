// The two files beside a table: its provenance, and while it is unfinished its checkpoint.
#pragma once

#include <iosfwd>

#include "experiments/store/records.hpp"

namespace lightsout::cli {

std::string provenance_path(const std::string& table);
std::string checkpoint_path(const std::string& table);

struct Provenance {
  /// Nothing if the file is missing or damaged. Throws InputError if it is of a later version.
  static std::optional<Provenance> read(const std::string& table);
  static std::optional<Provenance> parse(std::istream& file, const std::string& path);

  /// Replaces the file in one step. Throws OutputError.
  void write(const std::string& table) const;

  Identity experiment;
  /// All that had a part in the table, the latest last; never none.
  std::vector<Run> runs;
  bool complete = false;
  /// Nothing while the run goes on, or if it was killed.
  std::optional<ExitCode> exit_code = {};
  MethodSet methods = {};
  /// Where the table ended when it was last complete.
  std::optional<Mark> end = {};
};

/// Whether replacing the table would lose work that --resume could use.
bool holds_unfinished_work(const std::string& table);

void remove_checkpoint(const std::string& table);

/// Removes the files beside a table that is being replaced.
void forget_table(const std::string& table);

}  // namespace lightsout::cli

// The files beside a table: its provenance, its checkpoint while it is unfinished, and a
// replacement until that is whole.
#pragma once

#include <lightsout/runs/detail/store/files.hpp>
#include <lightsout/runs/detail/store/records.hpp>

namespace lightsout::runs {

/// The first difference, as in "`rule king`, against `rule hex`"; nothing if they are the same. The
/// sizes come last, since they alone may grow.
std::optional<std::string> difference(const Identity& stored, const Identity& wanted);

/// The same, by someone who knows which settings mean the same.
using Comparison = std::optional<std::string> (*)(const Identity&, const Identity&);

/// Reads a file for it. A pipe gets kStreamChecksum. Throws InputError.
std::string checksum_of(const std::string& path);

/// Whether the input can be read only once.
bool is_piped(const std::string& path);

/// The options whose input is piped.
std::vector<std::string> piped_options(const Identity& identity);

std::string provenance_path(const std::string& table);
std::string checkpoint_path(const std::string& table);
std::string replacement_path(const std::string& table);

struct Provenance {
  /// Nothing if the file is missing or damaged. Throws InputError if it is of a later version,
  /// and OutputError if it cannot be read.
  static std::optional<Provenance> read(const std::string& table);
  static std::optional<Provenance> parse(std::istream& file, const std::string& path);

  /// Replaces the file in one step. Throws OutputError.
  void write(const std::string& table) const;

  Identity experiment;
  /// All that had a part in the table, the latest last; never none.
  std::vector<RunSummary> runs;
  bool complete = false;
  /// Nothing while the run goes on, or if it was killed.
  std::optional<Status> exit_code = {};
  MethodSet methods = {};
  /// Where the table ended when it was last complete.
  std::optional<Mark> end = {};
};

/// What would be lost with a file.
struct Contents {
  enum class Kind {
    other,
    unfinished,  ///< work that --resume could use
    finished,    ///< a whole table or shard
  };

  static Contents of(const FileSource& table);

  Kind kind = Kind::other;
  /// Of a finished sweep.
  Identity experiment = {};
};

/// The sweep that --resume would go on with at this path, if it has one.
std::optional<Identity> stored_identity(const std::string& path);

void remove_checkpoint(const std::string& table);

/// Removes the files beside a table that is being replaced.
void forget_table(const std::string& table);
/// Removes a table too.
void remove_table(const std::string& table);

}  // namespace lightsout::runs

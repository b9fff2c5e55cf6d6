// What resuming a table and resuming a shard have in common.
#pragma once

#include "experiments/store/destination.hpp"

namespace lightsout::cli {

struct EarlierRun {
  /// Reads what is stored for the output, if the request is to resume. Throws InputError if that
  /// belongs to another sweep, or if the output has contents and no record of where they are from.
  EarlierRun(const Output& output, const StoreRequest& request, JournalKind kind);

  std::optional<Journal> journal;
  std::optional<Provenance> provenance;
};

/// The provenance of a run. From the start it says that the output is unfinished, and whose it is,
/// though the output keeps its old contents until there is something to replace them with.
class RunRecord {
 public:
  RunRecord(const Output& output, const StoreRequest& request, const EarlierRun& earlier);
  RunRecord(const RunRecord&) = delete;
  RunRecord& operator=(const RunRecord&) = delete;
  /// Puts the old provenance back, unless `write` was called.
  ~RunRecord();

  void note(const Ending& ending);
  /// Does nothing for an output that is no regular file.
  void write();

  Provenance provenance;

 private:
  const Output& output_;
  bool is_tentative_ = false;
  std::optional<std::string> replaced_;
};

/// The lines for a journal.
std::string journal_lines(const Unsaved& work);

}  // namespace lightsout::cli

// What resuming a table and resuming a shard have in common.
#pragma once

#include <lightsout/runs/detail/store/destination.hpp>

namespace lightsout::runs {

struct EarlierRun {
  /// Reads what is stored for the output, if the request is to resume. Throws InputError if that
  /// belongs to another sweep, or if the output has contents and no record of where they are from.
  EarlierRun(const OutputFile& output, const StoreRequest& request, JournalKind kind);

  std::optional<Journal> journal;
  std::optional<Provenance> provenance;

 private:
  void extend(const OutputFile& output, const StoreRequest& request);
};

/// The provenance of a run. From the start it says that the output is unfinished, and whose it is,
/// though the output keeps its old contents until there is something to replace them with.
class RunRecord {
 public:
  RunRecord(OutputFile& output, const StoreRequest& request, const EarlierRun& earlier);
  RunRecord(const RunRecord&) = delete;
  RunRecord& operator=(const RunRecord&) = delete;
  /// Puts the old provenance back, unless `begin` or `write` was called.
  ~RunRecord();

  /// Before the output changes.
  void begin();
  void note(const RunEnd& ending);
  /// Does nothing for an output that is no regular file.
  void write();
  /// Moves a finished replacement into its place, or beside it if results would be lost there.
  void replace_original();

  Provenance provenance;

 private:
  OutputFile& output_;
  decltype(StoreRequest::find_loss) find_loss_;
  Comparison compare_results_;
  /// Until the run has something to keep.
  std::optional<FileBackup> old_provenance_;
};

/// The lines for a journal.
std::string journal_lines(const Unsaved& work);

}  // namespace lightsout::runs

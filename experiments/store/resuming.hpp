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

/// The provenance of a run that is starting.
Provenance starting_provenance(const StoreRequest& request, const EarlierRun& earlier);

void record_ending(Provenance& provenance, const Ending& ending);

/// The lines for a journal.
std::string journal_lines(const Unsaved& work);

}  // namespace lightsout::cli

#include "experiments/store/resuming.hpp"

#include <fmt/core.h>

#include "experiments/output/status.hpp"
#include "experiments/store/identity.hpp"

namespace lightsout::cli {

EarlierRun::EarlierRun(const Output& output, const StoreRequest& request, JournalKind kind) {
  if (!request.resume) return;
  const std::string& path = output.file();
  const std::string journal_path = kind == JournalKind::shard ? path : checkpoint_path(path);
  journal = Journal::read(journal_path, kind);
  provenance = Provenance::read(path);
  // A table is replaced only by the first rows, so a checkpoint may be newer than the provenance.
  if (journal && provenance && difference(journal->identity, provenance->experiment))
    provenance.reset();
  if (!journal && !provenance) {
    if (output.bytes_on_disk() == 0) return;
    throw InputError(fmt::format(
        "cannot resume {0}: {1} is missing or damaged; to replace the file, use --overwrite",
        output.name(), provenance_path(output.name())));
  }
  const Identity& stored = journal ? journal->identity : provenance->experiment;
  if (const auto other = difference(stored, request.identity)) {
    if (!output.is_new()) {
      throw InputError(
          fmt::format("cannot resume {}: it was started with {} now", output.name(), *other));
    }
    journal.reset();
    provenance.reset();
  }
  if (journal && journal->damaged_lines > 0) {
    print_message(fmt::format("{} has {} damaged lines, whose work is done again", journal_path,
                              journal->damaged_lines));
  }
}

Provenance starting_provenance(const StoreRequest& request, const EarlierRun& earlier) {
  if (!earlier.provenance) return {request.identity, request.runs};
  Provenance provenance{request.identity, earlier.provenance->runs};
  provenance.runs.push_back(request.runs.back());
  return provenance;
}

void record_ending(Provenance& provenance, const Ending& ending) {
  provenance.complete = ending.outline.has_value();
  provenance.exit_code = ending.code;
  provenance.runs.back().items_by_rank = ending.items_by_rank;
  provenance.runs.back().pieces_by_rank = ending.pieces_by_rank;
}

std::string journal_lines(const Unsaved& work) {
  std::string lines;
  for (const PieceReport& report : work.pieces) lines += journal_line(report);
  for (const Block& block : work.blocks) lines += journal_line(block);
  return lines;
}

}  // namespace lightsout::cli

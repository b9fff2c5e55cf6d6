#include "experiments/store/resuming.hpp"

#include <cstdio>
#include <fstream>
#include <sstream>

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
  // A run that was killed at once has replaced the provenance, and not yet the journal.
  if (journal && provenance && difference(journal->identity, provenance->experiment)) {
    if (!provenance->complete && !difference(provenance->experiment, request.identity)) {
      journal.reset();
    } else {
      provenance.reset();
    }
  }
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

RunRecord::RunRecord(const Output& output, const StoreRequest& request, const EarlierRun& earlier)
    : provenance{request.identity, request.runs}, output_(output) {
  if (earlier.provenance) {
    provenance.runs = earlier.provenance->runs;
    provenance.runs.push_back(request.runs.back());
    provenance.end = earlier.provenance->end;
  }
  if (earlier.provenance || output.file().empty()) return;
  if (std::ifstream file(provenance_path(output.file()), std::ios::binary); file) {
    std::ostringstream text;
    text << file.rdbuf();
    replaced_ = text.str();
  }
  provenance.write(output.file());
  is_tentative_ = true;
}

RunRecord::~RunRecord() {
  if (!is_tentative_ || !output_.is_in_place()) return;
  const std::string path = provenance_path(output_.file());
  if (replaced_) {
    std::ofstream(path, std::ios::binary) << *replaced_;
  } else {
    std::remove(path.c_str());
  }
}

void RunRecord::note(const Ending& ending) {
  provenance.complete = ending.outline.has_value();
  provenance.exit_code = ending.code;
  provenance.runs.back().items_by_rank = ending.items_by_rank;
  provenance.runs.back().pieces_by_rank = ending.pieces_by_rank;
}

void RunRecord::write() {
  if (output_.file().empty()) return;
  output_.require_in_place();
  provenance.write(output_.file());
  is_tentative_ = false;
}

std::string journal_lines(const Unsaved& work) {
  std::string lines;
  for (const PieceReport& report : work.pieces) lines += journal_line(report);
  for (const Block& block : work.blocks) lines += journal_line(block);
  return lines;
}

}  // namespace lightsout::cli

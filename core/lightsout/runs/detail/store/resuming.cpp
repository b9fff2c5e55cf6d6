#include <fmt/core.h>

#include <lightsout/base/wording.hpp>
#include <lightsout/runs/detail/store/provenance.hpp>
#include <lightsout/runs/detail/store/resuming.hpp>

namespace lightsout::runs {

EarlierRun::EarlierRun(const OutputFile& output, const StoreRequest& request, JournalKind kind) {
  if (!request.resume) return;
  const std::string& path = output.file();
  const FileSource source =
      kind == JournalKind::shard ? output.source() : FileSource{checkpoint_path(path)};
  journal = Journal::read(source, kind);
  provenance = Provenance::read(path);
  // A run that was killed at once has replaced the provenance, and not yet the journal.
  if (journal && provenance && request.compare_bytes(journal->identity, provenance->experiment)) {
    if (!provenance->complete && !request.compare_bytes(provenance->experiment, request.identity)) {
      journal.reset();
    } else {
      provenance.reset();
    }
  }
  if (!journal && !provenance) {
    if (output.bytes_on_disk() == 0) return;
    throw InputError(
        worded("cannot resume {0}: {1} is missing or damaged; to replace the file, use `overwrite`",
               output.name(), provenance_path(output.name())));
  }
  if (provenance && !output.is_new()) extend(output, request);
  const Identity& stored = journal ? journal->identity : provenance->experiment;
  if (const auto other = request.compare_bytes(stored, request.identity)) {
    if (!output.is_new()) {
      throw InputError(
          fmt::format("cannot resume {}: it was started with {} now", output.name(), *other));
    }
    journal.reset();
    provenance.reset();
  }
  if (journal && journal->damaged_lines > 0) {
    output.run().tell(fmt::format("{} has {} damaged lines, whose work is done again", source.path,
                                  journal->damaged_lines));
  }
}

// The finished table becomes the start of the longer one.
void EarlierRun::extend(const OutputFile& output, const StoreRequest& request) {
  if (!request.extends || !provenance->complete || !provenance->end) return;
  Identity resized = provenance->experiment;
  if (!resized.settings.contains("sizes") || !request.identity.settings.contains("sizes")) return;
  resized.settings["sizes"] = request.identity.settings.at("sizes");
  const std::optional<std::string> other =
      request.compare_bytes(provenance->experiment, request.identity);
  if (!other || request.compare_bytes(resized, request.identity)) return;
  try {
    provenance->end->next = request.extends(provenance->experiment, provenance->end->next);
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot resume {}: it was started with {} now; {}", output.name(),
                                 *other, error.what()));
  }
  provenance->experiment = request.identity;
  journal.reset();
}

RunRecord::RunRecord(OutputFile& output, const StoreRequest& request, const EarlierRun& earlier)
    : provenance{request.identity, request.runs},
      output_(output),
      find_loss_(request.find_loss),
      compare_results_(request.compare_results) {
  if (earlier.provenance) {
    provenance.runs = earlier.provenance->runs;
    provenance.runs.push_back(request.runs.back());
    provenance.end = earlier.provenance->end;
  }
  if (output.file().empty() || (earlier.provenance && !output.is_new())) return;
  old_provenance_.emplace(provenance_path(output.file()));
  try {
    provenance.write(output.file());
  } catch (...) {
    old_provenance_->restore();
    throw;
  }
}

RunRecord::~RunRecord() {
  if (old_provenance_ && output_.is_in_place()) old_provenance_->restore();
}

void RunRecord::begin() {
  output_.require_in_place();
  if (!old_provenance_) write();
  old_provenance_.reset();
  const std::optional<Original>& original = output_.original();
  if (!original || original->contents.kind != Contents::Kind::finished) return;
  const Identity& wanted = provenance.experiment;
  if (const auto other = compare_results_(original->contents.experiment, wanted)) {
    output_.run().tell(
        fmt::format("{} holds another sweep, which this one replaces when it is done: {}",
                    original->path, *other));
  }
}

void RunRecord::note(const RunEnd& ending) {
  provenance.complete = ending.outline.has_value();
  provenance.exit_code = ending.code;
  provenance.runs.back().items_by_rank = ending.items_by_rank;
  provenance.runs.back().pieces_by_rank = ending.pieces_by_rank;
}

void RunRecord::write() {
  if (output_.file().empty()) return;
  output_.require_in_place();
  provenance.write(output_.file());
  old_provenance_.reset();
}

// Two files cannot change in one step, so the provenance says "unfinished" while the table moves.
void RunRecord::replace_original() {
  if (!output_.original()) return;
  if (const auto loss = output_.run().overwrite ? std::nullopt : find_loss_(output_, provenance))
    return output_.set_aside(provenance, worded("{}; `overwrite` would have replaced it", *loss));
  Provenance moving = provenance;
  moving.complete = false;
  moving.exit_code.reset();
  output_.replace_original(moving);
  write();
}

std::string journal_lines(const Unsaved& work) {
  std::string lines;
  for (const PieceReport& report : work.pieces) lines += journal_line(report);
  for (const Block& block : work.blocks) lines += journal_line(block);
  return lines;
}

}  // namespace lightsout::runs

#include <lightsout/runs/detail/schedule/periodic_saver.hpp>
#include <lightsout/runs/detail/schedule/piece_table.hpp>
#include <lightsout/runs/detail/store/provenance.hpp>
#include <lightsout/runs/detail/store/resuming.hpp>
#include <lightsout/runs/run.hpp>

namespace lightsout {

using namespace runs;

struct CheckpointFile::State {
  explicit State(const std::string& path) : file(path, OutputFile::Lock::exclusive, {}) {}

  // A save that fails on the saver's thread fails again here, since the file remembers it.
  void save() {
    const std::lock_guard lock(saving);
    file.write(journal_lines({pieces->take_news(), {}}));
    file.sync();
  }

  OutputFile file;
  std::optional<PieceTable> pieces;
  std::mutex saving;
  PieceExchange exchange{
      [this](PieceRequest request) { return pieces->exchange(std::move(request), 0); }};
  TaskCheckpoint task{exchange, kUntilTheEnd, false};
};

CheckpointFile::CheckpointFile(const std::string& path, const std::string& name)
    : state_(std::make_unique<State>(path)) {
  OutputFile& file = state_->file;
  const Identity identity{"computation", {{"name", {name, ""}}}};
  file.claim();
  if (file.file().empty()) throw InputError("a checkpoint needs a regular file");
  std::optional<Journal> journal = Journal::read(file.source(), JournalKind::checkpoint);
  if (journal ? difference(journal->identity, identity).has_value() : file.bytes_on_disk() > 0)
    throw InputError(path + " is not the checkpoint of " + name);
  file.cut_to(journal ? journal->whole_bytes : 0);
  if (!journal) file.write(journal_start(JournalKind::checkpoint, identity));
  state_->pieces.emplace(journal ? std::move(journal->work.pieces) : std::vector<PieceReport>(),
                         std::nullopt, true);
}

CheckpointFile::~CheckpointFile() = default;

bool CheckpointFile::has_begun(const std::string& job, std::uint64_t pieces) {
  return state_->task.has_begun(job, pieces);
}

void CheckpointFile::complete(const detail::PieceJob& job, const Context& context) {
  std::exception_ptr failure;
  try {
    const PeriodicSaver saver(1, [this] {
      try {
        state_->save();
      } catch (const OutputError&) {
        return;
      }
    });
    state_->task.complete(job, context);
  } catch (...) {
    failure = std::current_exception();
  }
  state_->save();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace lightsout

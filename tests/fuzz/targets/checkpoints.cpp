// Checkpoints, shards and provenance files.
#include <sstream>

#include <lightsout/runs/detail/schedule/piece_table.hpp>
#include <lightsout/runs/detail/store/checksum.hpp>
#include <lightsout/runs/detail/store/journal.hpp>
#include <lightsout/runs/detail/store/provenance.hpp>

#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {
namespace {

// The fuzzer would never guess a checksum.
std::string with_checksums(std::string_view data) {
  std::string text = std::string(take_line(data)) + "\n";
  while (!data.empty()) {
    const std::string_view line = take_line(data);
    text += runs::Checksum().add(line).text() + " " + std::string(line) + "\n";
    if (const std::optional<runs::JournalRecord> record = runs::decode_record(line)) {
      const std::string encoded = runs::encode(*record);
      const std::optional<runs::JournalRecord> again = runs::decode_record(encoded);
      require(again && runs::encode(*again) == encoded, "a record reads back");
    }
  }
  return text;
}

void hand_out(const std::vector<runs::PieceReport>& stored) {
  runs::PieceTable blackboard(stored, std::nullopt, true);
  for (const runs::PieceReport& report : stored) {
    const runs::Span granted =
        blackboard.exchange({{report.job, report.count, report.needed_until, {}, {}}, {}, 3}, 0)
            .pieces;
    require(granted.size() <= 3 && granted.end <= report.count, "a grant lies within its job");
    for (const runs::Span& done : report.done) {
      require(granted.size() == 0 || done.size() == 0 || granted.end <= done.first ||
                  done.end <= granted.first,
              "no finished piece is handed out");
    }
  }
}

}  // namespace

const Target kCheckpointsTarget("checkpoints", [](std::string_view data) {
  const std::size_t choice = take_choice(data, 3);
  const std::string text = choice == 0 ? with_checksums(data) : std::string(data);
  if (choice == 2) {
    std::istringstream file(text);
    accepts([&] { runs::Provenance::parse(file, "file"); });
    return;
  }
  for (const runs::JournalKind kind : {runs::JournalKind::checkpoint, runs::JournalKind::shard}) {
    std::istringstream file(text);
    std::optional<runs::Journal> journal;
    if (!accepts([&] { journal = runs::Journal::read(file, {"file"}, kind); }) || !journal)
      continue;
    require(journal->whole_bytes <= text.size(), "the whole lines lie within the file");
    hand_out(journal->work.pieces);
  }
});

}  // namespace lightsout::fuzz

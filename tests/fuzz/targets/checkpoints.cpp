// Checkpoints, shards and provenance files.
#include <sstream>

#include "experiments/store/checksum.hpp"
#include "experiments/store/journal.hpp"
#include "experiments/store/provenance.hpp"
#include "experiments/sweep/blackboard.hpp"
#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {
namespace {

// The fuzzer would never guess a checksum.
std::string with_checksums(std::string_view data) {
  std::string text = std::string(take_line(data)) + "\n";
  while (!data.empty()) {
    const std::string_view line = take_line(data);
    text += cli::Checksum().add(line).text() + " " + std::string(line) + "\n";
    if (const std::optional<cli::Record> record = cli::decode_record(line)) {
      const std::string encoded = cli::encode(*record);
      const std::optional<cli::Record> again = cli::decode_record(encoded);
      require(again && cli::encode(*again) == encoded, "a record reads back");
    }
  }
  return text;
}

void hand_out(const std::vector<cli::PieceReport>& stored) {
  cli::Blackboard blackboard(stored, std::nullopt, true);
  for (const cli::PieceReport& report : stored) {
    const cli::Span granted =
        blackboard.exchange({{report.job, report.count, report.needed_until, {}, {}}, {}, 3}, 0)
            .pieces;
    require(granted.size() <= 3 && granted.end <= report.count, "a grant lies within its job");
    for (const cli::Span& done : report.done) {
      require(granted.size() == 0 || done.size() == 0 || granted.end <= done.first ||
                  done.end <= granted.first,
              "no finished piece is handed out");
    }
  }
}

}  // namespace

void run(std::string_view data) {
  const std::size_t choice = take_choice(data, 3);
  const std::string text = choice == 0 ? with_checksums(data) : std::string(data);
  if (choice == 2) {
    std::istringstream file(text);
    accepts([&] { cli::Provenance::parse(file, "file"); });
    return;
  }
  for (const cli::JournalKind kind : {cli::JournalKind::checkpoint, cli::JournalKind::shard}) {
    std::istringstream file(text);
    std::optional<cli::Journal> journal;
    if (!accepts([&] { journal = cli::Journal::read(file, {"file"}, kind); }) || !journal) continue;
    require(journal->whole_bytes <= text.size(), "the whole lines lie within the file");
    hand_out(journal->work.pieces);
  }
}

}  // namespace lightsout::fuzz

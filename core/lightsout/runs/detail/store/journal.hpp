// The file behind a checkpoint or a shard. Records are only ever appended, and each line carries
// its own checksum, so whatever is left of a cut or damaged file can still be used.
#pragma once

#include <string>

#include <lightsout/runs/detail/store/files.hpp>
#include <lightsout/runs/detail/store/records.hpp>

namespace lightsout::runs {

enum class JournalKind { checkpoint, shard };

/// Throws InputError if a stored file is of a version that this program cannot read yet.
void refuse_later_version(const std::string& path, std::uint64_t version);

/// The lines that open a journal.
std::string journal_start(JournalKind kind, const Identity& identity);
std::string journal_line(const JournalRecord& record);

/// A block that stays in its file until its turn comes.
struct StoredBlock {
  FileSource source;
  std::uint64_t offset;
  std::uint64_t items;
  std::string stream;

  /// Throws InputError if the file has changed.
  Rows load() const;
};

/// What earlier runs have finished.
struct StoredWork {
  /// Where the table goes on.
  Mark start;
  std::map<Position, StoredBlock> blocks;
  std::vector<PieceReport> pieces;

  void add(StoredWork other);
};

struct Journal {
  /// Nothing unless the file starts as a journal of that kind, with an identity. Throws InputError
  /// if it is of a later version, and OutputError if it cannot be read.
  static std::optional<Journal> read(const FileSource& source, JournalKind kind);
  static std::optional<Journal> read(std::istream& file, const FileSource& source,
                                     JournalKind kind);

  Identity identity;
  StoredWork work = {};
  std::vector<Mark> marks = {};
  /// If it is the last line, and no record is lost.
  std::optional<ShardEnd> end = {};
  std::uint64_t records = 1;
  std::uint64_t damaged_lines = 0;
  /// The file's length without a torn last line.
  std::uint64_t whole_bytes = 0;
};

}  // namespace lightsout::runs

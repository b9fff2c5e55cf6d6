#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/runs/detail/store/checksum.hpp>
#include <lightsout/runs/detail/store/journal.hpp>

namespace lightsout::runs {
namespace {

std::string title(JournalKind kind) {
  return kind == JournalKind::shard ? "lightsout shard " : "lightsout checkpoint ";
}

// A copy may have gained carriage returns, blanks and empty lines, or lost its last line break.
std::string_view without_blanks(std::string_view line) {
  return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

struct Line {
  /// Nothing if the line is damaged.
  std::optional<JournalRecord> record = {};
  bool is_ended = false;
};

// Nothing at the end of the file.
std::optional<Line> read_line(std::istream& file, std::uint64_t& offset) {
  std::string whole;
  do {
    if (!std::getline(file, whole)) return std::nullopt;
    offset += whole.size() + 1;
  } while (without_blanks(whole).empty());
  constexpr std::size_t kDigits = 16;
  const std::string_view line = without_blanks(whole);
  const std::string_view json = line.substr(std::min(line.size(), kDigits + 1));
  const bool is_sound = line.starts_with(Checksum().add(json).text());
  return Line{is_sound ? decode_record(json) : std::nullopt, !file.eof()};
}

// Returns the line's length, or 0 if it is not the title.
std::uint64_t read_title(std::istream& file, const std::string& path, JournalKind kind) {
  std::array<char, 64> buffer{};
  if (!file.getline(buffer.data(), buffer.size())) return 0;
  std::string_view line = without_blanks(buffer.data());
  int version = 0;
  if (!detail::consume(line, title(kind))) return 0;
  std::from_chars(line.data(), line.data() + line.size(), version);
  if (version <= 0) return 0;
  refuse_later_version(path, version);
  return file.gcount();
}

}  // namespace

void refuse_later_version(const std::string& path, std::uint64_t version) {
  if (version <= kStoreVersion) return;
  throw InputError(fmt::format("{} has format version {}, and this program reads up to {}", path,
                               version, kStoreVersion));
}

std::string journal_start(JournalKind kind, const Identity& identity) {
  return fmt::format("{}{}\n{}", title(kind), kStoreVersion, journal_line(identity));
}

std::string journal_line(const JournalRecord& record) {
  const std::string json = encode(record);
  return Checksum().add(json).text() + " " + json + "\n";
}

Rows StoredBlock::load() const {
  FileReader file(source, offset);
  std::uint64_t at = offset;
  std::optional<JournalRecord> record = read_line(file, at).value_or(Line()).record;
  Block* block = record ? std::get_if<Block>(&*record) : nullptr;
  if (block == nullptr || block->items != items)
    throw InputError(fmt::format("{} changed while it was being read", source.path));
  return std::move(block->rows);
}

void StoredWork::add(StoredWork other) {
  blocks.merge(other.blocks);
  std::move(other.pieces.begin(), other.pieces.end(), std::back_inserter(pieces));
}

std::optional<Journal> Journal::read(const FileSource& source, JournalKind kind) {
  FileReader file(source);
  return read(file, source, kind);
}

std::optional<Journal> Journal::read(std::istream& file, const FileSource& source,
                                     JournalKind kind) {
  std::uint64_t offset = read_title(file, source.path, kind);
  if (offset == 0) return std::nullopt;
  const Line first = read_line(file, offset).value_or(Line());
  if (!first.is_ended || !first.record || !std::holds_alternative<Identity>(*first.record))
    return std::nullopt;

  Journal journal{std::get<Identity>(*first.record)};
  journal.whole_bytes = offset;
  for (; std::optional<Line> line = read_line(file, offset); journal.whole_bytes = offset) {
    ShardEnd* end = line->record ? std::get_if<ShardEnd>(&*line->record) : nullptr;
    journal.end.reset();
    if (end != nullptr && end->records == journal.records) journal.end = std::move(*end);
    // No line can be appended to one that has no end.
    if (!line->is_ended) break;
    if (!line->record) {
      ++journal.damaged_lines;
      continue;
    }
    JournalRecord& record = *line->record;
    if (const Block* block = std::get_if<Block>(&record); block != nullptr && block->items > 0) {
      journal.work.blocks.try_emplace(
          block->first, StoredBlock{source, journal.whole_bytes, block->items, block->stream});
    } else if (Mark* mark = std::get_if<Mark>(&record)) {
      journal.marks.push_back(std::move(*mark));
    } else if (PieceReport* report = std::get_if<PieceReport>(&record)) {
      journal.work.pieces.push_back(std::move(*report));
    }
    ++journal.records;
  }
  return journal;
}

}  // namespace lightsout::runs

#include "experiments/store/journal.hpp"

#include <array>
#include <charconv>
#include <fstream>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>

#include "experiments/store/checksum.hpp"

namespace lightsout::cli {
namespace {

std::string title(JournalKind kind) {
  return kind == JournalKind::shard ? "lightsout shard " : "lightsout checkpoint ";
}

// A copy may have gained carriage returns.
std::string_view without_return(std::string_view line) {
  return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

// The record is empty for a damaged line; nothing is returned for a torn or missing one.
std::optional<std::optional<Record>> read_record(std::istream& file, std::uint64_t& offset) {
  std::string whole;
  if (!std::getline(file, whole) || file.eof()) return std::nullopt;
  offset += whole.size() + 1;
  constexpr std::size_t kDigits = 16;
  const std::string_view line = without_return(whole);
  if (line.size() <= kDigits) return std::optional<Record>();
  const std::string_view json = line.substr(kDigits + 1);
  return line.starts_with(Checksum().add(json).text()) ? decode_record(json) : std::nullopt;
}

// Returns the line's length, or 0 if it is not the title.
std::uint64_t read_title(std::istream& file, const std::string& path, JournalKind kind) {
  std::array<char, 64> buffer{};
  if (!file.getline(buffer.data(), buffer.size())) return 0;
  std::string_view line = without_return(buffer.data());
  int version = 0;
  if (!detail::consume(line, title(kind))) return 0;
  std::from_chars(line.data(), line.data() + line.size(), version);
  if (version > kStoreVersion) {
    throw InputError(fmt::format("{} has format version {}, and this program reads up to {}", path,
                                 version, kStoreVersion));
  }
  return version > 0 ? file.gcount() : 0;
}

}  // namespace

std::string journal_start(JournalKind kind, const Identity& identity) {
  return fmt::format("{}{}\n{}", title(kind), kStoreVersion, journal_line(identity));
}

std::string journal_line(const Record& record) {
  const std::string json = encode(record);
  return Checksum().add(json).text() + " " + json + "\n";
}

Rows StoredBlock::load() const {
  std::ifstream file(path, std::ios::binary);
  std::uint64_t at = offset;
  file.seekg(static_cast<std::streamoff>(at));
  std::optional<Record> record = read_record(file, at).value_or(std::nullopt);
  Block* block = record ? std::get_if<Block>(&*record) : nullptr;
  if (block == nullptr || block->items != items)
    throw InputError(fmt::format("{} changed while it was being read", path));
  return std::move(block->rows);
}

void StoredWork::add(StoredWork other) {
  blocks.merge(other.blocks);
  std::move(other.pieces.begin(), other.pieces.end(), std::back_inserter(pieces));
}

std::optional<Journal> Journal::read(const std::string& path, JournalKind kind) {
  std::ifstream file(path, std::ios::binary);
  return read(file, path, kind);
}

std::optional<Journal> Journal::read(std::istream& file, const std::string& path,
                                     JournalKind kind) {
  std::uint64_t offset = read_title(file, path, kind);
  if (offset == 0) return std::nullopt;
  const std::optional<Record> first = read_record(file, offset).value_or(std::nullopt);
  if (!first || !std::holds_alternative<Identity>(*first)) return std::nullopt;

  Journal journal{std::get<Identity>(*first)};
  journal.whole_bytes = offset;
  for (; auto line = read_record(file, offset); journal.whole_bytes = offset) {
    journal.end.reset();
    if (!*line) {
      ++journal.damaged_lines;
      continue;
    }
    Record& record = **line;
    if (const Block* block = std::get_if<Block>(&record); block != nullptr && block->items > 0) {
      journal.work.blocks.try_emplace(
          block->first, StoredBlock{path, journal.whole_bytes, block->items, block->stream});
    } else if (Mark* mark = std::get_if<Mark>(&record)) {
      journal.marks.push_back(std::move(*mark));
    } else if (PieceReport* report = std::get_if<PieceReport>(&record)) {
      journal.work.pieces.push_back(std::move(*report));
    } else if (ShardEnd* end = std::get_if<ShardEnd>(&record)) {
      if (end->records == journal.records) journal.end = std::move(*end);
    }
    ++journal.records;
  }
  return journal;
}

}  // namespace lightsout::cli

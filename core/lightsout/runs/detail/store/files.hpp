// Reading and replacing stored files. Every failure throws OutputError, so that none passes for the
// end of a file, or for damage.
#pragma once

#include <functional>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lightsout/base/error.hpp>

namespace lightsout::runs {

OutputError write_failure(const std::string& path, int error_number);

struct FileSource {
  std::string path;
  /// Set if this process has locked the file, since SMB then lets no other descriptor read it.
  int descriptor = -1;
};

/// A missing file reads as an empty one.
class FileReader : private std::streambuf, public std::istream {
 public:
  explicit FileReader(FileSource source, std::uint64_t offset = 0);
  FileReader(const FileReader&) = delete;
  FileReader& operator=(const FileReader&) = delete;
  ~FileReader() override;

 private:
  std::streambuf::int_type underflow() override;

  FileSource source_;
  bool owns_descriptor_;
  std::uint64_t offset_;
  std::vector<char> buffer_;
};

bool file_exists(const std::string& path);

/// A path beside this one that no file has, as t.WORD.csv, or else t.WORD2.csv, for t.csv.
std::string free_path_beside(const std::string& path, std::string_view word);

/// Waits until the file's contents are on the disk. Returns 0, or the error's number.
int sync_file(int descriptor);
/// Waits until the names in the folder that holds `path` are on the disk.
void sync_folder_of(const std::string& path);

/// Even after a power cut, the file holds either its old contents or all of `text`.
void replace_file(const std::string& path, std::string_view text);

/// What a small file held before a change that may have to be undone.
class FileBackup {
 public:
  explicit FileBackup(std::string path);

  /// Does its best, since another failure is being reported.
  void restore() const noexcept;

 private:
  std::string path_;
  std::optional<std::string> text_;
};

// A file named *.json holds one array, with a row on each line. Everything else deals in the rows
// as plain lines, and stored marks count the bytes of those.

/// Turns lines into the text of an array.
class JsonArray {
 public:
  /// With a key, the array is that member of an object. `members` gives those before it, each with
  /// its comma, once there is a line.
  explicit JsonArray(std::string_view key = {}, std::function<std::string()> members = {});

  /// A line may come in parts. Its end waits, since only the next line shows that a comma is due.
  std::string framed(std::string_view lines);
  std::string closing() const { return members_ ? opening_ + closing_ : closing_; }

  /// Goes on after the first `bytes` of the file's lines, and returns where those end in it.
  std::uint64_t go_on_from(const FileSource& table, std::uint64_t bytes);

 private:
  std::string opening_;
  std::string closing_;
  std::function<std::string()> members_;
  std::string_view separator_ = "\n";
};

bool holds_json_array(const FileSource& table);

/// A table as plain lines, from this offset in them. An array ends at the first line with no comma.
std::unique_ptr<std::istream> read_lines(const FileSource& table, std::uint64_t offset = 0);

}  // namespace lightsout::runs

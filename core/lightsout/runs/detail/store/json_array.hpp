// A file named *.json holds one array, with a row on each line. Everything else deals in the rows
// as plain lines, and stored marks count the bytes of those.
#pragma once

#include <memory>

#include <lightsout/runs/detail/store/files.hpp>

namespace lightsout::runs {

/// Turns lines into the text of an array.
class JsonArray {
 public:
  /// With a key, the array is that member of an object.
  explicit JsonArray(std::string_view key = {});

  /// A line may come in parts. Its end waits, since only the next line shows that a comma is due.
  std::string framed(std::string_view lines);
  const std::string& closing() const { return closing_; }

  /// Goes on after the first `bytes` of the file's lines, and returns where those end in it.
  std::uint64_t go_on_from(const FileSource& table, std::uint64_t bytes);

 private:
  std::string opening_;
  std::string closing_;
  std::string_view separator_ = "\n";
};

bool holds_json_array(const FileSource& table);

/// A table as plain lines, from this offset in them. An array ends at the first line with no comma.
std::unique_ptr<std::istream> read_lines(const FileSource& table, std::uint64_t offset = 0);

}  // namespace lightsout::runs

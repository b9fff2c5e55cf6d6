#include <utility>

#include <fmt/core.h>

#include <lightsout/runs/detail/store/files.hpp>

namespace lightsout::runs {
namespace {

constexpr std::string_view kFirstLineOfArray = "[\n";
constexpr std::string_view kBetweenRows = ",\n";

class ArrayLines : private std::streambuf, public std::istream {
 public:
  explicit ArrayLines(const FileSource& table)
      : std::istream(this), file_(table, kFirstLineOfArray.size()) {
    // Otherwise the stream swallows a failure to read.
    exceptions(badbit);
  }

 private:
  std::streambuf::int_type underflow() override {
    using Traits = std::streambuf::traits_type;
    if (has_ended_ || !std::getline(file_, line_) || line_ == "]") return Traits::eof();
    has_ended_ = !line_.ends_with(',');
    if (!has_ended_) line_.pop_back();
    line_ += '\n';
    setg(line_.data(), line_.data(), line_.data() + line_.size());
    return Traits::to_int_type(line_.front());
  }

  FileReader file_;
  std::string line_;
  bool has_ended_ = false;
};

}  // namespace

JsonArray::JsonArray(std::string_view key, std::function<std::string()> members)
    : opening_(key.empty() ? "[" : fmt::format("{{\"{}\": [", key)),
      closing_(key.empty() ? "\n]\n" : "\n]}\n"),
      members_(std::move(members)) {}

std::string JsonArray::framed(std::string_view lines) {
  if (members_ && lines.empty()) return "";
  if (members_) opening_.insert(1, std::exchange(members_, {})());
  std::string text = std::exchange(opening_, {});
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    const bool is_ended = line.size() < lines.size();
    text.append(std::exchange(separator_, is_ended ? kBetweenRows : "")).append(line);
    lines.remove_prefix(line.size() + (is_ended ? 1 : 0));
  }
  return text;
}

// Each line has one byte more in the file: the first a bracket, and the others a comma.
std::uint64_t JsonArray::go_on_from(const FileSource& table, std::uint64_t bytes) {
  if (bytes == 0) return 0;
  opening_.clear();
  separator_ = kBetweenRows;
  ArrayLines lines(table);
  std::uint64_t count = 0;
  std::string line;
  for (std::uint64_t at = 0; at < bytes && std::getline(lines, line); at += line.size() + 1)
    ++count;
  return bytes + count;
}

bool holds_json_array(const FileSource& table) {
  std::string start(kFirstLineOfArray.size(), '\0');
  FileReader(table).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start == kFirstLineOfArray;
}

std::unique_ptr<std::istream> read_lines(const FileSource& table, std::uint64_t offset) {
  if (!holds_json_array(table)) return std::make_unique<FileReader>(table, offset);
  auto lines = std::make_unique<ArrayLines>(table);
  lines->ignore(static_cast<std::streamsize>(offset));
  return lines;
}

}  // namespace lightsout::runs

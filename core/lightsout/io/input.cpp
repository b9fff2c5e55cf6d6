#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/machine.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/input.hpp>

namespace lightsout {
namespace {

constexpr std::size_t kChunkBytes = 1 << 16;
constexpr std::uint64_t kLongestLine = 1 << 30;

// The buffer takes thrice the line while it grows, and a reader may copy the line.
std::uint64_t longest_line(std::uint64_t memory) { return std::min(kLongestLine, memory / 8); }

}  // namespace

// Reads a descriptor directly, since a stream would wait for a whole block from a pipe.
class Input::File {
 public:
  explicit File(const std::string& path)
      : path_(path), descriptor_(path == "-" ? dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY)) {
    if (descriptor_ < 0) fail_to_read();
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    close(descriptor_);
    if (converter_) iconv_close(*converter_);
  }

  bool would_wait() const {
    pollfd request{descriptor_, POLLIN, 0};
    return poll(&request, 1, 0) == 0;
  }

  // Returns false at the end.
  bool append_to(std::string& text) {
    if (!std::exchange(started_, true)) start();
    if (!converter_) {
      if (pending_.empty()) return read_into(text);
      text += pending_;
      pending_.clear();
      return true;
    }
    for (const std::size_t size = text.size(); text.size() == size;) {
      if (pending_.size() < 4 && !read_into(pending_) && pending_.empty()) return false;
      text.resize(size + 2 * pending_.size());
      char* from = pending_.data();
      char* to = &text[size];
      std::size_t left = pending_.size();
      std::size_t room = 2 * left;
      const bool failed = iconv(*converter_, &from, &left, &to, &room) == SIZE_MAX;
      if (failed && (errno != EINVAL || ended_))
        throw InputError(fmt::format("{} has a broken UTF-16 character", path_));
      text.resize(text.size() - room);
      pending_.erase(0, pending_.size() - left);
    }
    return true;
  }

 private:
  [[noreturn]] void fail_to_read() const {
    throw InputError(fmt::format("cannot read {}: {}", detail::quoted(path_),
                                 std::generic_category().message(errno)));
  }

  bool read_into(std::string& bytes) {
    if (ended_) return false;
    const std::size_t size = bytes.size();
    bytes.resize(size + kChunkBytes);
    ssize_t count = 0;
    while ((count = read(descriptor_, &bytes[size], kChunkBytes)) < 0) {
      if (errno != EINTR) fail_to_read();
    }
    bytes.resize(size + count);
    ended_ = count == 0;
    return !ended_;
  }

  void start() {
    while ((pending_.size() < 2 || pending_ == "\xef\xbb") && read_into(pending_)) {
    }
    if (pending_.starts_with("\x1f\x8b")) {
      throw InputError(fmt::format("{} is compressed; pipe it in through zcat", path_));
    }
    if (pending_.starts_with("\xef\xbb\xbf")) pending_.erase(0, 3);
    if (!pending_.starts_with("\xff\xfe") && !pending_.starts_with("\xfe\xff")) return;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) fail_to_read();
    converter_ = converter;
  }

  std::string path_;
  int descriptor_;
  bool started_ = false;
  std::optional<iconv_t> converter_;
  std::string pending_;
  bool ended_ = false;
};

Input::Input(std::string name, std::string text, std::unique_ptr<File> file)
    : name_(std::move(name)), file_(std::move(file)), buffer_(std::move(text)) {}
Input::Input(Input&& other) noexcept = default;
Input& Input::operator=(Input&& other) noexcept = default;
Input::~Input() = default;

Input Input::open(const std::string& path) {
  return {path == "-" ? "standard input" : path, {}, std::make_unique<File>(path)};
}

Input Input::from_string(std::string text, std::string name, std::size_t first_line) {
  Input input(std::move(name), std::move(text), nullptr);
  input.line_number_ = first_line - 1;
  return input;
}

bool Input::fill() {
  if (!file_) return false;
  buffer_.erase(0, position_);
  position_ = 0;
  return file_->append_to(buffer_);
}

std::string_view Input::peek(std::size_t bytes) {
  // The LF of a CRLF is awaited only when more is asked for, so that no line is held back.
  if (after_carriage_return_) {
    const auto has_at = [&](std::size_t offset, char c) {
      while (position_ + offset == buffer_.size() && fill()) {
      }
      return position_ + offset < buffer_.size() && buffer_[position_ + offset] == c;
    };
    // A CRLF that was written in text mode on Windows has become CR CR LF.
    position_ += has_at(0, '\n') ? 1 : has_at(0, '\r') && has_at(1, '\n') ? 2 : 0;
    after_carriage_return_ = false;
  }
  while (buffer_.size() - position_ < bytes && fill()) {
  }
  return std::string_view(buffer_).substr(position_);
}

bool Input::would_wait() const {
  return file_ && buffer_.find_first_not_of("\r\n", position_) == std::string::npos &&
         file_->would_wait();
}

std::optional<Input::Piece> Input::read_until(bool whole_line) {
  std::string_view ahead = peek();
  if (ahead.empty() && !inside_line_) return std::nullopt;
  if (!inside_line_) ++line_number_;
  // A device or a wiped file would otherwise be read up to the limit on a line.
  if (whole_line && ahead.starts_with('\0')) fail("a zero byte is not text", 1);
  for (std::size_t searched = 0;;) {
    // Short stretches keep the search for a CR from running far past the first LF.
    const std::string_view stretch = ahead.substr(searched, 1024);
    const std::string_view before_lf = stretch.substr(0, stretch.find('\n'));
    const std::size_t length = std::min(before_lf.find('\r'), before_lf.size());
    searched += length;
    if (whole_line && searched > kAlwaysFits) require_short_line(searched);
    if (length < stretch.size()) {
      after_carriage_return_ = stretch[length] == '\r';
      position_ += searched + 1;
      inside_line_ = false;
      return Piece{ahead.substr(0, searched), true};
    }
    if (searched < ahead.size()) continue;
    const bool enough = !whole_line && searched >= kChunkBytes;
    // Untouched memory costs nothing, and doubling would copy a long line over and over.
    if (file_ && searched > 16 * kAlwaysFits)
      buffer_.reserve(longest_line(memory()) + 4 * kChunkBytes);
    if (!enough) ahead = peek(searched + 1);
    if (searched == ahead.size()) {
      position_ += searched;
      inside_line_ = enough;
      return Piece{ahead, !inside_line_};
    }
  }
}

std::optional<Input::Piece> Input::read_piece() { return read_until(false); }

std::optional<std::string_view> Input::read_line() {
  const std::optional<Piece> piece = read_until(true);
  return piece ? std::optional(piece->text) : std::nullopt;
}

std::uint64_t Input::memory() const {
  if (memory_ == 0) memory_ = available_memory();
  return memory_;
}

void Input::require_short_line(std::size_t length) const {
  const std::uint64_t longest = std::max(kAlwaysFits, longest_line(memory()));
  if (length <= longest) return;
  throw LimitError(fmt::format("{}, line {}: the line is longer than {}{}", name_, line_number_,
                               detail::describe_bytes(static_cast<double>(longest)),
                               longest < kLongestLine ? ", the most that the memory allows" : ""));
}

void Input::require_much_room(std::uint64_t bytes, std::string_view what) const {
  if (bytes + buffer_.capacity() <= memory()) return;
  throw LimitError(fmt::format(
      "{}, line {}: reading {} needs more than the {} of memory that is available", name_,
      line_number_, what, detail::describe_bytes(static_cast<double>(memory()))));
}

void Input::fail(std::string_view cause, std::size_t column) const {
  detail::fail_at(*this, line_number_, column, cause);
}

}  // namespace lightsout

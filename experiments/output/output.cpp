#include "experiments/output/output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "experiments/cli/interrupt.hpp"
#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

constexpr int kNotOpen = -1;

bool is_same_file(const std::string& input, const struct stat& output) {
  struct stat file {};
  const int result = input == "-" ? fstat(STDIN_FILENO, &file) : stat(input.c_str(), &file);
  return result == 0 && file.st_dev == output.st_dev && file.st_ino == output.st_ino;
}

}  // namespace

Output::Output(const Arguments& arguments) : path_(arguments.get("output").value_or("-")) {
  if (path_ == "-") {
    path_.clear();
    return;
  }
  if (path_.empty()) throw InputError("--output needs a file name");
  struct stat file {};
  if (stat(path_.c_str(), &file) != 0) {
    // Prove that the file can be made, but leave none behind a run that ends without a result.
    const InterruptDelay delay;
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor_ < 0 && errno != EEXIST) fail();
    if (descriptor_ >= 0) close(descriptor_), unlink(path_.c_str());
    descriptor_ = kNotOpen;
    regular_file_ = true;
    return;
  }
  regular_file_ = S_ISREG(file.st_mode);
  std::vector<std::string> inputs = arguments.operands();
  for (const std::string_view option : {"graph", "matrix", "mask", "stencil", "start", "target",
                                        "solution", "sequence", "witness", "answers"}) {
    if (arguments.has(option)) inputs.push_back(*arguments.get(option));
  }
  for (const std::string& input : inputs) {
    if (regular_file_ && is_same_file(input, file))
      throw InputError(fmt::format("--output would overwrite the input {}", input));
  }
  descriptor_ = open(path_.c_str(), O_WRONLY);
  if (descriptor_ < 0) fail();
}

Output::~Output() {
  if (!path_.empty() && descriptor_ != kNotOpen) close(descriptor_);
}

bool Output::is_terminal() const { return isatty(descriptor_) != 0; }

void Output::fail() const {
  throw OutputError(fmt::format("cannot write {}: {}", path_.empty() ? "standard output" : path_,
                                std::generic_category().message(errno)));
}

void Output::write_all(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const ssize_t count = ::write(descriptor_, rest.data(), rest.size());
    if (count >= 0) {
      rest.remove_prefix(count);
    } else if (errno == EAGAIN) {
      pollfd request{descriptor_, POLLOUT, 0};
      poll(&request, 1, -1);
    } else if (errno != EINTR) {
      // Half a row would read as a wrong value, so the file ends with the last whole one.
      const int cause = errno;
      const std::size_t whole = text.substr(0, text.size() - rest.size()).rfind('\n') + 1;
      [[maybe_unused]] const bool cut =
          regular_file_ && ftruncate(descriptor_, static_cast<off_t>(bytes_ + whole)) == 0;
      errno = cause;
      fail();
    }
  }
  bytes_ += text.size();
}

void Output::write(std::string_view text) {
  // A pipe or a terminal may block for ever, so only a file holds an interrupt back.
  std::optional<InterruptDelay> delay;
  if (regular_file_) {
    delay.emplace();
  } else if (is_terminal()) {
    erase_status_line();
  }
  if (!started_) {
    if (descriptor_ == kNotOpen) descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT, 0666);
    if (descriptor_ < 0 || (regular_file_ && ftruncate(descriptor_, 0) != 0)) fail();
    started_ = true;
    write_all(header_);
  }
  write_all(text);
}

void Output::finish() {
  if (last_writes_) last_writes_();
  write("");
  // A network file system may report a full disk only now.
  if (!path_.empty() && close(std::exchange(descriptor_, kNotOpen)) != 0) fail();
}

void print(std::string_view text) { Output().write(text); }

}  // namespace lightsout::cli

#include "experiments/output/output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "experiments/cli/interrupt.hpp"
#include "experiments/cluster/launch.hpp"
#include "experiments/output/status.hpp"
#include "experiments/store/provenance.hpp"

namespace lightsout::cli {
namespace {

constexpr int kNotOpen = -1;

bool is_same_file(const std::string& path, int descriptor) {
  struct stat file {};
  struct stat opened {};
  const int result = path == "-" ? fstat(STDIN_FILENO, &file) : stat(path.c_str(), &file);
  return result == 0 && fstat(descriptor, &opened) == 0 && file.st_dev == opened.st_dev &&
         file.st_ino == opened.st_ino;
}

// Empty for a name of a descriptor, such as /dev/stdout, which may lead to a regular file.
std::string with_links_followed(const std::string& path) {
  if (path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/"))
    return "";
  std::error_code error;
  if (!std::filesystem::is_symlink(path, error)) return path;
  return std::filesystem::canonical(path, error);
}

}  // namespace

Output::Output(std::string path) : path_(std::move(path)) {
  if (path_.empty()) throw InputError("--output needs a file name");
  if (path_ == "-") {
    path_.clear();
    return;
  }
  // Opening a named pipe may block for ever, so only a new file holds an interrupt back.
  std::optional<InterruptDelay> delay;
  if (access(path_.c_str(), F_OK) != 0) delay.emplace();
  open_path();
  if (is_new_) {
    // The file can be made, but none is left behind a run that ends without a result.
    unlink(file_.c_str());
    close(std::exchange(descriptor_, kNotOpen));
  }
}

Output::Output(const Arguments& arguments) : Output(arguments.get("output").value_or("-")) {
  if (regular_file_) refuse_to_replace(arguments);
}

Output::~Output() {
  if (path_.empty() || descriptor_ == kNotOpen) return;
  if (is_new_ && !started_ && is_in_place()) unlink(file_.c_str());
  close(descriptor_);
}

void Output::open_path() {
  // Another run may remove its unused file between our opening it and locking it.
  do {
    if (descriptor_ > STDERR_FILENO) close(descriptor_);
    struct stat file {};
    is_new_ = stat(path_.c_str(), &file) != 0;
    regular_file_ = is_new_ || S_ISREG(file.st_mode);
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail();
    // Some cluster file systems have no locks, which is no reason to refuse them.
    if (regular_file_ && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      close(std::exchange(descriptor_, kNotOpen));
      throw OutputError(fmt::format("cannot write {}: another run is writing it", path_));
    }
  } while (regular_file_ && !is_same_file(path_, descriptor_));
  is_new_ = is_new_ && bytes_on_disk() == 0;
  if (regular_file_) file_ = with_links_followed(path_);
}

void Output::refuse_to_replace(const Arguments& arguments) const {
  std::vector<std::string> inputs = arguments.operands();
  for (const std::string_view option : kInputOptions) {
    if (arguments.has(option)) inputs.push_back(*arguments.get(option));
  }
  for (const std::string& input : inputs) {
    if (is_same_file(input, descriptor_))
      throw InputError(fmt::format("--output would overwrite the input {}", input));
  }
  if (file_.empty() || arguments.has("resume") || arguments.has("overwrite") ||
      !holds_unfinished_work(file_))
    return;
  if (is_new_) {
    print_message(fmt::format("{} is gone, so its unfinished sweep is dropped", path_));
    forget_table(file_);
    return;
  }
  throw InputError(
      fmt::format("{} holds an unfinished sweep, which --resume finishes; to drop it, remove the "
                  "file, or give a sweep --overwrite",
                  path_));
}

std::uint64_t Output::bytes_on_disk() const {
  struct stat file {};
  return fstat(descriptor_, &file) == 0 ? file.st_size : 0;
}

// mpirun gives its ranks a terminal, wherever their output goes from there.
bool Output::is_terminal() const {
  return isatty(descriptor_) != 0 && !Launch::of_this_process().by_launcher;
}

void Output::fail() const {
  throw OutputError::about(path_.empty() ? "standard output" : path_, errno);
}

bool Output::is_in_place() const { return file_.empty() || is_same_file(file_, descriptor_); }

void Output::require_in_place() const {
  if (!is_in_place())
    throw OutputError(fmt::format("{} was removed or replaced while it was being written", path_));
}

void Output::claim() {
  if (descriptor_ == kNotOpen) open_path();
}

void Output::cut_to(std::uint64_t bytes) {
  claim();
  const auto offset = static_cast<off_t>(bytes);
  if (regular_file_ &&
      (ftruncate(descriptor_, offset) != 0 || lseek(descriptor_, offset, SEEK_SET) < 0))
    fail();
  bytes_ = bytes;
  started_ = true;
}

void Output::write_all(std::string_view text) {
  for (std::string_view rest = text; !rest.empty() && write_error_ == 0;) {
    const ssize_t count = ::write(descriptor_, rest.data(), rest.size());
    if (count >= 0) {
      rest.remove_prefix(count);
    } else if (errno == EAGAIN) {
      pollfd request{descriptor_, POLLOUT, 0};
      poll(&request, 1, -1);
    } else if (errno != EINTR) {
      // Half a row would read as a wrong value, so the file ends with the last whole one, for good.
      write_error_ = errno;
      const std::size_t whole = text.substr(0, text.size() - rest.size()).rfind('\n') + 1;
      [[maybe_unused]] const bool cut =
          regular_file_ && ftruncate(descriptor_, static_cast<off_t>(bytes_ + whole)) == 0;
    }
  }
  if (write_error_ != 0) errno = write_error_, fail();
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
    cut_to(0);
    if (!file_.empty()) forget_table(file_);
    write_all(header_);
  }
  write_all(text);
}

void Output::sync_if_old() const {
  // The system writes its cache out about this often by itself.
  constexpr auto kOld = std::chrono::seconds(30);
  if (regular_file_ && std::chrono::steady_clock::now() - opened_ > kOld &&
      fsync(descriptor_) != 0 && errno != EINVAL)
    fail();
}

// Closing a copy keeps the lock.
void Output::confirm() const {
  if (path_.empty()) return;
  if (const int copy = dup(descriptor_); copy >= 0 && close(copy) != 0) fail();
}

void Output::finish() {
  if (last_writes_) last_writes_();
  write("");
  confirm();
}

void print(std::string_view text) { Output().write(text); }

}  // namespace lightsout::cli

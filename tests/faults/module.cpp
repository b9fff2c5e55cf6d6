// A module for LD_PRELOAD, which watches the calls on files in the working folder.
//
// Each call is a line in the file .calls, as in "write table". FAULT_CALL names such a line, and
// FAULT_AFTER how many of them pass before one meets the FAULT: "error", "kill" or "throw".
// Locks are mandatory, as on SMB: a locked file can only be used through the lock's descriptor.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace {

namespace fs = std::filesystem;

template <class Function>
Function* next(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

std::string setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// "." for the working folder, and empty for a file that is elsewhere or hidden.
std::string watched_name(const fs::path& path) {
  if (path == fs::current_path()) return ".";
  const std::string name = path.filename();
  return fs::absolute(path).parent_path() == fs::current_path() && name[0] != '.' ? name : "";
}

std::string link_of(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

std::string watched_name(int descriptor) {
  std::error_code error;
  const fs::path path = fs::read_symlink(link_of(descriptor), error);
  return path.is_absolute() ? watched_name(path) : "";
}

void log_line(const std::string& text) {
  static const int log = open(".calls", O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0666);
  const std::string line = text + "\n";
  next<decltype(write)>("write")(log, line.data(), line.size());
}

bool fails(const std::string& call, const std::string& file) {
  if (file.empty()) return false;
  static std::atomic<int> passed = 0;
  log_line(call + " " + file);
  if (call + " " + file != setting("FAULT_CALL") || passed++ != std::stoi(setting("FAULT_AFTER")))
    return false;
  log_line("fault");
  if (setting("FAULT") == "kill") raise(SIGKILL);
  if (setting("FAULT") == "throw") throw std::logic_error("an injected exception");
  errno = EIO;
  return true;
}

// One bit for each of the first descriptors.
std::atomic<std::uint64_t> locks = 0;

std::uint64_t bit_of(int descriptor) {
  return descriptor >= 0 && descriptor < 64 ? std::uint64_t{1} << descriptor : 0;
}

bool fails(const std::string& call, int descriptor) {
  for (int other = 0; other < 64; ++other) {
    std::error_code error;
    if (other != descriptor && (locks & bit_of(other)) != 0 &&
        fs::equivalent(link_of(other), link_of(descriptor), error)) {
      errno = EACCES;
      return true;
    }
  }
  return fails(call, watched_name(descriptor));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
extern "C" {

ssize_t read(int descriptor, void* bytes, size_t count) {
  return fails("read", descriptor) ? -1 : next<decltype(read)>("read")(descriptor, bytes, count);
}

ssize_t pread(int descriptor, void* bytes, size_t count, off_t offset) {
  if (fails("read", descriptor)) return -1;
  return next<decltype(pread)>("pread")(descriptor, bytes, count, offset);
}

ssize_t write(int descriptor, const void* bytes, size_t count) {
  if (fails("write", descriptor)) return -1;
  return next<decltype(write)>("write")(descriptor, bytes, count);
}

// No test cuts the power, so none need wait for the disk.
int fsync(int descriptor) { return fails("fsync", descriptor) ? -1 : 0; }

int rename(const char* from, const char* to) noexcept {
  return fails("rename", watched_name(from)) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char* path) noexcept {
  const int result = unlinkat(AT_FDCWD, path, 0);
  if (result == 0) log_line("unlink " + watched_name(path));
  return result;
}

int flock(int descriptor, int operation) noexcept {
  locks |= bit_of(descriptor);
  return next<int(int, int)>("flock")(descriptor, operation);
}

int close(int descriptor) {
  locks &= ~bit_of(descriptor);
  return next<decltype(close)>("close")(descriptor);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

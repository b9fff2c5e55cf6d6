#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <iterator>
#include <system_error>

#include <lightsout/runs/detail/store/files.hpp>

namespace lightsout::runs {
namespace {

bool means_missing(int error) { return error == ENOENT || error == ENAMETOOLONG; }

[[noreturn]] void fail_to_read(const std::string& path) {
  const std::string cause = std::generic_category().message(errno);
  throw OutputError("cannot read " + path + ": " + cause);
}

// Returns 0, or the error's number.
int write_and_sync(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count < 0 && errno != EINTR) return errno;
    if (count > 0) text.remove_prefix(count);
  }
  return sync_file(descriptor);
}

}  // namespace

OutputError write_failure(const std::string& path, int error_number) {
  OutputError error("cannot write " + path + ": " + std::generic_category().message(error_number));
  return error;
}

FileReader::FileReader(FileSource source, std::uint64_t offset)
    : std::istream(this),
      source_(std::move(source)),
      owns_descriptor_(source_.descriptor < 0),
      offset_(offset),
      buffer_(1 << 14) {
  // Otherwise the stream swallows what `underflow` throws.
  exceptions(badbit);
  if (owns_descriptor_) source_.descriptor = open(source_.path.c_str(), O_RDONLY | O_CLOEXEC);
  if (source_.descriptor < 0 && !means_missing(errno)) fail_to_read(source_.path);
}

FileReader::~FileReader() {
  if (owns_descriptor_ && source_.descriptor >= 0) close(source_.descriptor);
}

std::streambuf::int_type FileReader::underflow() {
  using Traits = std::streambuf::traits_type;
  if (source_.descriptor < 0) return Traits::eof();
  ssize_t count = 0;
  while ((count = pread(source_.descriptor, buffer_.data(), buffer_.size(),
                        static_cast<off_t>(offset_))) < 0) {
    if (errno != EINTR) fail_to_read(source_.path);
  }
  offset_ += count;
  setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
  return count == 0 ? Traits::eof() : Traits::to_int_type(buffer_.front());
}

bool file_exists(const std::string& path) {
  if (access(path.c_str(), F_OK) == 0) return true;
  if (!means_missing(errno)) fail_to_read(path);
  return false;
}

std::string free_path_beside(const std::string& path, std::string_view word) {
  const std::string extension = std::filesystem::path(path).extension();
  const std::string start = (path.substr(0, path.size() - extension.size()) + ".").append(word);
  std::string candidate = start + extension;
  for (int number = 2; file_exists(candidate); ++number)
    candidate.assign(start).append(std::to_string(number)).append(extension);
  return candidate;
}

// Some file systems have no such call, which is no reason to refuse them.
int sync_file(int descriptor) {
  return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
}

void sync_folder_of(const std::string& path) {
  const std::filesystem::path folder = std::filesystem::path(path).remove_filename() / ".";
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  // A folder may be writable and not readable.
  if (descriptor < 0 && errno == EACCES) return;
  if (descriptor < 0) throw write_failure(path, errno);
  const int error = sync_file(descriptor);
  close(descriptor);
  if (error != 0) throw write_failure(path, error);
}

void replace_file(const std::string& path, std::string_view text) {
  const std::string draft = path + ".new";
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) throw write_failure(path, errno);
  int error = write_and_sync(descriptor, text);
  if (close(descriptor) != 0 && error == 0) error = errno;
  if (error == 0 && std::rename(draft.c_str(), path.c_str()) != 0) error = errno;
  if (error == 0) return sync_folder_of(path);
  unlink(draft.c_str());
  throw write_failure(path, error);
}

FileBackup::FileBackup(std::string path) : path_(std::move(path)) {
  if (!file_exists(path_)) return;
  FileReader file({path_});
  text_.emplace(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
}

void FileBackup::restore() const noexcept {
  try {
    if (text_) return replace_file(path_, *text_);
    unlink(path_.c_str());
  } catch (...) {
    return;
  }
}

}  // namespace lightsout::runs

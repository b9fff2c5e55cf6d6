#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/runs/detail/store/output_file.hpp>

namespace lightsout::runs {
namespace {

constexpr int kNotOpen = -1;

bool is_same_file(const std::string& path, int descriptor) {
  struct stat file {};
  struct stat open_file {};
  const int result = path == "-" ? fstat(STDIN_FILENO, &file) : stat(path.c_str(), &file);
  return result == 0 && fstat(descriptor, &open_file) == 0 && file.st_dev == open_file.st_dev &&
         file.st_ino == open_file.st_ino;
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

OutputFile::OutputFile(std::string path, Lock lock, RunOptions run)
    : run_(std::move(run)), path_(std::move(path)), lock_(lock) {
  if (path_.empty()) throw InputError(worded("`output` needs a file name"));
  if (path_ == "-") {
    path_.clear();
  } else {
    try_path();
  }
}

OutputFile::OutputFile(const RunOptions& run) : OutputFile(run.output, Lock::exclusive, run) {
  if (regular_file_) refuse_to_replace_input();
  if (!file_.empty()) protect_stored_work();
}

OutputFile::~OutputFile() {
  if (original_ && started_ && is_draft_) {
    if (is_in_place()) unlink(file_.c_str());
    run_.tell(fmt::format("{} is kept as it was", original_->path));
  } else if (original_ && started_) {
    run_.tell(
        fmt::format("{} is kept, since its replacement {} is not whole", original_->path, path_));
  }
  if (!path_.empty()) close_path();
}

void OutputFile::try_path() {
  // Opening a named pipe may block for ever, so only a new file holds an exit back.
  const StopToken::ExitDelay delay(access(path_.c_str(), F_OK) != 0 ? run_.context.stop : nullptr);
  open_path();
  // The file can be made, but none is left behind a run that ends without a result.
  if (is_new_) close_path();
}

void OutputFile::close_path() {
  if (descriptor_ == kNotOpen) return;
  if (is_new_ && !started_ && is_in_place()) unlink(file_.c_str());
  close(std::exchange(descriptor_, kNotOpen));
}

void OutputFile::open_path() {
  // Another run may remove its unused file between our opening it and locking it.
  do {
    if (descriptor_ > STDERR_FILENO) close(descriptor_);
    struct stat file {};
    is_new_ = stat(path_.c_str(), &file) != 0;
    regular_file_ = is_new_ || S_ISREG(file.st_mode);
    descriptor_ =
        open(path_.c_str(), (regular_file_ ? O_RDWR : O_WRONLY) | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail();
    // Some cluster file systems have no locks, which is no reason to refuse them.
    if (regular_file_ && lock_ == Lock::exclusive && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 &&
        errno == EWOULDBLOCK) {
      close(std::exchange(descriptor_, kNotOpen));
      throw OutputError(fmt::format("cannot write {}: another run is writing it", path_));
    }
  } while (regular_file_ && !is_same_file(path_, descriptor_));
  is_new_ = is_new_ && bytes_on_disk() == 0;
  if (regular_file_) file_ = with_links_followed(path_);
  if (original_) take_permissions_of(original_->path);
}

// Not every file system has them, and only root may give a file away.
void OutputFile::take_permissions_of(const std::string& path) const {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0) return;
  [[maybe_unused]] const bool is_given = fchown(descriptor_, file.st_uid, file.st_gid) == 0 ||
                                         fchown(descriptor_, geteuid(), file.st_gid) == 0;
  fchmod(descriptor_, file.st_mode & 0777);
}

void OutputFile::refuse_to_replace_input() const {
  for (const std::string& input : run_.inputs) {
    if (is_same_file(input, descriptor_))
      throw InputError(worded("`output` would overwrite the input {}", input));
  }
}

void OutputFile::protect_stored_work() {
  const std::string replacement = replacement_path(file_);
  const bool was_begun = file_exists(replacement) && file_exists(provenance_path(replacement));
  if (run_.resume && !was_begun) return;
  Contents contents;
  try {
    contents = Contents::of(source());
  } catch (const InputError&) {
    // It is of a later version.
    if (!run_.overwrite) throw;
  }
  bool is_unfinished = contents.kind == Contents::Kind::unfinished;
  if (was_begun || (!is_unfinished && bytes_on_disk() > 0)) {
    start_replacement(is_new_ ? Contents() : std::move(contents));
    refuse_to_replace_input();
    if (run_.resume) return;
    is_unfinished = Contents::of(source()).kind != Contents::Kind::other;
  }
  if (!is_unfinished || run_.overwrite) return;
  if (is_new_) {
    run_.tell(fmt::format("{} is gone, so its unfinished sweep is dropped", path_));
    forget_table(file_);
    return;
  }
  throw InputError(
      worded("{} holds an unfinished sweep, which `resume` finishes; to drop it, remove the "
             "file, or give a sweep `overwrite`",
             path_));
}

void OutputFile::start_replacement(Contents contents) {
  if (original_) return;
  close_path();
  original_ = {file_, std::move(contents)};
  path_ = replacement_path(file_);
  try_path();
}

// The provenance changes first, so that the old one never stands beside the new contents.
void OutputFile::replace_original(const std::optional<Provenance>& provenance) {
  require_in_place();
  const std::string original = original_->path;
  const FileBackup backup(provenance_path(original));
  try {
    provenance ? provenance->write(original) : forget_table(original);
    if (std::rename(file_.c_str(), original.c_str()) != 0) throw write_failure(original, errno);
  } catch (...) {
    backup.restore();
    throw;
  }
  original_.reset();
  forget_table(std::exchange(file_, original));
  path_ = file_;
  remove_checkpoint(file_);
  sync_folder_of(file_);
}

// Under its own name, no later run overwrites it, or takes it for work to resume.
void OutputFile::set_aside(const std::optional<Provenance>& provenance, std::string_view cause) {
  require_in_place();
  const std::string aside = free_path_beside(original_->path, "new");
  provenance ? provenance->write(aside) : forget_table(aside);
  if (std::rename(file_.c_str(), aside.c_str()) != 0) throw write_failure(aside, errno);
  const std::string original = std::exchange(original_, std::nullopt)->path;
  forget_table(std::exchange(file_, aside));
  path_ = file_;
  was_set_aside_ = true;
  sync_folder_of(file_);
  run_.tell(fmt::format("{} is kept, and the new output is {}, since {}", original, aside, cause));
}

std::string OutputFile::copy_aside() const {
  OutputFile copy(free_path_beside(file_, "old"), Lock::none, run_);
  copy.claim();
  copy.take_permissions_of(file_);
  FileReader contents(source());
  copy.write_rest_of(contents);
  return copy.path_;
}

bool is_named_as_json_document(std::string_view path) {
  return detail::to_lower(path).ends_with(".json");
}

void OutputFile::frame(const Framing& framing) {
  is_image_ = framing.is_image;
  if (framing.is_json_list && is_named_as_json_document(run_.output))
    array_.emplace(framing.key, framing.members);
}

void OutputFile::fit_table_to_name() {
  if (holds_json_array(source()) == array_.has_value()) return;
  OutputFile rewritten(free_path_beside(file_, "rewritten"), Lock::exclusive, run_);
  rewritten.array_ = array_;
  rewritten.claim();
  rewritten.take_permissions_of(file_);
  try {
    rewritten.write_rest_of(*read_lines(source()));
    if (std::rename(rewritten.file_.c_str(), file_.c_str()) != 0) fail();
  } catch (...) {
    unlink(rewritten.file_.c_str());
    throw;
  }
  std::swap(descriptor_, rewritten.descriptor_);
  sync_folder_of(file_);
}

void OutputFile::write_rest_of(std::istream& source) {
  std::string part(1 << 16, '\0');
  do {
    source.read(part.data(), static_cast<std::streamsize>(part.size()));
    write(std::string_view(part).substr(0, source.gcount()));
  } while (source);
  sync();
  confirm();
}

std::uint64_t OutputFile::bytes_on_disk() const {
  struct stat file {};
  if (descriptor_ != kNotOpen && fstat(descriptor_, &file) != 0) fail();
  return file.st_size;
}

// mpirun gives its ranks a terminal, wherever their output goes from there.
bool OutputFile::is_terminal() const {
  return isatty(descriptor_) != 0 && !Launch::of_this_process().by_launcher;
}

void OutputFile::fail() const {
  throw write_failure(path_.empty() ? "standard output" : path_, errno);
}

bool OutputFile::is_in_place() const { return file_.empty() || is_same_file(file_, descriptor_); }

void OutputFile::require_in_place() const {
  if (!is_in_place())
    throw OutputError(fmt::format("{} was removed or replaced while it was being written", path_));
}

void OutputFile::claim() {
  if (descriptor_ == kNotOpen) open_path();
}

void OutputFile::cut_to(std::uint64_t bytes) {
  claim();
  if (array_ && !file_.empty()) bytes = array_->go_on_from(source(), bytes);
  const auto offset = static_cast<off_t>(bytes);
  if (regular_file_ &&
      (ftruncate(descriptor_, offset) != 0 || lseek(descriptor_, offset, SEEK_SET) < 0))
    fail();
  bytes_ = bytes;
  started_ = true;
}

void OutputFile::write_all(std::string_view text) {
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
      const std::size_t whole =
          array_ ? 0 : text.substr(0, text.size() - rest.size()).rfind('\n') + 1;
      [[maybe_unused]] const bool cut =
          regular_file_ && ftruncate(descriptor_, static_cast<off_t>(bytes_ + whole)) == 0;
    }
  }
  if (write_error_ != 0) errno = write_error_, fail();
  bytes_ += text.size();
}

// A file's array is closed after every write, so that it parses however the run ends.
void OutputFile::write_framed(std::string_view text) {
  if (!array_) return write_all(text);
  if (!regular_file_) return write_all(array_->framed(text));
  const std::string framed = array_->framed(text);
  const std::string closing = array_->closing();
  try {
    write_all(framed + closing);
  } catch (const OutputError&) {
    // There was room for it before.
    [[maybe_unused]] const bool is_closed =
        bytes_ > 0 &&
        pwrite(descriptor_, closing.data(), closing.size(), static_cast<off_t>(bytes_)) > 0;
    throw;
  }
  bytes_ -= closing.size();
  if (lseek(descriptor_, static_cast<off_t>(bytes_), SEEK_SET) < 0) fail();
}

void OutputFile::write(std::string_view text) {
  if (is_image_ && text.empty()) return;
  // A pipe or a terminal may block for ever, so only a file holds an exit back.
  const StopToken::ExitDelay delay(regular_file_ ? run_.context.stop : nullptr);
  if (!regular_file_ && run_.before_terminal_write && is_terminal()) run_.before_terminal_write();
  if (!started_) {
    // A name such as /dev/stdout may lead to a file that the shell is appending to.
    cut_to(regular_file_ && file_.empty() && path_.starts_with("/dev/") ? bytes_on_disk() : 0);
    if (!file_.empty()) forget_table(file_);
    write_all(header_);
  }
  write_framed(text);
}

// The system reports a loss only once, and a later call would succeed.
void OutputFile::sync() {
  if (regular_file_ && sync_error_ == 0) sync_error_ = sync_file(descriptor_);
  if (sync_error_ != 0) errno = sync_error_, fail();
}

// Closing a copy keeps the lock.
void OutputFile::confirm() const {
  if (path_.empty()) return;
  if (const int copy = dup(descriptor_); copy >= 0 && close(copy) != 0) fail();
}

void OutputFile::finish(Status status) {
  if (std::exchange(finished_, true)) return;
  const bool is_whole = status <= Status::answer_is_no;
  if (last_writes_) last_writes_();
  // With every row missing, a header alone would only replace what the file held.
  if (!started_ && (!is_whole || is_image_)) return;
  write("");
  if (array_ && !regular_file_) write_all(array_->closing());
  confirm();
  if (!original_) return;
  sync();
  is_draft_ = false;
  if (!is_whole && !(status == Status::limit && run_.overwrite))
    return set_aside(std::nullopt, "it is not whole");
  if (find_loss_ && !run_.overwrite) {
    if (const std::optional<std::string> loss = find_loss_(*this))
      return set_aside(std::nullopt, worded("{}; `overwrite` would have replaced it", *loss));
  }
  const bool held_sweep = original_->contents.kind == Contents::Kind::finished;
  replace_original(std::nullopt);
  if (held_sweep) run_.tell(fmt::format("{} held a sweep, which is now replaced", path_));
}

void OutputFile::fill(const std::function<void()>& write_results) {
  is_draft_ = true;
  try {
    write_results();
  } catch (const Error& error) {
    if (error.code() != Status::output_failed) finish(error.code());
    throw;
  }
  finish(Status::done);
}

}  // namespace lightsout::runs

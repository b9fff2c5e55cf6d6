#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <lightsout/runs/detail/store/files.hpp>
#include <lightsout/runs/detail/store/provenance.hpp>
#include <lightsout/runs/run.hpp>

namespace lightsout::runs {

/// A file that is kept until its replacement is whole.
struct Original {
  std::string path;
  Contents contents;
};

/// What an output must know of the bytes that it gets.
struct Framing {
  /// In a file named *.json, lines of JSON become an array; with a key, that member of an object.
  bool is_json_list = false;
  std::string_view key = {};
  /// An image of nothing is not written.
  bool is_image = false;
  /// See JsonArray.
  std::function<std::string()> members = {};
};

bool is_named_as_json_document(std::string_view path);

/// The only code that opens an output: standard output, or a file. Failures throw OutputError.
///
/// A path that cannot be written fails at once. A regular file is locked against other runs, and
/// one that has contents keeps them until a whole replacement is renamed over it.
class OutputFile {
 public:
  enum class Lock { exclusive, none };

  OutputFile(std::string path, Lock lock, RunOptions run);
  /// The run's output. Throws InputError if it is also one of the inputs, or if it holds unfinished
  /// work and the run neither resumes nor overwrites. A file with any other contents gets a
  /// replacement, unless the run resumes it.
  explicit OutputFile(const RunOptions& run);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  const RunOptions& run() const { return run_; }
  /// As the user wrote it.
  const std::string& name() const { return path_; }
  /// The path with links followed; empty unless other files can stand beside it.
  const std::string& file() const { return file_; }
  /// For reading it back.
  FileSource source() const { return {file_, descriptor_}; }
  /// Whether this run makes the file.
  bool is_new() const { return is_new_; }
  std::uint64_t bytes_on_disk() const;
  bool is_terminal() const;

  /// Whether the path still leads to this file. If not, the files beside it may be another run's.
  bool is_in_place() const;
  void require_in_place() const;

  /// From now on this is a new file beside the present one, unless it is a replacement already.
  void start_replacement(Contents contents);
  /// Set while this is a replacement.
  const std::optional<Original>& original() const { return original_; }
  /// The original's provenance gives way to `provenance`, or to none.
  void replace_original(const std::optional<Provenance>& provenance);
  /// Keeps the original, gives the replacement a name of its own, and tells the run why.
  void set_aside(const std::optional<Provenance>& provenance, std::string_view cause);
  bool was_set_aside() const { return was_set_aside_; }

  /// Returns the path of the copy.
  std::string copy_aside() const;

  /// Makes and locks a new file now, and not at the first write. It is removed if none comes.
  void claim();
  /// Goes out ahead of the first write.
  void set_header(std::string header) { header_ = std::move(header); }
  void frame(const Framing& framing);
  /// Rewrites a table, in one step, if its name asks for an array and it has lines, or the reverse.
  void fit_table_to_name();
  /// Keeps this much of what was written, and goes on from there, with no header.
  void cut_to(std::uint64_t bytes);
  void write(std::string_view text);
  /// Waits for the disk. Any thread may call it.
  void sync();
  /// Throws what a network file system reports only on closing.
  void confirm() const;
  /// For results that can only be written once they are all known.
  void before_finish(std::function<void()> write) { last_writes_ = std::move(write); }
  /// Says why a whole list must not take its original's place, if there is a reason.
  using LossFinder = std::function<std::optional<std::string>(const OutputFile&)>;
  void guard_original(LossFinder find_loss) { find_loss_ = std::move(find_loss); }
  /// Ends the output of a run that went so. Only the first call counts.
  void finish(Status status);
  /// For a run that cannot be resumed: does the writing, and finishes. If that throws, as at a
  /// limit, the results so far are still written, but beside a file that has contents, and not over
  /// it.
  void fill(const std::function<void()>& write_results);

 private:
  [[noreturn]] void fail() const;
  void try_path();
  void open_path();
  void close_path();
  void refuse_to_replace_input() const;
  void protect_stored_work();
  void take_permissions_of(const std::string& path) const;
  void write_rest_of(std::istream& source);
  void write_framed(std::string_view text);
  void write_all(std::string_view text);

  RunOptions run_;
  std::string path_;
  std::string file_;
  std::optional<Original> original_;
  Lock lock_ = Lock::exclusive;
  int descriptor_ = 1;
  bool regular_file_ = false;
  bool is_new_ = false;
  bool started_ = false;
  bool finished_ = false;
  bool is_draft_ = false;
  bool was_set_aside_ = false;
  bool is_image_ = false;
  LossFinder find_loss_;
  std::optional<JsonArray> array_;
  int write_error_ = 0;
  std::atomic<int> sync_error_ = 0;
  std::uint64_t bytes_ = 0;
  std::string header_;
  std::function<void()> last_writes_;
};

}  // namespace lightsout::runs

#pragma once

#include <chrono>
#include <memory>

#include <lightsout/io/format.hpp>
#include <lightsout/runs/run_options.hpp>

namespace lightsout {

namespace runs {
class OutputFile;
}

/// The output of a run that is no sweep: standard output, or a file. Failures throw OutputError.
///
/// A path that cannot be written fails at once. A file that has contents keeps them until `finish`
/// renames a whole replacement over it.
class Output {
 public:
  /// Throws InputError if the file is one of the inputs, or holds an unfinished sweep.
  explicit Output(const RunOptions& run = {});
  ~Output();

  bool is_terminal() const;
  /// Says that rows or boards follow, in this format. In a file named *.json, lines of JSON then
  /// become an array, which with a key is that member of an object. An image of no boards is not
  /// written.
  void begin_list(Format format, std::string_view key = {});
  /// Goes out ahead of the first write.
  void set_header(std::string header);

  /// Nothing is buffered, so write whole rows, many at a time.
  void write(std::string_view text);
  /// For rows that come one by one. Those that come in quick succession go out together.
  void append(std::string_view text);
  /// For results that can only be written once they are all known.
  void before_finish(std::function<void()> write);

  void finish();
  /// Runs `write_all`, and finishes. If that throws, as at a limit, the results so far are still
  /// written, but beside a file that has contents, and not over it.
  void fill(const std::function<void()>& write_all);

 private:
  friend class runs::OutputFile;

  void write_appended();

  std::unique_ptr<runs::OutputFile> file_;
  std::string appended_;
  std::chrono::steady_clock::time_point written_at_;
};

}  // namespace lightsout

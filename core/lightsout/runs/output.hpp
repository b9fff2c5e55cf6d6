#pragma once

#include <memory>

#include <lightsout/runs/run_options.hpp>

namespace lightsout {

namespace runs {
class OutputFile;
}

/// The output of a run that is no sweep: standard output, or a file. Failures throw OutputError.
///
/// A path that cannot be written fails at once, but an existing file keeps its contents until there
/// is a result to put there, and a sweep's table until `finish`. Nothing is buffered, so write
/// whole rows, many at a time.
class Output {
 public:
  /// Throws InputError if the file is one of the inputs, or holds an unfinished sweep.
  explicit Output(const RunOptions& run = {});
  ~Output();

  bool is_terminal() const;
  /// Goes out ahead of the first write.
  void set_header(std::string header);
  void write(std::string_view text);
  /// For results that can only be written once they are all known.
  void before_finish(std::function<void()> write);
  void finish();

 private:
  friend class runs::OutputFile;

  std::unique_ptr<runs::OutputFile> file_;
};

}  // namespace lightsout

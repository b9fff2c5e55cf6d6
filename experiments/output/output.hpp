#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "experiments/cli/command.hpp"

namespace lightsout::cli {

/// Where results go: standard output, or the file of -o. Failures throw OutputError.
///
/// A path that cannot be written fails at once, but an existing file keeps its contents until there
/// is a result to put there. Nothing is buffered, so callers write whole rows, many at a time.
class Output {
 public:
  Output() = default;
  /// Throws InputError if the file is also one of the inputs.
  explicit Output(const Arguments& arguments);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  bool is_terminal() const;
  bool has_results() const { return started_ || last_writes_; }

  /// Goes out ahead of the first write.
  void set_header(std::string header) { header_ = std::move(header); }
  void write(std::string_view text);
  /// For results that can only be written once they are all known.
  void before_finish(std::function<void()> write) { last_writes_ = std::move(write); }
  /// Writes the header if nothing else was written, and closes the file.
  void finish();

 private:
  [[noreturn]] void fail() const;
  void write_all(std::string_view text);

  std::string path_;
  int descriptor_ = 1;
  bool regular_file_ = false;
  bool started_ = false;
  std::uint64_t bytes_ = 0;
  std::string header_;
  std::function<void()> last_writes_;
};

/// Writes the text to standard output.
void print(std::string_view text);

}  // namespace lightsout::cli

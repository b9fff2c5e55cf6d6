#pragma once

#include <string>

#include <lightsout/base/error.hpp>

namespace lightsout::cli {

/// Where several apply to one run, the highest stands.
enum class ExitCode {
  done = 0,
  answer_is_no = 1,
  bad_input = 2,
  limit = 3,
  output_failed = 4,
  check_failed = 5,
  internal_error = 6,
  interrupted = 130,
};

/// The output, or a file that stores work, cannot be written or read.
class OutputError : public Error {
 public:
  using Error::Error;

  static OutputError about(const std::string& path, int error_number);
};

/// Two methods gave different results.
class CheckError : public Error {
 public:
  using Error::Error;
};

}  // namespace lightsout::cli

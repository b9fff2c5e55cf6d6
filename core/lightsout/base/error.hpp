// What the library throws. A message is one line that names the cause.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace lightsout {

/// How a run went. Where several apply, the highest stands. Stored files hold the numbers, so they
/// do not change.
enum class Status {
  done = 0,
  answer_is_no = 1,  ///< a board is unsolvable, or a claim is rejected
  bad_input = 2,
  limit = 3,  ///< a result is missing, or is only a bound
  output_failed = 4,
  check_failed = 5,
  internal_error = 6,
  stopped = 130,
};

class Error : public std::runtime_error {
 public:
  Error(Status code, const std::string& message) : runtime_error(message), code_(code) {}
  Status code() const { return code_; }

 private:
  Status code_;
};

/// An argument or a file is malformed, or does not fit the rest of the request.
class InputError : public Error {
 public:
  explicit InputError(const std::string& message) : Error(Status::bad_input, message) {}
};

/// The job is valid, but too large for the memory allowed or for a stated limit.
class LimitError : public Error {
 public:
  explicit LimitError(const std::string& message) : Error(Status::limit, message) {}
};

/// The output, or a file that stores work, cannot be written or read.
class OutputError : public Error {
 public:
  explicit OutputError(const std::string& message) : Error(Status::output_failed, message) {}
};

/// A result that was checked did not hold.
class CheckError : public Error {
 public:
  explicit CheckError(const std::string& message) : Error(Status::check_failed, message) {}
};

/// The context's stop token, progress callback or deadline ended the computation.
class Cancelled : public Error {
 public:
  Cancelled() : Error(Status::stopped, "the computation was cancelled") {}

 protected:
  using Error::Error;
};

/// It was the deadline.
class TimedOut : public Cancelled {
 public:
  explicit TimedOut(double seconds, std::string_view job = "the work");

  double seconds() const { return seconds_; }

 private:
  double seconds_;
};

}  // namespace lightsout

// What the library throws. A message is one line that names the cause.
#pragma once

#include <stdexcept>
#include <string_view>

namespace lightsout {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An argument or a file is malformed, or does not fit the rest of the request.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The job is valid, but too large for the memory allowed or for a stated limit.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// The output, or a file that stores work, cannot be written or read.
class OutputError : public Error {
 public:
  using Error::Error;
};

/// A result that was checked did not hold.
class CheckError : public Error {
 public:
  using Error::Error;
};

/// The context's stop token, progress callback or deadline ended the computation.
class Cancelled : public Error {
 public:
  Cancelled() : Error("the computation was cancelled") {}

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

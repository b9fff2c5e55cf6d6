// What the library throws. A message is one line that names the cause.
#pragma once

#include <stdexcept>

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

/// The progress callback asked to stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("the computation was cancelled") {}
};

}  // namespace lightsout

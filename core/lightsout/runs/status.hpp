#pragma once

#include <exception>
#include <string>

#include <lightsout/base/error.hpp>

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

/// An exception as the user sees it.
struct Failure {
  static Failure of(const std::exception_ptr& exception);

  /// An exception that gives this failure again.
  std::exception_ptr exception() const;

  Status code = Status::done;
  std::string message;
};

}  // namespace lightsout

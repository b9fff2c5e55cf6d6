#pragma once

#include <exception>
#include <string>

#include "experiments/cli/exit_code.hpp"

namespace lightsout::cli {

/// An exception as the user sees it.
struct Failure {
  static Failure of(const std::exception_ptr& exception);

  /// An exception that gives this failure again.
  std::exception_ptr exception() const;

  ExitCode code = ExitCode::done;
  std::string message;
};

}  // namespace lightsout::cli

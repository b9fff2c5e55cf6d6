// The options that say what a run may use.
#pragma once

#include <lightsout/base/context.hpp>

#include "experiments/cli/command.hpp"

namespace lightsout::cli {

OptionGroup resource_options();

struct Resources {
  /// Also switches to the instruction set that the arguments name.
  explicit Resources(const Arguments& arguments);

  Context context() const { return {threads, memory}; }

  /// `base`, made to cancel its computation once the time limit has passed, counted from now.
  Context timed(const Context& base) const;

  /// The message for a job that `timed` cancelled.
  std::string out_of_time(std::string_view job) const;

  int threads;
  std::uint64_t memory;
  std::optional<double> time_limit;
  bool quiet;
};

}  // namespace lightsout::cli

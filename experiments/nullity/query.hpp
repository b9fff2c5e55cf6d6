// What the nullity command asks about one puzzle.
#pragma once

#include <lightsout/nullity/nullity.hpp>

#include "experiments/cli/command.hpp"

namespace lightsout::cli {

/// A puzzle's nullity, or nothing if the filter drops its row.
using RowValue = std::optional<std::uint64_t>;

struct NullityQuery {
  explicit NullityQuery(const Arguments& arguments);

  enum class Filter { none, singular, primitive };

  Method method;
  Filter filter = Filter::none;
  bool check;

  /// For the method asked for, and under --check for the second method too. Throws if either cannot
  /// run.
  Plan plan(const Puzzle& puzzle, const Context& context) const;

  /// By the method asked for, and under --check by a second one too.
  RowValue answer(Puzzle puzzle, const Context& context) const;

  /// Throws CheckError unless `second` gives the value that `first` gave.
  void confirm(const Puzzle& puzzle, const RowValue& value, Method first, Method second,
               const Context& context) const;

  RowValue evaluate(Puzzle puzzle, Method by, const Context& context) const;
};

}  // namespace lightsout::cli

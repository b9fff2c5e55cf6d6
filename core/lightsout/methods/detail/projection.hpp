// A method that can only find presses gets its quiet patterns and witnesses from here. Random
// presses, plus a solution of what they change, are a uniformly random quiet pattern. Chance
// decides only how many are drawn: each result is tested exactly, and the seeds are fixed.
#pragma once

#include <optional>

#include <lightsout/methods/detail/engine.hpp>

namespace lightsout::detail {

class PressFinder {
 public:
  PressFinder() = default;
  PressFinder(const PressFinder&) = delete;
  PressFinder& operator=(const PressFinder&) = delete;
  virtual ~PressFinder() = default;

  virtual std::uint64_t nullity() const = 0;
  /// Nothing if no presses make this change.
  virtual std::optional<BitMatrix> presses(const BitMatrix& change,
                                           const Context& context) const = 0;
};

using MakeFinder = std::unique_ptr<PressFinder> (*)(const Puzzle&, const Context&);

/// `make` is for the transposed puzzle, once a witness is needed.
std::unique_ptr<Engine> projecting_engine(const Puzzle& puzzle, std::unique_ptr<PressFinder> finder,
                                          MakeFinder make);

BitMatrix projected_patterns(const Puzzle& puzzle, const PressFinder& finder,
                             const Context& context);

}  // namespace lightsout::detail

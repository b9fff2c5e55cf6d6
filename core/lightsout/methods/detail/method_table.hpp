// A row of the table in method.cpp.
#pragma once

#include <lightsout/methods/detail/engine.hpp>

namespace lightsout::detail {

struct MethodRow {
  /// On which terms it answers one question.
  struct Terms {
    Plan (*plan)(const Puzzle&) = nullptr;  ///< null if it does not answer
    Method checked_by = Method::automatic;  ///< where it is the best method itself
    std::size_t pays_above = 0;             ///< `auto` passes it over up to this many cells
    bool takes_rings = true;
  };

  std::string_view name;
  Method value;
  /// If set, it takes only this rule, on a flat product of paths and rings without holes.
  std::optional<Rule::Kind> only_rule = {};
  Terms for_nullity = {};
  Terms for_solving = {};
  /// Null for the sieve, which makes whole tables, and so lives in nullity/.
  std::uint64_t (*nullity)(const Puzzle&, const Context&) = nullptr;
  std::unique_ptr<Engine> (*engine)(const Puzzle&, const Context&) = nullptr;
  BitMatrix (*patterns)(const Puzzle&, const Context&) = nullptr;
};

const MethodRow& row_of(Method method);

}  // namespace lightsout::detail

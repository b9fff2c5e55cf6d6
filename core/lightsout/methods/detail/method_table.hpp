// A row of the table in method.cpp.
#pragma once

#include <lightsout/methods/detail/engine.hpp>

namespace lightsout::detail {

struct MethodRow {
  /// On which terms it answers one question.
  struct Terms {
    Plan (*plan)(const Puzzle&) = nullptr;  ///< null if it does not answer
    /// Where it is the best method itself. Automatic stands for the next best.
    Method checked_by = Method::automatic;
    std::size_t pays_above = 0;  ///< `auto` passes it over up to this many cells
    bool takes_rings = true;
  };

  std::string_view name;
  Method value;
  /// If set, it takes only this rule, on a flat product of paths and rings without holes.
  std::optional<Rule::Kind> only_rule = {};
  /// If set, it takes only these puzzles, which `takes` names for a message.
  bool (*suits)(const Puzzle&) = nullptr;
  std::string_view takes = {};
  Terms for_nullity = {};
  Terms for_solving = {};
  /// Null for the sieve, which makes whole tables, and so lives in nullity/.
  std::uint64_t (*nullity)(const Puzzle&, const Context&) = nullptr;
  std::unique_ptr<Engine> (*engine)(const Puzzle&, const Context&) = nullptr;
  BitMatrix (*patterns)(const Puzzle&, const Context&) = nullptr;
  /// Whether each quiet pattern costs it as much as solving a board.
  bool solves_for_patterns = false;
};

const MethodRow& row_of(Method method);

}  // namespace lightsout::detail

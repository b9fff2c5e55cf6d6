#pragma once

#include <lightsout/io/source.hpp>
#include <lightsout/runs/sweep.hpp>

namespace lightsout::runs {

/// The parts of a Sweep that all questions share.
struct SweepSetting {
  /// Whether an option asks for a table, even of one puzzle.
  bool wants_rows() const { return echo || !rows.is_plain() || format == Format::graph6; }
  /// A preset may bring its own.
  Restriction only() const {
    return source.spec().preset ? source.single().only
                                : source.spec().only.value_or(Restriction::any);
  }

  const Source& source;
  Options options;
  /// With none, rows stay values.
  std::optional<Format> format;
  bool echo;
  const RunOptions& run;
  RowOptions rows = {};
  /// If set, it takes a source of one game.
  std::function<Status(const Game&)> if_single = {};
};

}  // namespace lightsout::runs

// What solve writes about one board.
#pragma once

#include <lightsout/solve/hand_method.hpp>

#include "experiments/output/boards.hpp"
#include "experiments/solve/cases.hpp"
#include "experiments/solve/workshop.hpp"

namespace lightsout::cli {

/// The two passes of solving by hand. There is no second for an unsolvable board.
struct Steps {
  Steps(const Puzzle& puzzle, const ChaseTable& table, const Board& change);

  Chased first;
  std::optional<Board> second;
};

class Report {
 public:
  Report(const Arguments& arguments, Output& output);

  void add(Rows& rows, std::uint64_t number, const Game& game, const Solved& solved,
           const Steps* steps);
  /// Under --top-row.
  void add_top_row(Rows& rows, std::uint64_t number, const BitVector& top_row);
  Format format() const { return printer_.format(); }
  void finish() { printer_.finish(); }

 private:
  void add_text(Rows& rows, std::uint64_t number, const Game& game, const Solved& solved,
                const Steps* steps);
  void add_steps_text(Rows& rows, const Game& game, const Solved& solved, const Steps& steps);
  void add_json(Rows& rows, std::uint64_t number, const Game& game, const Solved& solved,
                const Steps* steps);
  void add_csv(Rows& rows, std::uint64_t number, const Game& game, const Solved& solved);

  BoardPrinter printer_;
  bool all_;
  bool top_row_;
  Table table_;
};

}  // namespace lightsout::cli

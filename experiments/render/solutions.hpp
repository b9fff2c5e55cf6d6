// What solve writes about one board.
#pragma once

#include "experiments/render/boards.hpp"

namespace lightsout::cli {

class SolutionPrinter : public SolutionWriter {
 public:
  SolutionPrinter(const Arguments& arguments, Output& output);

  double bytes_for(const Game& game) const override;
  void write(std::uint64_t number, const Game& game, const Level* level, const Solution& solution,
             TextBuffer& out) override;

  /// Under --top-row.
  void add_top_row(TextBuffer& out, std::uint64_t number, const BitVector& top_row);

 private:
  void add_text(TextBuffer& out, std::uint64_t number, const Game& game, const Solution& solution,
                std::string_view echo);
  void add_rows(TextBuffer& out, std::uint64_t number, const Game& game, const Solution& solution,
                const ValueObject& echo);
  void add_hint_text(TextBuffer& out, std::uint64_t number, const Game& game,
                     const Solution& solution, std::string_view echo) const;
  void add_steps_text(TextBuffer& out, const Game& game, const Solution& solution);
  ValueObject as_json(std::uint64_t number, const Game& game, const Solution& solution) const;

  BoardPrinter printer_;
  bool all_;
  bool top_row_;
  bool closest_;
  bool hint_;
  bool echo_;
  TableWriter table_;
};

}  // namespace lightsout::cli

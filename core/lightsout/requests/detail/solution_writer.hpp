#pragma once

#include <string>
#include <vector>

#include <lightsout/io/source.hpp>
#include <lightsout/requests/detail/sink.hpp>

namespace lightsout::requests {

/// What solve says of one board: a row, a record, or text and pictures.
class SolutionWriter {
 public:
  /// Throws InputError if the options do not fit the format. The rows are a table's, or else those
  /// of a list of boards.
  SolutionWriter(const Request& request, const SolveOptions& options);

  const Columns& columns() const { return columns_; }
  /// Throws InputError if the options do not fit the game.
  void require_fit(const Game& game) const;
  /// `level` is for the option "echo".
  void write(const Game& game, const Level* level, const Solution& solution, Reply& reply) const;
  void write_top_row(const std::string& row, Reply& reply) const;

 private:
  enum class Field {
    solvable,
    presses,
    proven,
    solution,
    sequence,
    lights_left,
    hint,
    top_row,
    witness,
    name,
    start,
    target
  };
  struct Answered;

  void note_gaps(const Solution& solution, Reply& reply) const;
  Value value_of(Field field, const Answered& board, const Board* presses) const;
  ValueList row_of(const Answered& board, const Board* presses) const;
  ValueObject record_of(const Answered& board) const;
  void write_text(const Answered& board, Reply& reply) const;
  void write_pictures(const Answered& board, Reply& reply) const;

  const Request& request_;
  SolveOptions options_;
  bool top_row_;
  bool hint_;
  bool echo_;
  bool filters_;
  bool has_records_;
  std::vector<Field> fields_;
  Columns columns_;
};

}  // namespace lightsout::requests

#pragma once

#include <memory>
#include <optional>

#include <lightsout/io/input.hpp>
#include <lightsout/puzzle/game.hpp>
#include <lightsout/questions/solving.hpp>

namespace lightsout {

struct StatedAnswer {
  bool solvable = false;
  /// The solution, or else the witness. It is empty if the answer has just a top row, or no
  /// witness.
  Board board;
  std::optional<std::uint64_t> number = {};
  std::optional<std::uint64_t> presses = {};
  /// Under a press restriction: the labels, with spaces between them.
  std::optional<std::string> sequence = {};
  std::optional<std::string> hint = {};
  /// All else that it says and that can be replayed.
  Claim rest = {};

  /// The whole of it. Throws InputError on a label that is none of these.
  Claim claim(const Labels& buttons) &&;
};

/// Reads what `lightsout solve` writes in JSON: answers, or the rows of a table.
class AnswerReader {
 public:
  explicit AnswerReader(Input input, Residue modulus = 2);

  /// Nothing at the end. Throws InputError on a bad answer, and LimitError on one too large.
  /// A game gives the answer its modulus.
  std::optional<StatedAnswer> next(const std::shared_ptr<const Game>& game = {});

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace lightsout

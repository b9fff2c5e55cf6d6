#pragma once

#include <memory>
#include <optional>

#include <lightsout/io/input.hpp>
#include <lightsout/questions/verdict.hpp>

namespace lightsout {

struct StatedAnswer {
  bool solvable = false;
  /// The solution, or else the witness. It is empty if only a press restriction stands in the way,
  /// or the answer has just a top row.
  Board board;
  std::optional<std::uint64_t> number = {};
  std::optional<std::uint64_t> presses = {};
  /// Under a press restriction: the labels, with a space after each.
  std::optional<std::string> sequence = {};
  std::optional<std::string> hint = {};
  /// All else that it says and that can be replayed.
  Claim rest = {};

  /// The whole of it. Throws InputError on a label that is none of these.
  Claim claim(const Labels& buttons) &&;
};

/// Reads what `lightsout solve --format json` writes.
class AnswerReader {
 public:
  explicit AnswerReader(Input input);

  /// Nothing at the end. Throws InputError on a bad answer, and LimitError on one too large.
  std::optional<StatedAnswer> next();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace lightsout

#pragma once

#include <memory>
#include <optional>

#include <lightsout/io/input.hpp>
#include <lightsout/puzzle/layout.hpp>

namespace lightsout {

struct StatedAnswer {
  bool solvable = false;
  /// The solution, or else the witness; empty if only a press restriction stands in the way.
  Board board;
  std::optional<std::uint64_t> number = {};
  std::optional<std::uint64_t> presses = {};
  /// Under a press restriction: the labels, with a space after each.
  std::optional<std::string> sequence = {};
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

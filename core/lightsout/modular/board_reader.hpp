// Reading boards, stencils and matrices of numbers; docs/modular.md has the forms.
#pragma once

#include <lightsout/io/problem_reader.hpp>
#include <lightsout/modular/verdict.hpp>

namespace lightsout::modular {

/// A board, with what its file says of it.
struct Problem {
  Board board;
  /// Zero at each hole, if any were drawn.
  std::optional<BitMatrix> mask = {};
  /// Where it starts in its file.
  std::size_t line = 0;
  /// The lights to be reached, if the level gives them.
  std::optional<Board> target = {};
  /// Whether `lightsout solve` wrote this for an unsolvable board. It is then the witness, or
  /// empty.
  bool unsolvable = false;
  /// An answer's field "board", and what it says beside its picture.
  std::optional<std::uint64_t> number = {};
  Claim rest = {};
};

/// Reads the boards of a file in text, CSV or JSON, one at a time.
class BoardReader {
 public:
  BoardReader(Input input, Residue modulus, const ReadOptions& options = {},
              const Context& context = {});

  /// Nothing at the end. Throws InputError on a bad board, and LimitError on one too large.
  std::optional<Problem> next();
  const Input& input() const;

 private:
  struct State;

  std::shared_ptr<State> state_;
};

/// Reads a file that holds one board. Throws InputError if it holds none, or several.
Problem read_problem(Input input, Residue modulus, const ReadOptions& options = {},
                     const Context& context = {});

/// Reads rows of integers, Matrix Market, or any file of 0 and 1 that `lightsout::read_matrix`
/// takes as an image or an alist. An entry past 64 bits needs a modulus, and is reduced by it.
IntegerMatrix read_matrix(Input input, std::optional<Residue> modulus = {},
                          const Context& context = {});

}  // namespace lightsout::modular

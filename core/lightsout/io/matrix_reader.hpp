#pragma once

#include <variant>

#include <lightsout/io/problem_reader.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout {

/// The matrix that a file holds, with a row for each light and a column for each button: in Matrix
/// Market, in alist, or as any picture. Its entries are any integers. With modulus 2 it is a
/// Puzzle; with another, or with none for the integers, an IntegerMatrix. Throws InputError or
/// LimitError.
std::variant<Puzzle, IntegerMatrix> read_matrix(Input input, std::optional<Residue> modulus = 2,
                                                const Context& context = {});

/// Likewise a stencil, in which a hole is 0. Of the options, only the lit symbols count.
std::variant<BitMatrix, IntegerMatrix> read_stencil(Input input, std::optional<Residue> modulus,
                                                    const ReadOptions& options = {});

}  // namespace lightsout

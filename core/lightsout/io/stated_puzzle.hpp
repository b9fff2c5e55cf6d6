// How a file of boards says which puzzle they are for; docs/formats.md has the grammar. A statement
// is one line, as in "size=6x6 rule=knight". It holds every value itself, and names no file.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <lightsout/io/format.hpp>
#include <lightsout/io/input.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout {

/// Empty for the plain grid of two states. For a pack it is never empty, and lists each button's
/// lights, unless the puzzle is a grid of more than 10,000 cells.
std::string statement_of(const Game& game, bool for_pack = false);

/// As a line of comment; or in CSV and JSON as a field, with a comma before it.
std::string statement_in(Format format, std::string_view statement);

/// Puts such a field last in the row that ends the text.
void add_last_field(std::string& text, Format format, std::string_view field);

std::span<const std::string_view> statement_keys();

/// Whether a text is meant as a statement, and is not some other title. It may yet be damaged.
bool is_statement(std::string_view text);

/// The statement in a trimmed line of comment, or else an empty text.
std::string_view statement_in_comment(std::string_view line);

/// Whether presses have the same effects, however those are described.
bool act_alike(const Puzzle& a, const Puzzle& b, Residue modulus);
bool act_alike(const Rule& a, const Rule& b, Residue modulus);

class StatementReader {
 public:
  /// Equal statements in a row share their game. An InputError names this line of the input.
  const std::shared_ptr<const Game>& read(std::string_view statement, const Input& input,
                                          std::size_t line);

 private:
  std::string last_;
  std::shared_ptr<const Game> game_;
};

}  // namespace lightsout

// Confirms a table of experiments/results/, whose columns say what it claims.
// Usage: lightsout_recount [--torus] [--modulus P] [--search MOST_NULLITY] [LEAST_SIDE [MOST_SIDE]]
//        < TABLE
//
// A primitive size is counted again. A solution is replayed, and a hardest board is solved. Up to
// the nullity of --search, a search confirms that no solution is shorter.
#include <algorithm>
#include <iostream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>

#include "tests/recount/recount.hpp"

namespace recount {
namespace {

struct Settings {
  bool is_torus = false;
  int prime = 2;
  Number most_nullity = 0;
  std::vector<Number> sides;
};

using Row = std::map<std::string, std::string>;

void require(bool holds, const std::string& fault) {
  if (!holds) throw std::runtime_error(fault);
}

std::vector<std::string> fields_of(const std::string& line) {
  std::vector<std::string> fields;
  std::istringstream stream(line);
  for (std::string field; std::getline(stream, field, ',');) fields.push_back(field);
  return fields;
}

std::vector<bool> bits_of(const std::string& text) {
  std::vector<bool> bits;
  for (const char digit : text) {
    if (digit == '0' || digit == '1') bits.push_back(digit == '1');
  }
  return bits;
}

std::string confirm_primitive(Number side, Number nullity, int prime) {
  Number found = 0;
  if ((side + 1) % prime != 0) {
    found =
        prime == 2 ? primitive_nullity_mod_2(side + 1) : primitive_nullity_mod_odd(side + 1, prime);
  } else if (side <= 40 && std::ranges::none_of(primes_of(side + 1), [&](Number p) {
               return grid_nullity((side + 1) / p - 1, prime) > 0;
             })) {
    found = grid_nullity(side, prime);
  }
  require(found > 0 && found == nullity, "it is not primitive with that nullity");
  return "is primitive";
}

std::string confirm_presses(std::size_t side, const Row& row, const Settings& settings) {
  const Number presses = std::stoull(row.at("presses"));
  const bool is_worst = row.contains("start");
  const Board board{side, settings.is_torus,
                    is_worst ? bits_of(row.at("start")) : std::vector<bool>(side * side, true)};
  require(board.lit.size() == side * side, "the board has another size");
  const Solutions solutions = solutions_of(board);
  require(solutions.nullity == std::stoull(row.at("nullity")), "the nullity differs");
  if (!is_worst) {
    const std::vector<bool> witness = row.contains("top_row")
                                          ? chased(board, bits_of(row.at("top_row")))
                                          : bits_of(row.at("solution"));
    require(solves(board, witness), "the witness leaves a light on");
    require(static_cast<Number>(std::ranges::count(witness, true)) == presses,
            "the witness has another number of presses");
  }
  if (solutions.nullity > std::min<Number>(settings.most_nullity, 64) ||
      (!is_worst && row.at("proven") != "true"))
    return is_worst ? "has a solvable board" : "has a solution of that length";
  // The split needs a grid. Where all scores are low, it also has too many pairs.
  const Number fewest = is_worst || settings.is_torus ? fewest_by_transform(solutions)
                                                      : fewest_by_split(solutions, side, presses);
  require(fewest == presses, "the fewest presses are " + std::to_string(fewest));
  return is_worst ? "has a board that needs that many presses" : "has that minimum";
}

void confirm_table(const Settings& settings) {
  std::string line;
  std::getline(std::cin, line);
  const std::vector<std::string> names = fields_of(line);
  bool has_rows = false;
  while (std::getline(std::cin, line)) {
    const std::vector<std::string> fields = fields_of(line);
    Row row;
    for (std::size_t i = 0; i < names.size(); ++i) row[names[i]] = fields.at(i);
    const Number side = std::stoull(row.at("rows"));
    const std::vector<Number>& sides = settings.sides;
    if ((!sides.empty() && side < sides[0]) || (sides.size() > 1 && side > sides[1])) continue;
    has_rows = true;
    std::cout << "Side " << side << ' ' << std::flush;
    std::cout << (row.contains("presses")
                      ? confirm_presses(side, row, settings)
                      : confirm_primitive(side, std::stoull(row.at("nullity")), settings.prime))
              << ".\n";
  }
  require(has_rows, "the table has no such rows");
}

}  // namespace
}  // namespace recount

int main(int count, char** arguments) {
  try {
    recount::Settings settings;
    const std::vector<std::string> words(arguments + 1, arguments + count);
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i] == "--torus")
        settings.is_torus = true;
      else if (words[i] == "--modulus")
        settings.prime = std::stoi(words.at(++i));
      else if (words[i] == "--search")
        settings.most_nullity = std::stoull(words.at(++i));
      else
        settings.sides.push_back(std::stoull(words[i]));
    }
    const int prime = settings.prime;
    recount::require(prime == 2 || prime == 3 || prime == 5 || prime == 7,
                     "the modulus is 2, 3, 5 or 7");
    recount::confirm_table(settings);
  } catch (const std::exception& error) {
    std::cout << "is not confirmed: " << error.what() << ".\n";
    return 1;
  }
}

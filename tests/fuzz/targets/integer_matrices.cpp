// Stencils and matrices of integers, as rows and in Matrix Market.
#include <lightsout/modular/board_reader.hpp>

#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

const Target kIntegerMatricesTarget("integer_matrices", [](std::string_view data) {
  const auto read = [&](std::optional<modular::Residue> modulus, modular::IntegerMatrix& matrix) {
    return accepts([&] {
      matrix =
          modular::read_matrix(Input::from_string(std::string(data)), modulus, small_context());
    });
  };
  modular::IntegerMatrix whole;
  modular::IntegerMatrix reduced;
  const bool has_whole = read({}, whole);
  require(read(12, reduced) || !has_whole, "a modulus refuses nothing more");
  require(!has_whole || whole.entries.size() == reduced.entries.size(),
          "a modulus changes no entry that fits");
  for (const auto& [row, col, value] : reduced.entries)
    require(row < reduced.rows && col < reduced.cols, "an entry lies inside");
});

}  // namespace lightsout::fuzz

// Stencils and matrices of integers, as rows and in Matrix Market.
#include <lightsout/io/matrix_reader.hpp>

#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

const Target kIntegerMatricesTarget("integer_matrices", [](std::string_view data) {
  const auto read = [&](std::optional<Residue> modulus, IntegerMatrix& matrix) {
    return accepts([&] {
      matrix = std::get<IntegerMatrix>(
          read_matrix(Input::from_string(std::string(data)), modulus, small_context()));
    });
  };
  IntegerMatrix whole;
  IntegerMatrix reduced;
  const bool has_whole = read({}, whole);
  if (!read(12, reduced)) return;
  require(!has_whole || whole.entries.size() >= reduced.entries.size(), "a modulus adds no entry");
  for (const auto& [row, col, value] : reduced.entries)
    require(row < reduced.rows && col < reduced.cols, "an entry lies inside");
});

}  // namespace lightsout::fuzz

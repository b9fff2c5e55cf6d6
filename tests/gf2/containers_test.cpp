#include <lightsout/base/error.hpp>
#include <lightsout/gf2/bit_matrix.hpp>

#include "tests/support/catch.hpp"

namespace lightsout::test {

TEST_CASE("a bit vector keeps its size, and its padding stays zero") {
  for (const std::size_t size : {0, 1, 63, 64, 65}) {
    const BitVector ones(size, true);
    CHECK(ones.count() == size);
    CHECK(ones == BitVector::from_string(std::string(size, '1')));
    CHECK(BitVector(BitVector(128, true).words(), size) == ones);
    CHECK(dot(ones, ones) == (size % 2 == 1));
  }
  CHECK((BitVector::from_string("0110") ^ BitVector::from_string("0011")).to_string() == "0101");
  CHECK_THROWS_AS(BitVector(3) ^ BitVector(4), InputError);
  CHECK_THROWS_AS(BitVector::from_string("012"), InputError);
}

TEST_CASE("a bit matrix is a value") {
  BitMatrix a = BitMatrix::from_strings({"110", "011"});
  BitMatrix b = a;
  b.swap_rows(0, 1);
  CHECK(a.to_string() == "110/011");
  b ^= a;
  CHECK(b.to_string() == "101/101");
  a = std::move(b);
  CHECK(a.count() == 4);
  CHECK(BitMatrix(0, 3) != BitMatrix(0, 4));
  CHECK_THROWS_AS(BitMatrix::from_strings({"110", "01"}), InputError);
  CHECK_THROWS_AS(a ^= BitMatrix(3, 2), InputError);
}

TEST_CASE("a matrix too large to allocate is refused") {
  CHECK_THROWS_AS(BitMatrix(SIZE_MAX, SIZE_MAX), LimitError);
  CHECK_THROWS_AS(BitMatrix(std::size_t{1} << 58, 4096), LimitError);
}

}  // namespace lightsout::test

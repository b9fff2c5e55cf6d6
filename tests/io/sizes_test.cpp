#include <lightsout/base/error.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/io/source.hpp>

#include "tests/support/catch.hpp"

namespace lightsout::test {
namespace {

std::string listed(std::string_view text) {
  std::string all;
  for (const SizeRange& range : parse_sizes(text)) {
    for (std::uint64_t i = 0; i < range.count(); ++i) all += to_string(range.at(i)) + " ";
  }
  return all;
}

}  // namespace

TEST_CASE("sizes are listed by rows, then columns, then layers") {
  CHECK(listed("5,9x3") == "5x5 9x3 ");
  CHECK(listed("2..4") == "2x2 3x3 4x4 ");
  CHECK(listed("1..2x3..4") == "1x3 1x4 2x3 2x4 ");
  CHECK(listed("4x1..2x2..3") == "4x1x2 4x1x3 4x2x2 4x2x3 ");
  CHECK(listed(" 5 X 7, 2\u00d73") == "5x7 2x3 ");
  CHECK(listed("2^3-1..2^3") == "7x7 8x8 ");
}

TEST_CASE("numbers are exact however they are written") {
  CHECK(parse_integer("1e6") == 1'000'000);
  CHECK(parse_integer("2.5e3") == 2500);
  CHECK(parse_integer("1e+05") == 100'000);
  CHECK(parse_integer("10^18+1") == 1'000'000'000'000'000'001);
  CHECK(parse_integer("3*2^20-1") == 3'145'727);
  CHECK(parse_integer("2^64-1") == UINT64_MAX);
  CHECK(parse_integer("1^99999999999999") == 1);
  CHECK(parse_bytes("1.5G") == 1536 << 20);
  CHECK(parse_bytes("512") == 512);
  CHECK(parse_seconds("1.5m") == 90);
  CHECK(parse_seconds("90") == 90);
}

TEST_CASE("bad sizes and numbers are refused") {
  for (const char* text : {"",
                           "0",
                           "-5",
                           "9..3",
                           "5x",
                           "x5",
                           "5,",
                           "1e30",
                           "2^62+1",
                           "1.5",
                           "1...4",
                           "1..2..3",
                           "1x2x3x4",
                           "five",
                           "2^",
                           "2^-1",
                           "9^9999999999999",
                           "100-1",
                           "18446744073709551621",
                           "5 5",
                           "1e-1"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(parse_sizes(text), InputError);
  }
  CHECK_THROWS_AS(parse_sizes("1..1e18x1..1e18"), LimitError);
  for (const char* text : {"", "0", "-1G", "8Q", "nan", "inf", "G"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(parse_bytes(text), InputError);
    CHECK_THROWS_AS(parse_seconds(text), InputError);
  }
}

}  // namespace lightsout::test

#include <fmt/core.h>

#include <lightsout/base/count.hpp>
#include <lightsout/base/error.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {
namespace {

// A number below 2^62 in any of a count's forms, and its value.
std::pair<Count, std::int64_t> count_in_any_form(Random& random) {
  const auto product = [&] {
    const std::size_t twos = random.between(0, random.chance(50) ? 3 : 30);
    const std::size_t base = random.between(2, 9);
    const std::size_t exponent = random.between(0, random.chance(50) ? 2 : 9);
    std::int64_t value = std::int64_t{1} << twos;
    for (std::size_t i = 0; i < exponent; ++i) value *= static_cast<std::int64_t>(base);
    return std::pair(Count{fmt::format("2^{}*{}^{}", twos, base, exponent)}, value);
  };
  const auto [count, value] = product();
  if (random.chance(40)) {
    const std::int64_t near =
        (random.chance(25) ? -value : value) + static_cast<std::int64_t>(random.between(0, 2)) - 1;
    return {{std::to_string(near)}, near};
  }
  if (const auto [other, less] = product(); 2 * less <= value)
    return {{count.text + "-" + other.text}, value - less};
  return {count, value};
}

}  // namespace

TEST_CASE("counts in digits, powers and differences compare as their values do") {
  Random random(2604);
  for (int round = 0; round < rounds(3000); ++round) {
    const auto [a, a_value] = count_in_any_form(random);
    const auto [b, b_value] = count_in_any_form(random);
    INFO(a.text << " and " << b.text);
    REQUIRE((compare(a, b) == (a_value <=> b_value)));
    REQUIRE(a.in_full() == std::to_string(a_value));
    REQUIRE(std::is_eq(compare(a, {std::to_string(a_value)})));
  }
}

TEST_CASE("huge counts compare without being written out, unless they are too close") {
  const std::vector<Count> rising = {{"-1" + std::string(400, '0')},
                                     {"-7"},
                                     {"0"},
                                     {"2^64-1"},
                                     {"18446744073709551616"},
                                     {std::string(1000, '9')},
                                     {"10^1000"},
                                     {"2^4000-2^3999"},
                                     {"2^4000-7"},
                                     {"2^4000"},
                                     {"2^5000000-2^17"},
                                     {"3^9000000*5^2"},
                                     {"2^100000000000000000000"}};
  for (std::size_t i = 0; i < rising.size(); ++i) {
    for (std::size_t j = 0; j < rising.size(); ++j) {
      CAPTURE(i, j);
      CHECK((compare(rising[i], rising[j]) == (i <=> j)));
    }
  }
  CHECK(std::is_eq(compare({"4^2000"}, {"2^4001-2^4000"})));
  CHECK(Count{"2^65-3"}.words() == std::vector<std::uint64_t>{UINT64_MAX - 2, 1});
  CHECK_THROWS_AS(compare({"2^5000000"}, {"2^5000000-1"}), LimitError);
  CHECK_THROWS_AS(Count{"2^5000000"}.in_full(), LimitError);
}

}  // namespace lightsout::test

#include <lightsout/base/error.hpp>
#include <lightsout/questions/states.hpp>

#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/puzzles.hpp"
#include "tests/support/sets.hpp"

namespace lightsout::test {
namespace {

void check_methods(const Specimen& specimen, bool native_only) {
  INFO(specimen.description);
  const std::size_t expected = oracle::nullity(specimen.matrix);
  const auto check = [&] {
    for (const Method method : methods_for(specimen.puzzle)) {
      INFO("method " << name_of(method));
      REQUIRE(nullity(specimen.puzzle, {method}, {1}) == expected);
    }
  };
  on_every_set(check, native_only);
}

void check_widths_around(std::uint64_t width) {
  Random random(width);
  for (const std::uint64_t cols : {width - 1, width, width + 1}) {
    for (oracle::GridSpec spec : every_rule_and_topology({1, cols})) {
      spec.shape.rows = random.between(2, width > 200 ? 2 : 5);
      if (random.chance(30)) std::swap(spec.shape.rows, spec.shape.cols);
      check_methods(specimen_of(spec), width > 64);
    }
  }
}

}  // namespace

TEST_CASE("every method matches the oracle on all small boards, rules and topologies") {
  for (std::uint64_t rows = 1; rows <= 8; ++rows) {
    for (std::uint64_t cols = 1; cols <= 8; ++cols) {
      for (const auto& spec : every_rule_and_topology({rows, cols})) {
        check_methods(specimen_of(spec), true);
      }
    }
  }
}

TEST_CASE("every method matches the oracle on random puzzles") {
  Random random(13);
  for (int round = 0; round < rounds(1200); ++round) {
    check_methods(random_specimen(random, 13), round % 10 != 0);
  }
}

TEST_CASE("every method matches the oracle at widths around 64") { check_widths_around(64); }
TEST_CASE("every method matches the oracle at widths around 128", "[long]") {
  check_widths_around(128);
}
TEST_CASE("every method matches the oracle at widths around 256", "[long]") {
  check_widths_around(256);
}
TEST_CASE("every method matches the oracle at widths around 512", "[long]") {
  check_widths_around(512);
}

TEST_CASE("chasing in several passes matches the gcd") {
  for (const Topology topology : {Topology::grid, Topology::cylinder, Topology::torus}) {
    for (const Shape shape : {Shape{511, 511}, {512, 512}, {513, 527}, {1039, 1039}, {1020, 765}}) {
      const Puzzle puzzle(Grid{shape, {}, topology});
      INFO(describe(puzzle));
      CHECK(nullity(puzzle, {Method::chase}, {3}) == nullity(puzzle, {Method::gcd}));
    }
  }
}

TEST_CASE("the two chases agree where a mask has no hole") {
  Thinning thinning(4);
  for (const auto& spec : every_rule_and_topology({149, 179})) {
    if (spec.rule == "row-col") continue;
    if (thinning.skips()) continue;
    Grid grid{spec.shape,
              spec.rule == "stencil" ? Rule::from_stencil(spec.stencil) : Rule::named(spec.rule),
              spec.topology};
    const std::uint64_t expected = nullity(Puzzle(grid), {Method::chase});
    grid.mask = Random(0).matrix(149, 179, 100);
    CAPTURE(spec.rule, name_of(spec.topology));
    CHECK(nullity(Puzzle(grid), {Method::chase}) == expected);
  }
}

TEST_CASE("the gcd takes one huge side") {
  // With five rows the nullity depends only on the number of columns modulo 120, rings included.
  constexpr std::uint64_t kWholePeriods = std::uint64_t{15} << 58;
  for (const Topology topology : {Topology::grid, Topology::cylinder, Topology::torus}) {
    for (std::uint64_t cols = 25; cols <= 48; ++cols) {
      CHECK(nullity(Puzzle(Grid{{5, kWholePeriods + cols}, {}, topology}), {Method::gcd}) ==
            oracle::nullity(oracle::matrix_of({{5, cols}, "plus", topology})));
    }
  }
}

TEST_CASE("a check uses another method than the first") {
  Random random(14);
  for (int round = 0; round < 200; ++round) {
    const Puzzle puzzle = random_specimen(random, 9).puzzle;
    for (const Method method : methods_for(puzzle)) {
      const Method first = plan_nullity(puzzle, method).method;
      REQUIRE(plan_nullity(puzzle, second_method(puzzle, method)).method != first);
    }
  }
}

TEST_CASE("a method that does not fit the puzzle or the memory is refused") {
  const Puzzle knight(Grid{{300, 300}, Rule::named("knight")});
  CHECK_THROWS_AS(nullity(knight, {Method::gcd}), InputError);
  CHECK_THROWS_AS(nullity(knight, {Method::formula}), InputError);
  CHECK_THROWS_AS(nullity(knight, {Method::dense}, {.memory = 100 << 20}), LimitError);
  CHECK_THROWS_AS(nullity(knight, {Method::chase}, {.memory = 1000}), LimitError);
  CHECK_THROWS_AS(nullity(Puzzle(Grid{{kMaxSide, kMaxSide, kMaxSide}})), LimitError);
  CHECK_THROWS_AS(nullity(knight, {Method::chase}, {.progress = [](double) { return false; }}),
                  Cancelled);
}

}  // namespace lightsout::test

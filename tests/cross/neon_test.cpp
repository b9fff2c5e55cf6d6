#include <lightsout/base/machine.hpp>

#include "tests/support/catch.hpp"

// The other tests pass over a set that the CPU lacks.
TEST_CASE("the emulated CPU runs the NEON set") { CHECK(lightsout::instruction_set() == "neon"); }

// The product, pivot and polynomial kernels are tested through the library, under gf2/.
#include <algorithm>
#include <bitset>

#include <lightsout/base/error.hpp>
#include <lightsout/base/machine.hpp>

#include "kernels/dispatch.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"
#include "tests/support/sets.hpp"

namespace lightsout::test {
namespace {

std::vector<Word> random_words(Random& random, std::size_t count) {
  std::vector<Word> words(count);
  std::generate(words.begin(), words.end(), [&] { return random.word(); });
  return words;
}

}  // namespace

TEST_CASE("words are added and counted at every length and alignment") {
  on_every_set([] {
    Random random(1);
    for (std::size_t count = 0; count < 420; ++count) {
      CAPTURE(count);
      std::vector<Word> target = random_words(random, count + 2);
      const std::vector<Word> source = random_words(random, count + 1);
      std::vector<Word> expected = target;
      std::size_t ones = 0;
      for (std::size_t i = 1; i <= count; ++i) {
        expected[i] ^= source[i];
        ones += std::bitset<64>(source[i]).count();
      }
      kernels::active().add(target.data() + 1, source.data() + 1, count);
      REQUIRE(target == expected);
      REQUIRE(kernels::active().count_ones(source.data() + 1, count) == ones);
      const std::vector<Word> full(count, ~Word{0});
      REQUIRE(kernels::active().count_ones(full.data(), count) == 64 * count);
    }
  });
}

TEST_CASE("a sum of lines sees the new values of a source that trails its target") {
  on_every_set([] {
    Random random(2);
    for (std::size_t count = 0; count <= 10; ++count) {
      constexpr std::size_t kLines = 12;
      std::vector<Word> words = random_words(random, 8 * (count + kLines));
      std::vector<Word> expected = words;
      for (std::size_t i = 8 * count; i < words.size(); ++i) {
        expected[i] = 0;
        for (std::size_t back = 1; back <= count; ++back) expected[i] ^= expected[i - 8 * back];
      }
      std::vector<const Word*> sources(count);
      for (std::size_t s = 0; s < count; ++s) sources[s] = &words[8 * s];
      kernels::active().sum_lines(&words[8 * count], sources.data(), count, kLines);
      REQUIRE(words == expected);
    }
  });
}

TEST_CASE("an instruction set can be forced only if the CPU has it") {
  const std::string_view best = instruction_set();
  for (const InstructionSet& set : instruction_sets()) {
    if (set.supported) {
      use_instruction_set(set.name);
      CHECK(instruction_set() == set.name);
    } else {
      CHECK_THROWS_AS(use_instruction_set(set.name), InputError);
    }
  }
  CHECK(instruction_set() == best);
  CHECK_THROWS_WITH(use_instruction_set("mmx"), mentions("portable"));
}

}  // namespace lightsout::test

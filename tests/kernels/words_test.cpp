// The product, pivot and polynomial kernels are tested through the library, under gf2/.
#include <algorithm>
#include <array>
#include <bit>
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

TEST_CASE("the first near row is found, wherever its differences lie") {
  on_every_set([] {
    Random random(9);
    for (int round = 0; round < 300; ++round) {
      const BitMatrix rows = random.matrix(6, random.between(1, 900), 2);
      const BitVector centre = random.matrix(1, rows.cols(), 1).row_vector(0);
      const std::size_t radius = (rows.row_vector(3) ^ centre).count() / (1 + round % 2);
      std::size_t expected = 0;
      while (expected < 6 && (rows.row_vector(expected) ^ centre).count() > radius) ++expected;
      REQUIRE(kernels::active().first_near(centre.words().data(), rows.data(), rows.stride(), 6,
                                           rows.row_words(), radius) == expected);
    }
  });
}

TEST_CASE("the first near word is found in its run, and none past a run's end") {
  on_every_set([] {
    Random random(9);
    for (int round = 0; round < 200; ++round) {
      const std::vector<Word> words = random_words(random, 48);
      const Word centre = random.word();
      const int radius = static_cast<int>(random.between(20, 28));
      std::array<kernels::Run, 3> runs{};
      std::pair<std::size_t, std::uint32_t> expected{runs.size(), 0};
      for (std::size_t run = runs.size(); run-- > 0;) {
        const auto begin = static_cast<std::uint32_t>(random.between(0, 20));
        runs[run] = {begin, static_cast<std::uint32_t>(random.between(begin, 40))};
        for (std::uint32_t at = runs[run].end; at-- > begin;) {
          if (std::popcount(words[at] ^ centre) <= radius) expected = {run, at};
        }
      }
      const std::size_t run = kernels::active().first_near_in_runs(centre, radius, words.data(),
                                                                   runs.data(), runs.size());
      REQUIRE(std::pair(run, run < runs.size() ? runs[run].begin : 0) == expected);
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

TEST_CASE("keys are hashed by their nibbles, and a sift keeps the hashes that a bitmap has") {
  on_every_set([] {
    Random random(3);
    const auto draw = [&] { return static_cast<std::uint32_t>(random.word()); };
    for (std::size_t count = 0; count < 600; count += 1 + count / 8) {
      kernels::KeyHash hash{};
      for (auto& table : hash.by_nibble) std::ranges::generate(table, draw);
      std::vector<std::uint32_t> highs((count + 63) / 64 * 64);
      std::vector<std::uint16_t> lows(highs.size());
      std::vector<std::uint32_t> bitmap(std::size_t{1} << random.between(0, 8));
      std::ranges::generate(highs, draw);
      std::ranges::generate(lows, [&] { return static_cast<std::uint16_t>(draw()); });
      std::ranges::generate(bitmap, draw);
      std::vector<std::uint32_t> hashes(highs.size());
      kernels::active().hash_keys(hashes.data(), highs.data(), lows.data(), count, hash);
      std::vector<std::uint32_t> expected;
      for (std::uint32_t i = 0; i < count; ++i) {
        REQUIRE(hashes[i] ==
                (highs[i] ^ hash.by_nibble[0][lows[i] % 16] ^ hash.by_nibble[1][lows[i] / 16 % 16] ^
                 hash.by_nibble[2][lows[i] / 256 % 16] ^ hash.by_nibble[3][lows[i] / 4096]));
        if (std::bitset<32>(bitmap[hashes[i] / 32 % bitmap.size()])[hashes[i] % 32])
          expected.push_back(i);
      }
      std::vector<std::uint32_t> kept(count);
      kept.resize(kernels::active().sift(hashes.data(), count, bitmap.data(),
                                         static_cast<std::uint32_t>(bitmap.size() - 1),
                                         kept.data()));
      REQUIRE(kept == expected);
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

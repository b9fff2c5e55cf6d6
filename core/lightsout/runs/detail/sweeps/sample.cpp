#include <set>

#include <lightsout/runs/detail/sweeps/sample.hpp>

namespace lightsout::runs {

std::vector<std::uint64_t> draw_sample(std::uint64_t count, std::uint64_t size,
                                       const std::function<bool(std::uint64_t)>& is_singular,
                                       std::vector<std::uint64_t> known_singular,
                                       std::mt19937_64& random) {
  count = std::min(count, size);
  const std::uint64_t half = (count + 1) / 2;
  std::set<std::uint64_t> chosen;
  // The standard distributions differ between libraries, and a seed must mean one sample.
  while (chosen.size() < half && !known_singular.empty()) {
    std::swap(known_singular[random() % known_singular.size()], known_singular.back());
    chosen.insert(known_singular.back());
    known_singular.pop_back();
  }
  for (const bool singular : {true, false}) {
    for (std::uint64_t tries = 100 * count;
         is_singular && tries > 0 && chosen.size() < (singular ? half : count); --tries) {
      if (const std::uint64_t index = random() % size; is_singular(index) == singular) {
        chosen.insert(index);
      }
    }
  }
  while (chosen.size() < count) chosen.insert(random() % size);
  return {chosen.begin(), chosen.end()};
}

}  // namespace lightsout::runs

#include <algorithm>
#include <numeric>

#include <lightsout/modular/detail/coset.hpp>

namespace lightsout::modular {

Kernel::Kernel(const System& system, const Context& context)
    : modulus(system.ring().modulus()),
      buttons(system.chase().buttons()),
      generators(system.quiet_patterns(context)) {
  std::vector<std::size_t> last(buttons.size());
  for (std::size_t g = 0; g < generators.size(); ++g) {
    orders.push_back(modulus / system.kernel().pivot(g));
    for (std::size_t button = 0; button < last.size(); ++button) {
      if (generators[g][button] != 0) last[button] = g + 1;
    }
  }
  std::iota(buttons.begin(), buttons.end(), 0);
  const auto last_of = [&](std::uint32_t button) { return last[button]; };
  std::ranges::stable_sort(buttons, {}, last_of);
  for (std::size_t g = 0; g <= generators.size(); ++g)
    starts.push_back(std::ranges::upper_bound(buttons, g, {}, last_of) - buttons.begin());
  for (Vector& generator : generators) {
    const Vector given = generator;
    std::ranges::transform(buttons, generator.begin(), [&](auto button) { return given[button]; });
  }
}

double Kernel::count() const {
  return std::accumulate(orders.begin(), orders.end(), 1.0, std::multiplies());
}

void Lightest::offer(std::uint64_t sum, std::span<const Residue> presses) {
  const std::lock_guard lock(offering_);
  if (sum > sum_) return;
  if (sum < sum_) vectors_.clear(), has_more_ = false, sum_ = sum;
  Vector ordered(presses.size());
  for (std::size_t i = 0; i < presses.size(); ++i) ordered[kernel_.buttons[i]] = presses[i];
  vectors_.insert(std::move(ordered));
  if (vectors_.size() > most_) vectors_.erase(std::prev(vectors_.end())), has_more_ = true;
}

}  // namespace lightsout::modular

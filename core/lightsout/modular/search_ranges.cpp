// Branch and bound over boxes of the generators' multiples.
//
// Within a box, a button's presses are a linear function, less a multiple of K. Where that multiple
// is the same throughout, the button is linear. The linear buttons' sum is least at a corner, and
// the others add at least 0.
#include <algorithm>
#include <numeric>
#include <queue>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/modular/coset.hpp>

namespace lightsout::modular {

namespace {

using Wide = __int128_t;
using Slopes = std::vector<std::int64_t>;

struct Box {
  Vector low;
  Vector width;
  std::uint64_t bound = 0;
  std::size_t depth = 0;
  // The generator along which it is halved.
  std::size_t widest = 0;
};

class BoxSearch {
 public:
  BoxSearch(const Kernel& kernel, const Vector& start, Lightest& lightest)
      : kernel_(kernel),
        ring_(kernel.modulus),
        start_(start),
        lightest_(lightest),
        slopes_(start.size()) {
    const std::int64_t modulus = kernel.modulus;
    for (const Vector& generator : kernel.generators) {
      for (std::size_t button = 0; const std::int64_t entry : generator)
        slopes_[button++].push_back(entry > modulus / 2 ? entry - modulus : entry);
    }
  }

  // The box of the least bound goes first, and of those the smallest; unless so many wait that
  // memory would run short.
  bool run(double effort, bool keeps_ties, const Context& context) {
    constexpr std::size_t kMostWaiting = 1 << 16;
    const auto is_later = [](const Box& a, const Box& b) {
      return std::pair(a.bound, b.depth) > std::pair(b.bound, a.depth);
    };
    std::priority_queue<Box, std::vector<Box>, decltype(is_later)> waiting;
    std::vector<Box> urgent = {{Vector(kernel_.orders.size()), kernel_.orders}};
    for (Residue& width : urgent[0].width) --width;
    detail::Poller poller(context);
    const std::size_t cost = 5000 + 40 * start_.size() * kernel_.orders.size();
    const auto may_hold_more = [&](const Box& box) {
      return box.bound + (keeps_ties ? 0 : 1) <= lightest_.sum() && box.width[box.widest] > 0;
    };
    examine(urgent[0]);
    while (!urgent.empty() || !waiting.empty()) {
      Box box = urgent.empty() ? waiting.top() : urgent.back();
      urgent.empty() ? waiting.pop() : urgent.pop_back();
      if (!may_hold_more(box)) continue;
      poller.count(cost / 64);
      if ((effort -= static_cast<double>(2 * cost)) < 0) return false;
      ++box.depth;
      Box upper = box;
      const std::size_t g = box.widest;
      box.width[g] /= 2;
      upper.low[g] += box.width[g] + 1;
      upper.width[g] -= box.width[g] + 1;
      for (Box* half : {&box, &upper}) {
        examine(*half);
        if (!may_hold_more(*half)) continue;
        waiting.size() < kMostWaiting ? waiting.push(std::move(*half))
                                      : urgent.push_back(std::move(*half));
      }
    }
    return true;
  }

 private:
  // A function of the distances from a box's low corner.
  struct Linear {
    // Its least value in the box.
    Wide least(const Box& box) const {
      Wide sum = constant;
      for (std::size_t g = 0; g < slopes.size(); ++g)
        sum += std::min<Wide>(slopes[g], 0) * box.width[g];
      return sum;
    }
    void add(const Slopes& more, Wide times) {
      for (std::size_t g = 0; g < slopes.size(); ++g) slopes[g] += times * more[g];
    }

    Wide constant;
    std::vector<Wide> slopes;
  };

  // The least and the most that a button moves within the box.
  std::pair<Wide, Wide> reach(std::size_t button, const Box& box) const {
    Wide least = 0;
    Wide most = 0;
    for (std::size_t g = 0; g < box.width.size(); ++g)
      (slopes_[button][g] < 0 ? least : most) += Wide{slopes_[button][g]} * box.width[g];
    return {least, most};
  }

  // Sets the box's bound and where to halve it, and offers the corner at which the linear buttons
  // are least.
  void examine(Box& box) {
    const std::size_t count = box.low.size();
    Vector presses = start_;
    for (std::size_t g = 0; g < count; ++g)
      ring_.add_multiple(presses, kernel_.generators[g], box.low[g]);
    Linear linear{0, std::vector<Wide>(count)};
    std::vector<std::size_t> wrapping;
    // How far each generator moves those.
    std::vector<Wide> blur(count);
    for (std::size_t button = 0; button < presses.size(); ++button) {
      const auto [least, most] = reach(button, box);
      if (presses[button] + least >= 0 && presses[button] + most < kernel_.modulus) {
        linear.constant += presses[button];
        linear.add(slopes_[button], 1);
        continue;
      }
      if (most - least < kernel_.modulus) wrapping.push_back(button);
      for (std::size_t g = 0; g < count; ++g)
        blur[g] += Wide{std::abs(slopes_[button][g])} * box.width[g];
    }
    box.bound = static_cast<std::uint64_t>(
        std::max(linear.least(box), bound_by_slabs(box, linear, wrapping, presses)));
    box.widest = std::ranges::max_element(blur) - blur.begin();
    if (blur[box.widest] == 0) box.widest = std::ranges::max_element(box.width) - box.width.begin();

    for (std::size_t g = 0; g < count; ++g) {
      if (linear.slopes[g] < 0) ring_.add_multiple(presses, kernel_.generators[g], box.width[g]);
    }
    const std::uint64_t sum = std::accumulate(presses.begin(), presses.end(), std::uint64_t{0});
    if (sum <= lightest_.sum()) lightest_.offer(sum, presses);
  }

  // The fewest presses often lie all along a wall at which a button wraps round. Boxes on that wall
  // need an exact bound, or they would be halved down to points. So the buttons parallel to one
  // that wraps are taken in: they are linear in each slab between their walls, and Lagrange's
  // multipliers bound the sum there.
  Wide bound_by_slabs(const Box& box, const Linear& linear, std::span<const std::size_t> wrapping,
                      const Vector& presses) const {
    if (wrapping.empty()) return 0;
    const Slopes& across = slopes_[wrapping[0]];
    const auto [least, most] = reach(wrapping[0], box);
    const Wide modulus = kernel_.modulus;
    // Each parallel button's presses and direction, and where each slab starts.
    std::vector<std::pair<Wide, int>> parallel;
    std::set<Wide> starts = {least, most + 1};
    for (const std::size_t button : wrapping) {
      const bool is_along = slopes_[button] == across;
      if (!is_along && !std::ranges::equal(slopes_[button], across, {}, std::negate())) continue;
      parallel.emplace_back(presses[button], is_along ? 1 : -1);
      const Wide wall = is_along ? modulus - presses[button] : presses[button] + Wide{1};
      starts.insert(wall <= most ? wall : wall - modulus);
    }
    Wide bound = UINT64_MAX;
    for (auto first = starts.begin(), next = std::next(first); next != starts.end();
         first = next++) {
      Linear slab = linear;
      for (const auto& [given, direction] : parallel) {
        slab.constant += (given + direction * *first + modulus) % modulus - direction * *first;
        slab.add(across, direction);
      }
      Wide best = slab.least(box);
      for (std::size_t g = 0; g < across.size(); ++g) {
        const Wide multiplier = across[g] == 0 ? 0 : -slab.slopes[g] / across[g];
        Linear relaxed = slab;
        relaxed.add(across, multiplier);
        best =
            std::max(best, relaxed.least(box) - multiplier * (multiplier > 0 ? *next - 1 : *first));
      }
      bound = std::min(bound, best);
    }
    return bound;
  }

  const Kernel& kernel_;
  Ring ring_;
  const Vector& start_;
  Lightest& lightest_;
  // For each button, from -K/2 to K/2.
  std::vector<Slopes> slopes_;
};

}  // namespace

bool search_ranges(const Kernel& kernel, const Vector& start, double effort, bool keeps_ties,
                   Lightest& lightest, const Context& context) {
  return kernel.generators.empty() ||
         BoxSearch(kernel, start, lightest).run(effort, keeps_ties, context);
}

}  // namespace lightsout::modular

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/worst/detail/board_search.hpp>
#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {
namespace {

constexpr unsigned kBlockDimension = 16;
// A block is sought among this many types at a time.
constexpr std::size_t kWindow = 4096;

// Adds a type to the block, unless that takes one dimension too many.
bool add_to_block(const Component& component, std::size_t member, Block& block,
                  std::vector<BitVector>& basis) {
  BitVector rest = component.types.row_vector(member);
  Word coordinates = 0;
  for (std::size_t i = 0; i < basis.size(); ++i) {
    if (rest.get(first_one(basis[i].words()))) rest ^= basis[i], coordinates |= Word{1} << i;
  }
  if (rest.any()) {
    if (basis.size() == kBlockDimension) return false;
    coordinates |= Word{1} << block.set.dimension++;
    basis.push_back(std::move(rest));
  }
  block.set.add(coordinates, component.counts[member]);
  block.members.push_back(member);
  return true;
}

}  // namespace

std::vector<Word> sketches_of(const Component& component, const Context& context) {
  Random random(0, 0);
  Poller poller(context);
  std::vector<Word> images(component.dimension());
  for (std::size_t bit = 0; bit < images.size(); ++bit)
    images[bit] = bit < kWordBits ? Word{1} << bit : random();
  std::vector<Word> sketches(component.counts.size());
  for (std::size_t i = 0; i < sketches.size(); ++i) {
    poller.count(images.size() / 8);
    for_each_one(component.types.row(i), [&](std::size_t bit) { sketches[i] ^= images[bit]; });
  }
  return sketches;
}

std::vector<Block> cut_into_blocks(const Component& component, const Context& context) {
  const std::vector<Word> sketches = sketches_of(component, context);
  Random random(0, 1);
  std::vector<Block> blocks;
  std::vector<std::size_t> window;
  for (std::size_t next = 0; next < sketches.size() || !window.empty();) {
    report_progress(context, 0);
    while (next < sketches.size() && window.size() < kWindow) window.push_back(next++);
    TypeCounts guide{kWordBits};
    for (const std::size_t member : window) guide.add(sketches[member], component.counts[member]);
    const unsigned level =
        end_of_cluster(guide, gather_densely(guide, 0, kBlockDimension, kWordBits, 4, random));
    Block& block = blocks.emplace_back();
    std::vector<BitVector> basis;
    std::vector<std::size_t> left;
    for (std::size_t i = 0; i < window.size(); ++i) {
      if (!is_within(guide.types[i], level) || !add_to_block(component, window[i], block, basis))
        left.push_back(window[i]);
    }
    window = std::move(left);
  }
  return blocks;
}

Work cutting_work(const Component& component) {
  return 8 * component.counts.size() * std::min(component.counts.size(), kWindow);
}

}  // namespace lightsout::detail

#include <algorithm>
#include <array>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/methods/detail/assembler.hpp>

namespace lightsout::detail {
namespace {

constexpr std::size_t kMostSlots = 128;

}  // namespace

Assembler::Assembler(std::shared_ptr<const Leaves> leaves, const Context& context,
                     const BitVector* change)
    : assembly_{std::move(leaves)},
      leaves_(*assembly_.leaves),
      context_(context),
      change_(change),
      poller_(context),
      fronts_(leaves_.size()) {}

bool Assembler::join(std::uint32_t a, std::uint32_t b) {
  std::unique_ptr<Front> left = take_front(a);
  std::unique_ptr<Front> right = take_front(b);
  // The left one's lights keep their slots.
  if (left->slots.size() < right->slots.size()) std::swap(left, right), std::swap(a, b);
  poller_.count(left->basis.size());
  if (!gather(*left, *right) || !close_lights(*left) ||
      !record({a, b, assembly_.ways.size(), 0, 0}, *left))
    return false;
  fronts_.push_back(std::move(left));
  spare_ = std::move(right);
  return true;
}

void Assembler::list_open_lights(std::uint32_t group, std::vector<std::uint32_t>& lights) const {
  lights.clear();
  if (group < leaves_.size()) {
    for (const std::uint32_t light : leaves_.lights_by_leaf[group]) lights.push_back(light);
    return;
  }
  for (const Slot& slot : fronts_[group]->slots) {
    if (slot.leaves != 0) lights.push_back(slot.light);
  }
}

std::unique_ptr<Assembler::Front> Assembler::take_front(std::uint32_t group) {
  if (group >= leaves_.size()) return std::move(fronts_[group]);
  std::unique_ptr<Front> front = spare_ ? std::move(spare_) : std::make_unique<Front>();
  front->slots.clear();
  for (const std::uint32_t light : leaves_.lights_by_leaf[group])
    front->slots.push_back({light, 1});
  front->basis.assign(1, low_bits(front->slots.size()));
  front->offset = 0;
  return front;
}

// Gives the right group's lights slots in the left one, and lists both groups' bases as rows.
bool Assembler::gather(Front& left, const Front& right) {
  std::array<std::uint8_t, kMostSlots> moved{};
  for (std::size_t i = 0; i < right.slots.size(); ++i) {
    const auto [light, leaves] = right.slots[i];
    if (leaves == 0) continue;
    auto slot = std::ranges::find(left.slots, light, &Slot::light);
    if (slot == left.slots.end()) slot = std::ranges::find(left.slots, 0U, &Slot::leaves);
    if (slot == left.slots.end()) {
      if (left.slots.size() == kMostSlots) return false;
      slot = left.slots.insert(slot, {light, 0});
    }
    *slot = {light, slot->leaves + leaves};
    moved[i] = static_cast<std::uint8_t>(slot - left.slots.begin());
  }
  const auto move = [&](Lights lights) {
    const std::array words{static_cast<Word>(lights), static_cast<Word>(lights >> kWordBits)};
    Lights result = 0;
    for_each_one(words, [&](std::size_t i) { result |= Lights{1} << moved[i]; });
    return result;
  };
  rows_.clear();
  for (std::size_t i = 0; i < left.basis.size(); ++i)
    rows_.push_back({left.basis[i], {Word{1} << i, 0}});
  for (std::size_t i = 0; i < right.basis.size(); ++i)
    rows_.push_back({move(right.basis[i]), {0, Word{1} << i}});
  offset_ = {left.offset ^ move(right.offset), {}};
  return true;
}

// Each closing light uses up a row that changes it, to put it right in all the others.
bool Assembler::close_lights(Front& front) {
  for (std::size_t i = 0; i < front.slots.size(); ++i) {
    auto& [light, leaves] = front.slots[i];
    if (leaves != leaves_.leaves_by_light[light].size()) continue;
    leaves = 0;
    const Lights bit = Lights{1} << i;
    if (change_ != nullptr && light < change_->size() && change_->get(light)) offset_.lights ^= bit;
    const auto changes_it = [&](const Row& row) { return (row.lights & bit) != 0; };
    if (const auto found = std::ranges::find_if(rows_, changes_it); found != rows_.end()) {
      const Row pivot = *found;
      for (auto row = rows_.erase(found); row != rows_.end(); ++row) {
        if (changes_it(*row)) *row ^= pivot;
      }
      if (changes_it(offset_)) offset_ ^= pivot;
    }
    if (changes_it(offset_)) return false;
  }
  return true;
}

// In echelon form, the rows that still change open lights are independent.
bool Assembler::record(Join join, Front& front) {
  require_room();
  std::vector<Way>& ways = assembly_.ways;
  for (auto pivot = rows_.begin(); pivot != rows_.end(); ++pivot) {
    const Lights lowest = pivot->lights & -pivot->lights;
    for (auto row = pivot + 1; row != rows_.end(); ++row) {
      if ((row->lights & lowest) != 0) *row ^= *pivot;
    }
    if (lowest == 0) ways.push_back(pivot->way), ++join.silent;
  }
  front.basis.clear();
  for (const Row& row : rows_) {
    if (row.lights != 0) ways.push_back(row.way), front.basis.push_back(row.lights), ++join.visible;
  }
  front.offset = offset_.lights;
  assembly_.joins.push_back(join);
  if (change_ != nullptr) ways_to_change_.push_back(offset_.way);
  return join.visible <= kWordBits;
}

// A vector that grows holds its old and its new storage at once.
void Assembler::require_room() {
  const std::vector<Way>& ways = assembly_.ways;
  if (ways.size() + rows_.size() <= ways.capacity()) return;
  require_memory(context_, 3.0 * sizeof(Way) * static_cast<double>(ways.size()),
                 "the narrow method");
}

}  // namespace lightsout::detail

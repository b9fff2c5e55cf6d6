#pragma once

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/methods/detail/assembly.hpp>

namespace lightsout::detail {

/// Makes the joins of an Assembly, in the order that its caller chooses.
class Assembler {
 public:
  /// With a change, it also works out for each join a way to make that change on its closing
  /// lights.
  Assembler(std::shared_ptr<const Leaves> leaves, const Context& context,
            const BitVector* change = nullptr);

  /// Joins two groups that are in no join yet. Returns false, after which nothing more may be
  /// joined, if the new group is too wide or cannot make the change.
  bool join(std::uint32_t a, std::uint32_t b);
  std::uint32_t newest_group() const { return static_cast<std::uint32_t>(fronts_.size() - 1); }

  /// Lists the open lights of a group that is in no join yet.
  void list_open_lights(std::uint32_t group, std::vector<std::uint32_t>& lights) const;

  const std::vector<Way>& ways_to_change() const { return ways_to_change_; }
  Assembly take() && { return std::move(assembly_); }

 private:
  // A bit for each slot.
  using Lights = __uint128_t;
  struct Slot {
    std::uint32_t light;
    std::uint32_t leaves;  // Those of the light that are in the group; 0 in a vacant slot.
  };
  // A group's open lights, and its states: `offset` plus the sums of `basis`.
  struct Front {
    std::vector<Slot> slots;
    std::vector<Lights> basis;
    Lights offset = 0;
  };
  struct Row {
    Lights lights;
    Way way;

    Row& operator^=(const Row& other) { return lights ^= other.lights, way ^= other.way, *this; }
  };

  std::unique_ptr<Front> take_front(std::uint32_t group);
  bool gather(Front& left, const Front& right);
  bool close_lights(Front& front);
  bool record(Join join, Front& front);
  void require_room();

  Assembly assembly_;
  const Leaves& leaves_;
  const Context& context_;
  const BitVector* change_;
  Poller poller_;
  std::vector<std::unique_ptr<Front>> fronts_;
  std::unique_ptr<Front> spare_;
  std::vector<Way> ways_to_change_;
  // The join in hand: a basis of its pairs of states, and the pair that makes the change so far.
  std::vector<Row> rows_;
  Row offset_ = {};
};

}  // namespace lightsout::detail

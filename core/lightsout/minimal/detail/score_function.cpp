#include <algorithm>
#include <array>
#include <utility>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/minimal/detail/scores.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

// Adds up the weights of equal types in a hash table, which grows to stay half empty.
class TypeTotals {
 public:
  void add(Word type, Score weight) {
    Slot& slot = find(type);
    slot.term = {type, slot.term.weight + weight};
    if (slot.used) return;
    slot.used = true;
    if (2 * ++count_ < slots_.size()) return;
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(4 * slots_.size()));
    for (const Slot& moved : old) {
      if (moved.used) find(moved.term.type) = moved;
    }
  }

  std::vector<Term> terms() const {
    std::vector<Term> terms;
    for (const Slot& slot : slots_) {
      if (slot.term.weight != 0) terms.push_back(slot.term);
    }
    return terms;
  }

 private:
  struct Slot {
    Term term;
    bool used;
  };

  Slot& find(Word type) {
    std::size_t at = type * 0x9e3779b97f4a7c15 >> (kWordBits - std::countr_zero(slots_.size()));
    while (slots_[at].used && slots_[at].term.type != type) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  std::vector<Slot> slots_ = std::vector<Slot>(256);
  std::size_t count_ = 0;
};

}  // namespace

ScoreFunction score_function(const BitMatrix& basis, const BitVector& member,
                             const BitVector* mask) {
  TypeTotals totals;
  std::array<Word, kernels::kLineBits> types{};
  for (std::size_t first = 0; first < member.size(); first += types.size()) {
    const std::size_t count = std::min(types.size(), member.size() - first);
    if (basis.rows() > 0) {
      kernels::active().transpose_strip(types.data(), 1, &basis.row(0)[first / kWordBits],
                                        basis.stride(), basis.rows(), count);
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (mask == nullptr || mask->get(first + i))
        totals.add(types[i], member.get(first + i) ? -1 : 1);
    }
  }
  return {basis.rows(), totals.terms()};
}

}  // namespace lightsout::detail

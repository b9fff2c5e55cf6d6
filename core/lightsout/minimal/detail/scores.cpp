#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>
#include <utility>

#include <lightsout/base/error.hpp>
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

// A point's bits fall in three groups. The lowest pick a lane, and the next a vector of a table
// that stays in cache; the highest number the blocks. Within a block each term adds one fixed
// vector of +-weight to one table entry, and the kernel transforms the table. Blocks go in
// Gray-code order, so moving on only negates the vectors of the terms that have one bit.

namespace {

Score score_at(const ScoreFunction& function, Word point) {
  Score score = 0;
  for (const auto& [type, weight] : function.terms)
    score += __builtin_parityll(type & point) != 0 ? -weight : weight;
  return score;
}

// Aligned, and zero at first.
BitMatrix bytes_of_memory(std::size_t bytes) { return {1, 8 * bytes}; }

template <class Lane>
class Scan {
 public:
  Scan(const ScoreFunction& function, std::size_t piece_bits, Score constant)
      : constant_(constant) {
    const std::size_t free_levels = function.dimension - lane_bits_;
    // A few entries for each term make the spreading cheap, as long as the table stays in the
    // second-level cache. Past that, a few terms for each entry are better.
    const std::size_t term_bits = std::bit_width(function.terms.size());
    const std::size_t cached_levels = std::countr_zero((256U << 10) / vector_bytes_);
    const std::size_t wanted_levels =
        std::max(std::clamp(term_bits + 1, cached_levels - 4, cached_levels) + 3, term_bits) - 3;
    levels_ =
        static_cast<unsigned>(std::min({piece_bits - lane_bits_, wanted_levels, std::size_t{24}}));
    steps_bits_ = piece_bits - lane_bits_ - levels_;

    // Two terms to a word, so that the add kernel can update them.
    const std::size_t words = function.terms.size() / 2 + 1;
    addends_.resize(2 * words);
    negations_.assign(free_levels - levels_, addends_);
    std::map<std::pair<Word, Score>, std::uint32_t> pattern_offsets;
    for (const auto& [type, weight] : in_sweeps(function.terms)) {
      if (type == 0) continue;
      const std::size_t term = slots_.size();
      slots_.push_back(
          static_cast<std::uint32_t>((type >> lane_bits_ & low_bits(levels_)) * vector_bytes_));
      const auto next = static_cast<std::uint32_t>(2 * vector_bytes_ * pattern_offsets.size());
      addends_[term] =
          pattern_offsets.try_emplace({type & (lanes_ - 1), std::abs(weight)}, next).first->second;
      if (weight < 0) addends_[term] ^= vector_bytes_;
      for_each_one(type >> lane_bits_ >> levels_,
                   [&](std::size_t bit) { negations_[bit][term] = vector_bytes_; });
    }
    patterns_ = bytes_of_memory(2 * vector_bytes_ * pattern_offsets.size());
    for (const auto& [key, offset] : pattern_offsets) {
      for (std::size_t lane = 0; lane < 2 * lanes_; ++lane) {
        const bool negative = (__builtin_parityll(key.first & lane) != 0) != (lane >= lanes_);
        const auto value = static_cast<Lane>(negative ? -key.second : key.second);
        std::memcpy(reinterpret_cast<char*>(patterns_.data()) + offset + lane * sizeof value,
                    &value, sizeof value);
      }
    }
  }

  void operator()(Word piece, const std::atomic<Score>& threshold, const Collect& collect) const {
    Worker worker(*this, piece << steps_bits_);
    for (Word step = 1;; ++step) {
      const auto found = worker.scan_block(threshold.load(std::memory_order_relaxed));
      if (!found.empty()) collect(found);
      if (step >> steps_bits_ != 0) return;
      worker.flip(std::countr_zero(step));
    }
  }

 private:
  // In sweeps over the table that meet no entry twice, since a repeat would wait for the last
  // store.
  std::vector<Term> in_sweeps(std::vector<Term> terms) const {
    std::vector<std::uint32_t> repeats(std::size_t{1} << levels_);
    std::vector<std::pair<Word, Term>> ranked;
    ranked.reserve(terms.size());
    for (const Term& term : terms) {
      const Word slot = term.type >> lane_bits_ & low_bits(levels_);
      ranked.emplace_back(Word{repeats[slot]++} << 32 | slot, term);
    }
    std::ranges::sort(ranked, {}, &std::pair<Word, Term>::first);
    std::ranges::transform(ranked, terms.begin(), &std::pair<Word, Term>::second);
    return terms;
  }

  class Worker {
   public:
    Worker(const Scan& scan, Word block)
        : scan_(scan),
          table_(bytes_of_memory(std::size_t{scan.vector_bytes_} << scan.levels_)),
          kept_(table_),
          addends_(scan.addends_) {
      for_each_one(block, [this](std::size_t bit) { flip(bit); });
    }

    void flip(std::size_t bit) {
      block_ ^= Word{1} << bit;
      scan_.kernels_.add(reinterpret_cast<Word*>(addends_.data()),
                         reinterpret_cast<const Word*>(scan_.negations_[bit].data()),
                         addends_.size() / 2);
    }

    std::span<const Scored> scan_block(Score threshold) {
      kernels::WalshBlock block{table_.data(),          kept_.data(),        scan_.levels_,
                                scan_.patterns_.data(), scan_.slots_.data(), addends_.data(),
                                scan_.slots_.size(),    sizeof(Lane) == 4,   0};
      const Score least = threshold - scan_.constant_;
      block.least = static_cast<Lane>(std::clamp<Score>(least, std::numeric_limits<Lane>::min(),
                                                        std::numeric_limits<Lane>::max()));
      hits_.resize(std::size_t{1} << scan_.levels_);
      const std::size_t hits = scan_.kernels_.walsh_block(block, hits_.data());
      found_.clear();
      for (std::size_t at = 0; at < hits * scan_.lanes_; ++at) {
        Lane score = 0;
        std::memcpy(&score, reinterpret_cast<const char*>(kept_.data()) + at * sizeof score,
                    sizeof score);
        if (score < least) continue;
        const Word vector = block_ << scan_.levels_ | hits_[at >> scan_.lane_bits_];
        found_.push_back(
            {vector << scan_.lane_bits_ | (at & (scan_.lanes_ - 1)), score + scan_.constant_});
      }
      return found_;
    }

   private:
    const Scan& scan_;
    BitMatrix table_;
    BitMatrix kept_;
    std::vector<std::uint32_t> addends_;
    Word block_ = 0;
    std::vector<std::uint32_t> hits_;
    std::vector<Scored> found_;
  };

  const kernels::Table& kernels_ = kernels::active();
  std::uint32_t vector_bytes_ = static_cast<std::uint32_t>(kernels_.vector_bytes);
  std::size_t lanes_ = vector_bytes_ / sizeof(Lane);
  unsigned lane_bits_ = std::countr_zero(lanes_);
  Score constant_;
  unsigned levels_;
  std::size_t steps_bits_;  // A piece has 2^this blocks.
  BitMatrix patterns_;      // Each vector is followed by its negative.
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint32_t> addends_;
  std::vector<std::vector<std::uint32_t>> negations_;
};

}  // namespace

double scan_seconds(std::size_t dimension, std::size_t terms) {
  const auto count = static_cast<double>(terms);
  return 2e-5 + count * 5e-8 +
         std::ldexp(1e-10 + 8e-14 * std::min(count, 5e3),
                    static_cast<int>(std::min<std::size_t>(dimension, 999)));
}

ScoreScan ScoreScan::of(const ScoreFunction& function) {
  // The smallest table is eight vectors of up to 32 lanes.
  if (function.dimension < 8) {
    return {1, [&](Word /*piece*/, const std::atomic<Score>& threshold, const Collect& collect) {
              for (Word point = 0; point >> function.dimension == 0; ++point) {
                const Scored scored{point, score_at(function, point)};
                if (scored.score >= threshold) collect({&scored, 1});
              }
            }};
  }
  Score constant = 0;
  Score reach = 0;
  for (const auto& [type, weight] : function.terms)
    (type == 0 ? constant : reach) += type == 0 ? weight : std::abs(weight);
  if (reach > INT32_MAX) throw LimitError("the transform takes at most 2^31 buttons");
  // A piece is 2^24 points: less where that leaves too few to share out, and more for many terms.
  const std::size_t piece_bits = std::min(
      function.dimension,
      std::clamp<std::size_t>(std::bit_width(function.terms.size()) + 2,
                              std::clamp<std::size_t>(function.dimension, 28, 30) - 6, 29));
  const Word pieces = Word{1} << (function.dimension - piece_bits);
  if (reach <= INT16_MAX) return {pieces, Scan<std::int16_t>(function, piece_bits, constant)};
  return {pieces, Scan<std::int32_t>(function, piece_bits, constant)};
}

}  // namespace lightsout::detail

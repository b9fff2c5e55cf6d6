// A vector's state is the values of the checks on it, and names its coset. One table holds the
// least weight of every state. It takes in the positions one at a time, from the last to the first.
#include <cmath>
#include <mutex>
#include <optional>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/minimal/detail/table_search.hpp>

namespace lightsout::detail {
namespace {

using State = std::uint32_t;

constexpr Word kEachByte = 0x0101010101010101;
constexpr Word kUnreached = 100;

// Byte i of the result is byte i ^ flip of the word.
Word exchange_bytes(Word word, State flip) {
  const auto exchange = [&](Word low, int by) { word = (word & low) << by | (word >> by & low); };
  if ((flip & 1) != 0) exchange(0x00ff00ff00ff00ff, 8);
  if ((flip & 2) != 0) exchange(0x0000ffff0000ffff, 16);
  if ((flip & 4) != 0) exchange(0x00000000ffffffff, 32);
  return word;
}

class WeightTable {
 public:
  WeightTable(std::span<const State> columns, std::size_t bits, const Context& context)
      : weights_(divide_up(std::size_t{1} << bits, 8), kUnreached * kEachByte),
        starts_(8 * weights_.size()) {
    weights_[0] -= kUnreached;
    starts_[0] = static_cast<std::uint32_t>(columns.size());
    constexpr std::size_t kWordsBetweenPolls = 1 << 16;
    for (std::size_t at = columns.size(); at-- > 0;) {
      // A column that is zero, or that comes again later, makes nothing lighter.
      if (weight(columns[at]) <= 1) continue;
      for (std::size_t first = 0; first < weights_.size(); first += kWordsBetweenPolls) {
        report_progress(context, 1 - static_cast<double>(at) / static_cast<double>(columns.size()));
        take_in(static_cast<std::uint32_t>(at), columns[at], first,
                std::min(first + kWordsBetweenPolls, weights_.size()));
      }
    }
  }

  Word weight(State state) const { return weights_[state / 8] >> (state % 8 * 8) & 0xff; }
  // The latest position at which one of the state's lightest vectors has its first one.
  std::size_t start(State state) const { return starts_[state]; }

 private:
  // Eight states at a time. It can work in place, since using a column twice never pays.
  void take_in(std::uint32_t at, State column, std::size_t first, std::size_t end) {
    constexpr Word kTops = 0x80 * kEachByte;
    for (std::size_t word = first; word < end; ++word) {
      const Word with = exchange_bytes(weights_[word ^ column / 8], column) + kEachByte;
      const Word lighter = ((weights_[word] | kTops) - with - kEachByte) & kTops;
      if (lighter == 0) continue;
      weights_[word] ^= (weights_[word] ^ with) & (lighter >> 7) * 0xff;
      for_each_one(lighter, [&](std::size_t bit) { starts_[8 * word + bit / 8] = at; });
    }
  }

  std::vector<Word> weights_;
  std::vector<std::uint32_t> starts_;
};

class StateSearch final : public TableSearch {
 public:
  StateSearch(BitMatrix checks, const Context& context)
      : bits_(echelonize(checks, Echelon::row, context).size()), columns_(checks.cols()) {
    for (std::size_t row = 0; row < bits_; ++row)
      for_each_one(checks.row(row), [&](std::size_t at) { columns_[at] |= State{1} << row; });
  }

  double seconds() const override { return state_search_seconds(bits_, columns_.size()); }
  double bytes() const override { return std::ldexp(5, static_cast<int>(bits_)); }

  std::vector<BitVector> lightest(const BitVector& member, std::size_t keep,
                                  const Context& context) const override {
    {
      const std::lock_guard lock(filling_);
      if (!table_) {
        require_memory(context, bytes(), "the search of states");
        table_.emplace(columns_, bits_, context);
      }
    }
    State state = 0;
    for_each_one(member.words(), [&](std::size_t at) { state ^= columns_[at]; });
    std::vector<BitVector> found;
    BitVector vector(member.size());
    list(state, 0, vector, keep, found, context);
    return found;
  }

 private:
  // Completes the vector from position `from` on. A later one comes first in the order of strings,
  // and `start` tells which steps lead anywhere.
  void list(State state, std::size_t from, BitVector& vector, std::size_t keep,
            std::vector<BitVector>& found, const Context& context) const {
    if (state == 0) return found.push_back(vector);
    if (found.size() % 256 == 255) report_progress(context, 1);
    for (std::size_t at = table_->start(state) + 1; at-- > from && found.size() < keep;) {
      const State rest = state ^ columns_[at];
      if (table_->weight(rest) + 1 != table_->weight(state) || table_->start(rest) <= at) continue;
      vector.flip(at);
      list(rest, at + 1, vector, keep, found, context);
      vector.flip(at);
    }
  }

  std::size_t bits_;
  std::vector<State> columns_;
  // It is filled for the first coset, and serves them all.
  mutable std::mutex filling_;
  mutable std::optional<WeightTable> table_;
};

}  // namespace

double state_search_seconds(std::size_t checks, std::size_t size) {
  if (checks > kMostStateBits || size >= UINT32_MAX) return INFINITY;
  const double states = std::ldexp(1, static_cast<int>(checks));
  const auto columns = static_cast<double>(size);
  return 2e-6 + 1e-8 * columns + states * (1e-8 + 1.5e-10 * std::min(columns, states));
}

std::unique_ptr<TableSearch> state_search(BitMatrix checks, const Context& context) {
  return std::make_unique<StateSearch>(std::move(checks), context);
}

}  // namespace lightsout::detail

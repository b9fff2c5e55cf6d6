// One step of a search over sets of states, held as one bit each. A move XORs a state's index: its
// high bits pick another line, and its low nine permute the bits within a line.
#include "kernels/generic/vector.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {
namespace {

template <unsigned Bit>
void exchange_bits(Line& line) {
  constexpr unsigned kShift = 1U << Bit;
  constexpr Word kLow = ~Word{0} / ((Word{1} << kShift) + 1);
  for (Vector& part : line.part) part = (part & kLow) << kShift | (part >> kShift & kLow);
}

// Word w of the result is word w ^ Flip of the source.
template <size_t Flip>
Line load_flipped(const Word* source) {
  Line line;
  for (size_t p = 0; p < kLineVectors; ++p) {
    const Vector whole = load(source + (p * kVectorWords ^ (Flip & ~(kVectorWords - 1))));
    for (size_t lane = 0; lane < kVectorWords; ++lane)
      line.part[p][lane] = whole[lane ^ (Flip & (kVectorWords - 1))];
  }
  return line;
}

Line allowed(const StateMove& move, size_t line, Line moved) {
  const Line mask = load_line(move.legal[__builtin_parityll(line & move.line_parity)]);
  for (size_t p = 0; p < kLineVectors; ++p) moved.part[p] &= mask.part[p];
  return moved;
}

void merge(Word* target, const Line& line) {
  for (size_t p = 0; p < kLineVectors; ++p)
    store(target + p * kVectorWords, load(target + p * kVectorWords) | line.part[p]);
}

template <size_t Flip, bool WithinWords>
void apply(Word* target, const Word* source, size_t first, size_t lines, const StateMove& given) {
  const StateMove move = given;  // A copy, which stores to the target cannot alias.
  for (size_t line = first; line < first + lines; ++line) {
    Line moved = load_flipped<Flip>(source + (line ^ move.flip / kLineBits) * kLineWords);
    if constexpr (WithinWords) {
      if ((move.flip & 1) != 0) exchange_bits<0>(moved);
      if ((move.flip & 2) != 0) exchange_bits<1>(moved);
      if ((move.flip & 4) != 0) exchange_bits<2>(moved);
      if ((move.flip & 8) != 0) exchange_bits<3>(moved);
      if ((move.flip & 16) != 0) exchange_bits<4>(moved);
      if ((move.flip & 32) != 0) exchange_bits<5>(moved);
    }
    merge(target + line * kLineWords, allowed(move, line, moved));
  }
}

template <size_t Flip = 0>
void apply_any(Word* target, const Word* source, size_t first, size_t lines,
               const StateMove& move) {
  if constexpr (Flip < kLineWords) {
    if (move.flip / 64 % kLineWords != Flip)
      return apply_any<Flip + 1>(target, source, first, lines, move);
    if (move.flip % 64 != 0) return apply<Flip, true>(target, source, first, lines, move);
    apply<Flip, false>(target, source, first, lines, move);
  }
}

}  // namespace

void move_states(Word* target, const Word* source, size_t first, size_t lines,
                 const StateMove& move) {
  apply_any(target, source, first, lines, move);
}

}  // namespace lightsout::kernels::LIGHTSOUT_SET

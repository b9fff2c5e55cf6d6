// The loops over packed 64-bit words, as one table of functions per instruction set.
//
// Bit i of a row is bit i % 64 of its word i / 64. Strides count words. No pointer needs more
// alignment than a word's, except scratch space.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lightsout::kernels {

using Word = std::uint64_t;

/// A line is 512 bits: one cache line, and the unit that the kernels work in.
inline constexpr std::size_t kLineWords = 8;
inline constexpr std::size_t kLineBits = 512;

inline constexpr std::size_t kProductMaxRows = 4096;
inline constexpr std::size_t kProductMaxDepth = kLineBits;
/// A product of r rows needs kProductScratchWords + r * kProductScratchWordsPerRow of scratch.
inline constexpr std::size_t kProductScratchWords = 1024 * kLineWords;
inline constexpr std::size_t kProductScratchWordsPerRow = 2 * kLineWords;

/// C += A B. All of A is read before C is written, so A may lie inside C; B may not.
struct Product {
  Word* c;
  std::size_t c_stride;
  const Word* a;
  std::size_t a_stride;
  const Word* b;
  std::size_t b_stride;
  std::size_t rows;   ///< of A and C
  std::size_t depth;  ///< rows of B; further bits of A are ignored
  std::size_t words;  ///< in a row of B and C
};

/// The reduced echelon basis of a column of words. Arrays are indexed by pivot bit.
struct WordPivots {
  Word columns;            ///< the pivot bits
  std::size_t source[64];  ///< the row that brought this pivot in
  Word basis[64];          ///< the basis word with this pivot; else 0
  Word combination[64];    ///< the pivots whose source rows add up to this basis word; else 0
};

/// The map (a, b) -> (aa a + ab b, ba a + bb b) on polynomials.
struct PairMap {
  Word aa, ab, ba, bb;
};

/// One block of a Walsh-Hadamard transform, over 2^levels vectors of `Table::vector_bytes`. Each
/// lane is a transform of its own, so no step moves data within a vector.
struct WalshBlock {
  void* table;                   ///< aligned to a line; zero before and after
  void* kept;                    ///< as large; receives the vectors of interest, one after another
  unsigned levels;               ///< at least 3
  const void* patterns;          ///< vectors, aligned to a line
  const std::uint32_t* slots;    ///< for each term, the byte offset in `table` that it adds to
  const std::uint32_t* addends;  ///< for each term, the byte offset of its pattern
  std::size_t terms;
  bool wide;           ///< lanes of 32 bits, not 16; sums must fit
  std::int32_t least;  ///< the least value of interest, which fits a lane
};

/// A key's hash is its 32 high bits, plus an entry of a table for each nibble of its 16 low bits.
struct KeyHash {
  std::uint32_t by_nibble[4][16];
};

/// The places from `begin` up to `end` in an array.
struct Run {
  std::uint32_t begin, end;
};

/// A press, on sets that hold one bit for each state.
struct StateMove {
  Word flip;                  ///< what it XORs a state's index with
  Word line_parity;           ///< a line's number, masked by this, has a parity that picks one of:
  Word legal[2][kLineWords];  ///< the states of the line that the press may bring in
};

struct Table {
  std::size_t vector_bytes;
  /// target += source.
  void (*add)(Word* target, const Word* source, std::size_t words);

  std::uint64_t (*count_ones)(const Word* source, std::size_t words);

  /// The first of `count` rows that differs from `centre` in at most `radius` bits; else `count`.
  std::size_t (*first_near)(const Word* centre, const Word* rows, std::size_t stride,
                            std::size_t count, std::size_t words, std::uint64_t radius);

  /// The first of `count` runs that has a word within `radius` bits of `centre`; else `count`. That
  /// run then begins at the word. The array has a line to spare at its end.
  std::size_t (*first_near_in_runs)(Word centre, std::uint64_t radius, const Word* words, Run* runs,
                                    std::size_t count);

  /// target = the sum of the sources, one line at a time in rising order, so that a source may
  /// trail the target by whole lines and see its new values.
  void (*sum_lines)(Word* target, const Word* const* sources, std::size_t source_count,
                    std::size_t lines);

  /// One row of light chasing under the plus rule: above += lights + row + its two neighbours.
  /// `row` has a zero line on either side. `copy`, unless null, receives it, and may be `lights`.
  void (*chase_row)(Word* above, const Word* row, const Word* lights, Word* copy,
                    std::size_t words);

  /// For some lines of `target`, adds each legal state whose flipped index is in `source`.
  void (*move_states)(Word* target, const Word* source, std::size_t first_line, std::size_t lines,
                      const StateMove& move);

  /// Lists the vectors that hold a value of interest, and returns how many there are.
  std::size_t (*walsh_block)(const WalshBlock& block, std::uint32_t* hits);

  /// Each array has room for `count` rounded up to a multiple of 64.
  void (*hash_keys)(std::uint32_t* hashes, const std::uint32_t* highs, const std::uint16_t* lows,
                    std::size_t count, const KeyHash& hash);

  /// Lists the indexes of the hashes h for which word (h / 32) & `word_mask` of the bitmap has bit
  /// h % 32, and returns how many there are. It reads `count` rounded up to a multiple of 64.
  std::size_t (*sift)(const std::uint32_t* hashes, std::size_t count, const std::uint32_t* bitmap,
                      std::uint32_t word_mask, std::uint32_t* survivors);

  /// Transposes up to 64 rows of up to 512 columns into one word of `cols` target rows.
  void (*transpose_strip)(Word* target, std::size_t target_stride, const Word* source,
                          std::size_t source_stride, std::size_t rows, std::size_t cols);

  /// Takes rows greedily from the top, until `limit` independent ones are found.
  void (*find_pivots)(const Word* column, std::size_t stride, std::size_t rows, unsigned limit,
                      WordPivots& pivots);

  /// `scratch` is aligned to a line.
  void (*multiply_add)(const Product& product, Word* scratch);

  /// target[0..words] += factor * source[0..words), as polynomials.
  void (*add_multiple)(Word* target, const Word* source, std::size_t words, Word factor);

  /// target[0..2 words) = source squared, as a polynomial.
  void (*square)(Word* target, const Word* source, std::size_t words);

  /// target = wide modulo x^degree + tail, for `wide` below x^(2 degree) and `tail` below x^32 and
  /// x^degree. The result has degree / 64 + 1 words. Both arrays need a line to spare at the end,
  /// and that of `wide` is zero.
  void (*reduce)(Word* target, const Word* wide, std::size_t degree, Word tail);

  /// Applies the map in place, modulo x^(64 words).
  void (*map_pair)(Word* a, Word* b, std::size_t words, const PairMap& map);

  /// The steps of Euclid's algorithm that the leading 128 coefficients (low word first) of two
  /// polynomials decide. Its determinant is 1. It is the identity if no step is certain.
  PairMap (*euclid_steps)(const Word* a_top, const Word* b_top);

  /// From the 2^levels coefficients of a polynomial over GF(2^64) to its values, in an order of
  /// their own, and back; for 6 to 32 levels. Each overwrites its source too. `points` has, for
  /// each byte of a 32-bit index, the 256 sums of that byte's eight elements of a Cantor basis.
  void (*evaluate)(Word* values, Word* coefficients, unsigned levels, const Word* points);
  void (*interpolate)(Word* coefficients, Word* values, unsigned levels, const Word* points);
  /// target += a b in that field, word by word, for whole lines.
  void (*add_field_products)(Word* target, const Word* a, const Word* b, std::size_t words);
};

}  // namespace lightsout::kernels

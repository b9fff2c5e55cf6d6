// What each instruction set defines; `Table` has the contracts.
//
// The sources in this folder are compiled once per set, into the namespace LIGHTSOUT_SET. They
// call no inline function from outside it, not even the standard library's: the linker would keep
// one copy, perhaps one with instructions that the CPU lacks.
#pragma once

#include "kernels/kernels.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {

using std::size_t;

void add(Word* target, const Word* source, size_t words);
std::uint64_t count_ones(const Word* source, size_t words);
size_t first_near(const Word* centre, const Word* rows, size_t stride, size_t count, size_t words,
                  std::uint64_t radius);
size_t first_near_in_runs(Word centre, std::uint64_t radius, const Word* words, Run* runs,
                          size_t count);
void sum_lines(Word* target, const Word* const* sources, size_t source_count, size_t lines);
void chase_row(Word* above, const Word* row, const Word* lights, Word* copy, size_t words);
void move_states(Word* target, const Word* source, size_t first, size_t lines,
                 const StateMove& move);
size_t walsh_block(const WalshBlock& block, std::uint32_t* hits);
void hash_keys(std::uint32_t* hashes, const std::uint32_t* highs, const std::uint16_t* lows,
               size_t count, const KeyHash& hash);
size_t sift(const std::uint32_t* hashes, size_t count, const std::uint32_t* bitmap,
            std::uint32_t word_mask, std::uint32_t* survivors);
void transpose_strip(Word* target, size_t target_stride, const Word* source, size_t source_stride,
                     size_t rows, size_t cols);
void find_pivots(const Word* column, size_t stride, size_t rows, unsigned limit,
                 WordPivots& pivots);
void multiply_add(const Product& product, Word* scratch);
void add_multiple(Word* target, const Word* source, size_t words, Word factor);
void square(Word* target, const Word* source, size_t words);
void reduce(Word* target, const Word* wide, size_t degree, Word tail);
void map_pair(Word* a, Word* b, size_t words, const PairMap& map);
PairMap euclid_steps(const Word* a_top, const Word* b_top);
void evaluate(Word* values, Word* coefficients, unsigned levels, const Word* points);
void interpolate(Word* coefficients, Word* values, unsigned levels, const Word* points);
void add_field_products(Word* target, const Word* a, const Word* b, size_t words);

extern const Table kTable;

}  // namespace lightsout::kernels::LIGHTSOUT_SET

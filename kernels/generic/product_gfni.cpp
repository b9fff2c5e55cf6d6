// The matrix product on GFNI, whose affine instruction multiplies eight pairs of 8 by 8 bit
// matrices at once, with no tables to build or to keep in cache.
//
// Both operands are repacked as 8 by 8 blocks, one to a word. A tile of C, 16 rows of one line,
// stays in 16 registers while the whole depth passes; the strip of B fits the first-level cache.
#include "kernels/generic/vector.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {
namespace {

constexpr size_t kTileRows = 16;

Vector affine(Vector bytes, Vector matrices) {
  return Vector(_mm512_gf2p8affine_epi64_epi8(__m512i(bytes), __m512i(matrices), 0));
}

// Transposes the vector as 8 by 8 bytes. `flip` = 7 also reverses the bytes of each word.
Vector transpose_bytes(Vector v, Word flip = 0) {
  const Vector lanes = {0, 1, 2, 3, 4, 5, 6, 7};
  constexpr Word kEachByte = 0x0101010101010101;
  const Vector index = (lanes * kEachByte + 0x3830282018100800) ^ (8 * flip * kEachByte);
  return Vector(_mm512_maskz_permutexvar_epi8(~Word{0}, __m512i(index), __m512i(v)));
}

[[gnu::always_inline]] inline void transpose_words(Vector (&v)[8]) {
  Vector t[8];
  for (size_t i = 0; i < 8; i += 2) {
    t[i] = __builtin_shufflevector(v[i], v[i + 1], 0, 8, 2, 10, 4, 12, 6, 14);
    t[i + 1] = __builtin_shufflevector(v[i], v[i + 1], 1, 9, 3, 11, 5, 13, 7, 15);
  }
  Vector u[8];
  for (size_t pair = 0; pair < 4; ++pair) {
    const size_t i = pair / 2 * 4 + pair % 2;
    u[i] = __builtin_shufflevector(t[i], t[i + 2], 0, 1, 4, 5, 8, 9, 12, 13);
    u[i + 2] = __builtin_shufflevector(t[i], t[i + 2], 2, 3, 6, 7, 10, 11, 14, 15);
  }
  for (size_t i = 0; i < 4; ++i) {
    v[i] = __builtin_shufflevector(u[i], u[i + 4], 0, 1, 4, 5, 8, 9, 12, 13);
    v[i + 4] = __builtin_shufflevector(u[i], u[i + 4], 2, 3, 6, 7, 10, 11, 14, 15);
  }
}

// Vector w gets word w of the rows first..first+7. Rows from `rows` on read as zero.
[[gnu::always_inline]] inline void load_columns(Vector (&v)[8], const Word* source, size_t stride,
                                                size_t first, size_t rows, size_t words) {
  for (size_t i = 0; i < 8; ++i) {
    v[i] = first + i < rows ? load_line(source + (first + i) * stride, words).part[0] : Vector{};
  }
  transpose_words(v);
}

// For each 8 rows, word k holds their bytes k.
void pack_a(Vector* packed, const Product& p, size_t depth_words) {
  for (size_t row = 0; row < (p.rows + kTileRows - 1) / kTileRows * kTileRows; row += 8) {
    Vector v[8];
    load_columns(v, p.a, p.a_stride, row, p.rows, depth_words);
    for (size_t w = 0; w < 8; ++w) {
      if (w < depth_words) *packed++ = transpose_bytes(v[w]);
    }
  }
}

// For each 8 rows, word j holds the block under byte j, in the form that `affine` takes.
void pack_b(Vector* packed, const Product& p, size_t depth_words, size_t at, size_t words) {
  const Vector mirror = broadcast(0x0102040810204080);
  for (size_t row = 0; row < 64 * depth_words; row += 8) {
    Vector v[8];
    load_columns(v, p.b + at, p.b_stride, row, p.depth, words);
    for (const Vector& column : v) *packed++ = affine(mirror, transpose_bytes(column, 7));
  }
}

[[gnu::always_inline]] inline void add_to_rows(Vector (&sums)[8], Word* c, size_t stride,
                                               size_t first, size_t rows, size_t words) {
  for (Vector& sum : sums) sum = transpose_bytes(sum);
  transpose_words(sums);
  for (size_t i = 0; i < 8; ++i) {
    if (first + i >= rows) break;
    Word* line = c + (first + i) * stride;
    store_line(line, load_line(line, words) ^ Line{{sums[i]}}, words);
  }
}

}  // namespace

void multiply_add(const Product& product, Word* scratch) {
  const Product p = product;  // A copy, which stores to C cannot alias.
  const size_t depth_words = (p.depth + 63) / 64;
  const size_t blocks = 8 * depth_words;
  auto* packed_b = reinterpret_cast<Vector*>(scratch);
  Word* packed_a = scratch + kProductMaxDepth * kLineWords;
  pack_a(reinterpret_cast<Vector*>(packed_a), p, depth_words);

  for (size_t at = 0; at < p.words; at += kLineWords) {
    const size_t words = min(kLineWords, p.words - at);
    pack_b(packed_b, p, depth_words, at, words);
    for (size_t row = 0; row < p.rows; row += kTileRows) {
      for (size_t ahead = row + kTileRows; ahead < min(p.rows, row + 2 * kTileRows); ++ahead) {
        __builtin_prefetch(p.c + ahead * p.c_stride + at, 1, 2);
      }
      const Word* upper_a = packed_a + row / 8 * blocks;
      const Word* lower_a = upper_a + blocks;
      Vector upper[8] = {};
      Vector lower[8] = {};
      // Two blocks a round, so that one three-way XOR takes both products.
      for (size_t k = 0; k < blocks; k += 2) {
        const Vector* b = packed_b + 8 * k;
        for (size_t w = 0; w < 8; ++w) {
          upper[w] ^=
              affine(broadcast(upper_a[k]), b[w]) ^ affine(broadcast(upper_a[k + 1]), b[w + 8]);
          lower[w] ^=
              affine(broadcast(lower_a[k]), b[w]) ^ affine(broadcast(lower_a[k + 1]), b[w + 8]);
        }
      }
      add_to_rows(upper, p.c + at, p.c_stride, row, p.rows, words);
      add_to_rows(lower, p.c + at, p.c_stride, row + 8, p.rows, words);
    }
  }
}

}  // namespace lightsout::kernels::LIGHTSOUT_SET

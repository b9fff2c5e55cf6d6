// The matrix product by the method of the Four Russians.
//
// C is taken one line-wide strip at a time. Each 64 rows of B are cut into fields, and a table
// holds every sum of a field's rows, so that one lookup, a single cache line, does the work of
// several row additions. Between passes the strip is kept in scratch space, its rows adjacent.
#include "kernels/generic/vector.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {
namespace {

constexpr size_t kTableLines = kProductScratchWords / kLineWords;

// Cuts a word of A into `Fields` nearly equal parts.
template <size_t Fields>
struct Cut {
  static constexpr size_t start(size_t field) { return field * 64 / Fields; }
  static constexpr size_t bits(size_t field) { return start(field + 1) - start(field); }
  static constexpr size_t table(size_t field) {
    size_t lines = 0;
    for (size_t before = 0; before < field; ++before) lines += size_t{1} << bits(before);
    return lines;
  }
};

// A strip of rows, whose lines have `words` words.
struct Strip {
  Word* first;
  size_t stride;
  size_t words;
};

template <size_t Fields>
void build_tables(Line* table, const Word* b, size_t stride, size_t rows, size_t words) {
  static_assert(Cut<Fields>::table(Fields) <= kTableLines);
  Line added[64];
  for (size_t row = 0; row < 64; ++row) {
    added[row] = row < rows ? load_line(b + row * stride, words) : Line{};
  }
  for (size_t field = 0; field < Fields; ++field) {
    const Line* row = added + Cut<Fields>::start(field);
    const size_t size = size_t{1} << Cut<Fields>::bits(field);
    // The two lowest rows stay in registers, so four entries take two loads.
    const Line first = row[0];
    const Line second = row[1];
    for (size_t i = 0; i < size; i += 4) {
      const Line base = i == 0 ? Line{} : table[i & (i - 1)] ^ row[__builtin_ctzll(i)];
      table[i] = base;
      table[i + 1] = base ^ first;
      table[i + 2] = base ^ second;
      table[i + 3] = base ^ first ^ second;
    }
    table += size;
  }
}

// Hides a value from the optimiser, which otherwise spends twice the instructions on addresses.
template <class Value>
Value opaque(Value value) {
  asm("" : "+r"(value));
  return value;
}

// Keeps the loads of a line's two halves together; regrouped, they run a quarter slower on Zen 3.
void keep_in_order([[maybe_unused]] Line& line) {
#if defined(__AVX2__) && LIGHTSOUT_VECTOR_BYTES == 32
  asm volatile("" : "+x"(line.part[0]), "+x"(line.part[1]));
#endif
}

// One rotation and one mask turn a field into a byte offset.
template <size_t Fields, size_t Field = 0>
[[gnu::always_inline]] inline void add_lookups(Line& sum, const char* const (&tables)[kLineVectors],
                                               Word selector) {
  if constexpr (Field < Fields) {
    constexpr size_t kTable = Cut<Fields>::table(Field) * sizeof(Line);
    constexpr size_t kTurn = (Cut<Fields>::start(Field) + 64 - 6) % 64;
    constexpr Word kMask = ((Word{1} << Cut<Fields>::bits(Field)) - 1) << 6;
    const Word offset = opaque((selector >> kTurn | selector << (64 - kTurn) % 64) & kMask);
    for (size_t p = 0; p < kLineVectors; ++p) {
      sum.part[p] ^= *reinterpret_cast<const Vector*>(tables[p] + offset + kTable);
    }
    keep_in_order(sum);
    add_lookups<Fields, Field + 1>(sum, tables, selector);
  }
}

// The address may lie past the matrix, so it is not formed as a pointer into it.
void prefetch(const Word* from, size_t words) {
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(from) + words * sizeof(Word);
  __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
}

template <size_t Fields, bool WholeLines>
void add_pass(Strip to, Strip from, const Word* selectors, size_t rows, const Line* tables) {
  const char* parts[kLineVectors];
  for (size_t p = 0; p < kLineVectors; ++p) {
    parts[p] = opaque(reinterpret_cast<const char*>(&tables->part[p]));
  }
  for (size_t row = 0; row < rows; ++row, from.first += from.stride, to.first += to.stride) {
    // No hardware prefetcher follows a stride as long as a row.
    if (from.stride > kLineWords) prefetch(from.first, 16 * from.stride);
    if (to.stride > kLineWords) prefetch(to.first, 16 * to.stride);
    Line sum = WholeLines ? load_line(from.first) : load_line(from.first, from.words);
    add_lookups<Fields>(sum, parts, selectors[row]);
    store_line(to.first, sum, WholeLines ? kLineWords : to.words);
  }
}

template <size_t Fields>
void multiply_with(const Product& product, Word* scratch) {
  const Product p = product;  // A copy, which stores to C cannot alias.
  auto* tables = reinterpret_cast<Line*>(scratch);
  const Strip kept{scratch + kProductScratchWords, kLineWords, kLineWords};
  Word* selectors = kept.first + p.rows * kLineWords;

  const size_t passes = (p.depth + 63) / 64;
  for (size_t row = 0; row < p.rows; ++row) {
    for (size_t pass = 0; pass < passes; ++pass) {
      selectors[pass * p.rows + row] = p.a[row * p.a_stride + pass];
    }
  }

  for (size_t at = 0; at < p.words; at += kLineWords) {
    const Strip c{p.c + at, p.c_stride, min(kLineWords, p.words - at)};
    for (size_t pass = 0; pass < passes; ++pass) {
      build_tables<Fields>(tables, p.b + 64 * pass * p.b_stride + at, p.b_stride,
                           p.depth - 64 * pass, c.words);
      const Strip from = pass == 0 ? c : kept;
      const Strip to = pass + 1 == passes ? c : kept;
      if (from.words == kLineWords && to.words == kLineWords) {
        add_pass<Fields, true>(to, from, selectors + pass * p.rows, p.rows, tables);
      } else {
        add_pass<Fields, false>(to, from, selectors + pass * p.rows, p.rows, tables);
      }
    }
  }
}

}  // namespace

void multiply_add(const Product& product, Word* scratch) {
  // Larger tables pay off only over many rows.
  if (product.rows < 256) return multiply_with<16>(product, scratch);
  if (product.rows < 2048) return multiply_with<12>(product, scratch);
  multiply_with<10>(product, scratch);
}

}  // namespace lightsout::kernels::LIGHTSOUT_SET

// Bits packed into words: vectors and matrices over GF(2).
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lightsout {

// Bits are packed low bit first: bit i is bit i % 64 of word i / 64.

using Word = std::uint64_t;
inline constexpr std::size_t kWordBits = 64;

constexpr std::size_t words_for(std::size_t bits) {
  return bits / kWordBits + (bits % kWordBits != 0 ? 1 : 0);
}

/// A vector over GF(2). Bits past `size()` in the last word are zero, and whoever writes through
/// `words()` keeps them so. Indices are not checked; sizes are, and throw InputError.
class BitVector {
 public:
  BitVector() = default;
  explicit BitVector(std::size_t size, bool value = false);
  /// The first `size` bits of `words`.
  BitVector(std::span<const Word> words, std::size_t size);
  /// From text such as "0110", bit 0 first.
  static BitVector from_string(std::string_view digits);

  std::size_t size() const { return size_; }
  std::span<Word> words() { return words_; }
  std::span<const Word> words() const { return words_; }

  bool get(std::size_t index) const {
    return ((words_[index / kWordBits] >> (index % kWordBits)) & 1) != 0;
  }
  void flip(std::size_t index) { words_[index / kWordBits] ^= Word{1} << (index % kWordBits); }
  void set(std::size_t index, bool value = true) {
    words_[index / kWordBits] ^= (get(index) != value ? Word{1} : 0) << (index % kWordBits);
  }

  /// The number of ones.
  std::size_t count() const;
  bool any() const;
  std::string to_string() const;

  BitVector& operator^=(const BitVector& other);
  friend BitVector operator^(BitVector a, const BitVector& b) {
    a ^= b;
    return a;
  }
  friend bool operator==(const BitVector&, const BitVector&) = default;

 private:
  std::size_t size_ = 0;
  std::vector<Word> words_;
};

/// The parity of the ones that both vectors have.
bool dot(const BitVector& a, const BitVector& b);

/// A dense matrix over GF(2), of any shape, empty ones included.
///
/// Row r is `row_words()` words from `data() + r * stride()`. Bits past `cols()` are zero, and
/// whoever writes through `row()` or `data()` keeps them so. Indices are not checked.
class BitMatrix {
 public:
  BitMatrix() = default;
  /// All zero. Throws LimitError if it cannot be allocated.
  BitMatrix(std::size_t rows, std::size_t cols);
  static BitMatrix identity(std::size_t size);
  /// From rows such as {"110", "011"}.
  static BitMatrix from_strings(std::initializer_list<std::string_view> rows);

  BitMatrix(const BitMatrix& other);
  BitMatrix(BitMatrix&& other) noexcept { swap(other); }
  BitMatrix& operator=(BitMatrix other) noexcept {
    swap(other);
    return *this;
  }
  ~BitMatrix() = default;

  std::size_t rows() const { return rows_; }
  std::size_t cols() const { return cols_; }
  std::size_t row_words() const { return words_for(cols_); }
  std::size_t stride() const { return stride_; }
  Word* data() { return data_; }
  const Word* data() const { return data_; }
  std::span<Word> row(std::size_t r) { return {data_ + r * stride_, row_words()}; }
  std::span<const Word> row(std::size_t r) const { return {data_ + r * stride_, row_words()}; }
  BitVector row_vector(std::size_t r) const { return {row(r), cols_}; }

  bool get(std::size_t r, std::size_t c) const {
    return ((data_[r * stride_ + c / kWordBits] >> (c % kWordBits)) & 1) != 0;
  }
  void flip(std::size_t r, std::size_t c) {
    data_[r * stride_ + c / kWordBits] ^= Word{1} << (c % kWordBits);
  }
  void set(std::size_t r, std::size_t c, bool value = true) {
    data_[r * stride_ + c / kWordBits] ^= (get(r, c) != value ? Word{1} : 0) << (c % kWordBits);
  }
  /// Throws InputError unless `values` has `cols()` bits.
  void set_row(std::size_t r, const BitVector& values);
  void swap_rows(std::size_t a, std::size_t b);

  /// The number of ones.
  std::size_t count() const;
  /// The rows, joined by '/'.
  std::string to_string() const;

  /// Throws InputError if the shapes differ.
  BitMatrix& operator^=(const BitMatrix& other);
  friend bool operator==(const BitMatrix& a, const BitMatrix& b);

 private:
  struct Free {
    void operator()(void* block) const;
  };

  void swap(BitMatrix& other) noexcept {
    std::swap(rows_, other.rows_);
    std::swap(cols_, other.cols_);
    std::swap(stride_, other.stride_);
    std::swap(data_, other.data_);
    block_.swap(other.block_);
  }

  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
  std::size_t stride_ = 0;
  Word* data_ = nullptr;
  std::unique_ptr<void, Free> block_;
};

}  // namespace lightsout

#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <lightsout/gf2/bit_vector.hpp>

namespace lightsout {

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

  void swap(BitMatrix& other) noexcept;

  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
  std::size_t stride_ = 0;
  Word* data_ = nullptr;
  std::unique_ptr<void, Free> block_;
};

}  // namespace lightsout

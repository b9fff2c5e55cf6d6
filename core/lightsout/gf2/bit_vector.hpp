#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lightsout/gf2/word.hpp>

namespace lightsout {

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

}  // namespace lightsout

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/gf2/bit_vector.hpp>
#include <lightsout/gf2/detail/bits.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout {
namespace {

void require_same_size(const BitVector& a, const BitVector& b) {
  if (a.size() != b.size()) {
    throw InputError(fmt::format("the vectors differ in size: {} and {}", a.size(), b.size()));
  }
}

}  // namespace

BitVector::BitVector(std::size_t size, bool value)
    : size_(size), words_(words_for(size), value ? ~Word{0} : 0) {
  if (size % kWordBits != 0) words_.back() &= detail::low_bits(size % kWordBits);
}

BitVector::BitVector(std::span<const Word> words, std::size_t size) : size_(size) {
  if (words.size() < words_for(size)) {
    throw InputError(fmt::format("{} words cannot hold {} bits", words.size(), size));
  }
  words_.assign(words.data(), words.data() + words_for(size));
  if (size % kWordBits != 0) words_.back() &= detail::low_bits(size % kWordBits);
}

BitVector BitVector::from_string(std::string_view digits) {
  BitVector vector(digits.size());
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (digits[i] != '0' && digits[i] != '1') {
      throw InputError(fmt::format("{} is not a string of 0 and 1", detail::quoted(digits)));
    }
    vector.set(i, digits[i] == '1');
  }
  return vector;
}

std::size_t BitVector::count() const {
  return kernels::active().count_ones(words_.data(), words_.size());
}

bool BitVector::any() const { return !detail::all_zero(words_); }

std::string BitVector::to_string() const {
  std::string digits(size_, '0');
  detail::for_each_one(words(), [&](std::size_t index) { digits[index] = '1'; });
  return digits;
}

BitVector& BitVector::operator^=(const BitVector& other) {
  require_same_size(*this, other);
  kernels::active().add(words_.data(), other.words_.data(), words_.size());
  return *this;
}

bool dot(const BitVector& a, const BitVector& b) {
  require_same_size(a, b);
  return detail::shared_parity(a.words(), b.words());
}

}  // namespace lightsout

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/bit_matrix.hpp>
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

void detail::prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE)

  if (std::align(kHugePageBytes, kHugePageBytes, block, bytes) != nullptr) {
    madvise(block, bytes / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
  }
#endif
}

void BitMatrix::Free::operator()(void* block) const { std::free(block); }

BitMatrix::BitMatrix(std::size_t rows, std::size_t cols)
    : rows_(rows), cols_(cols), stride_(detail::stride_for(words_for(cols))) {
  constexpr std::size_t kLineBytes = kernels::kLineWords * sizeof(Word);
  std::size_t bytes = 0;
  // calloc leaves fresh pages untouched, where new would write zeros to them.
  if (!__builtin_mul_overflow(rows, stride_ * sizeof(Word), &bytes) && bytes < SIZE_MAX / 4) {
    block_.reset(std::calloc(bytes + kLineBytes, 1));
  }
  if (!block_) {
    const double needed =
        detail::matrix_bytes(static_cast<double>(rows), static_cast<double>(cols));
    throw LimitError(fmt::format("a {}x{} matrix needs {} of memory, which is not available", rows,
                                 cols, detail::describe_bytes(needed)));
  }
  void* start = block_.get();
  std::size_t space = bytes + kLineBytes;
  data_ = static_cast<Word*>(std::align(kLineBytes, bytes, start, space));
  detail::prefer_huge_pages(data_, bytes);
}

BitMatrix::BitMatrix(const BitMatrix& other) : BitMatrix(other.rows_, other.cols_) {
  std::copy_n(other.data_, rows_ * stride_, data_);
}

BitMatrix BitMatrix::identity(std::size_t size) {
  BitMatrix matrix(size, size);
  for (std::size_t i = 0; i < size; ++i) matrix.flip(i, i);
  return matrix;
}

BitMatrix BitMatrix::from_strings(std::initializer_list<std::string_view> rows) {
  BitMatrix matrix(rows.size(), rows.size() == 0 ? 0 : rows.begin()->size());
  std::size_t r = 0;
  for (const std::string_view digits : rows) matrix.set_row(r++, BitVector::from_string(digits));
  return matrix;
}

void BitMatrix::set_row(std::size_t r, const BitVector& values) {
  if (values.size() != cols_) {
    throw InputError(fmt::format("a row of {} bits does not fit {} columns", values.size(), cols_));
  }
  std::copy(values.words().begin(), values.words().end(), row(r).begin());
}

void BitMatrix::swap_rows(std::size_t a, std::size_t b) {
  if (a != b) std::swap_ranges(row(a).begin(), row(a).end(), row(b).begin());
}

std::size_t BitMatrix::count() const {
  return kernels::active().count_ones(data_, rows_ * stride_);
}

std::string BitMatrix::to_string() const {
  std::string text;
  for (std::size_t r = 0; r < rows_; ++r) {
    text.append(r > 0 ? "/" : "").append(row_vector(r).to_string());
  }
  return text;
}

BitMatrix& BitMatrix::operator^=(const BitMatrix& other) {
  if (rows_ != other.rows_ || cols_ != other.cols_) {
    throw InputError(fmt::format("cannot add a {}x{} matrix to a {}x{} one", other.rows_,
                                 other.cols_, rows_, cols_));
  }
  kernels::active().add(data_, other.data_, rows_ * stride_);
  return *this;
}

bool operator==(const BitMatrix& a, const BitMatrix& b) {
  return a.rows_ == b.rows_ && a.cols_ == b.cols_ &&
         std::equal(a.data_, a.data_ + a.rows_ * a.stride_, b.data_);
}

}  // namespace lightsout

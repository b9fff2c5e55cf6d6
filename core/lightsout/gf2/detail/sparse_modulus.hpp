#pragma once

#include <lightsout/gf2/polynomial.hpp>

#include "kernels/kernels.hpp"

namespace lightsout::detail {

/// x^degree + tail, with the tail below x^32 and x^degree.
struct SparseModulus {
  std::size_t degree;
  Word tail;

  Polynomial polynomial() const;
};

/// Arithmetic modulo a SparseModulus, in place. It holds scratch space, so it serves one thread.
class Residues {
 public:
  /// Its first `words()` words are the value; the rest is room for the kernels.
  using Element = std::vector<Word>;

  explicit Residues(const SparseModulus& modulus);

  const SparseModulus& modulus() const { return modulus_; }
  std::size_t words() const { return words_; }

  /// `value` must be below x^degree.
  Element element(Word value) const;
  Polynomial polynomial(const Element& a) const;
  bool is_zero(const Element& a) const;

  void add(Element& a, const Element& b) const;
  void square(Element& a);
  void multiply(Element& a, const Element& b);
  /// Times a polynomial of one word, below x^degree: as fast as a squaring.
  void scale(Element& a, Word factor);

 private:
  void reduce_into(Element& a) const;

  SparseModulus modulus_;
  std::size_t words_;
  const kernels::Table& table_;
  std::vector<Word> wide_;
};

}  // namespace lightsout::detail

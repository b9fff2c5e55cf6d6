// Polynomials over GF(2) as words, for the methods and the sieve.
#pragma once

#include <span>

#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/polynomial.hpp>

#include "kernels/kernels.hpp"

namespace lightsout::detail {

/// target += a b, as polynomials. The target has a.size() + b.size() words.
void add_product(Word* target, std::span<const Word> a, std::span<const Word> b);

/// p = low + x^(64 words) high.
inline Polynomial low_words(const Polynomial& p, std::size_t words) {
  return Polynomial({p.words().begin(), p.words().begin() + std::min(words, p.words().size())});
}
inline Polynomial high_words(const Polynomial& p, std::size_t words) {
  return Polynomial({p.words().begin() + std::min(words, p.words().size()), p.words().end()});
}

/// A rough time for a gcd of this degree, beside the part that is linear.
double euclid_seconds(double degree);

/// p = even^2 + x odd^2.
struct Halves {
  Polynomial even;
  Polynomial odd;
};

Halves halves_of(const Polynomial& p);

// f_0 = 0, f_1 = 1, f_(k+1) = x f_k + f_(k-1). A path of n cells has the characteristic polynomial
// f_(n+1).

/// f_k and f_(k+1).
struct FibonacciPair {
  Polynomial current;
  Polynomial next;
};

/// At x, or at x + 1 if `shifted`; modulo `modulus` unless that is zero.
FibonacciPair fibonacci(std::uint64_t k, bool shifted = false, const Polynomial& modulus = {},
                        const Context& context = {});

/// The same for a k of any size, given by its words from the lowest.
FibonacciPair fibonacci(std::span<const Word> k, bool shifted, const Polynomial& modulus,
                        const Context& context);

/// The square root of f_k, for odd k, which has each z + 1/z with z^k = 1, z != 1, as a simple
/// root. The other arguments are those of `fibonacci`.
Polynomial roots_of_order(std::uint64_t k, bool shifted, const Polynomial& modulus,
                          const Context& context);

/// f_k and f_(k+1) in any ring of characteristic 2, by f_2k = x f_k^2 and
/// f_(2k+1) = (f_k + f_(k+1))^2. `times_x` may leave its result unreduced for `reduce`.
template <class Element, class TimesX, class Reduce>
std::pair<Element, Element> by_doubling(std::span<const Word> k, Element one, TimesX times_x,
                                        Reduce reduce) {
  Element current{};
  Element next = reduce(std::move(one));
  for (std::size_t bit = bit_length(k); bit-- > 0;) {
    Element odd = reduce(square(current + next));
    if ((bits_at(k, bit) & 1) != 0) {
      next = reduce(times_x(square(next)));
      current = std::move(odd);
    } else {
      current = reduce(times_x(square(current)));
      next = std::move(odd);
    }
  }
  return {std::move(current), std::move(next)};
}

template <class Element, class TimesX, class Reduce>
std::pair<Element, Element> by_doubling(Word k, Element one, TimesX times_x, Reduce reduce) {
  return by_doubling(std::span<const Word>(&k, 1), std::move(one), times_x, reduce);
}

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

/// Rabin's test, which is exact. The degree is at least 2.
bool is_irreducible(const SparseModulus& modulus);

/// The irreducible modulus of this degree, 2 or more, with the least tail. Takes time as degree^3.
SparseModulus find_irreducible(std::size_t degree, const Context& context = {});

// Linear recurrences: finding one, and running one.

/// The least polynomial that has `element` as a root. The modulus must be irreducible.
Polynomial minimal_polynomial(Residues& field, const Residues::Element& element);

/// The first `words` words of the power series numerator / denominator. The denominator's constant
/// term is 1.
std::vector<Word> series_quotient(const Polynomial& numerator, const Polynomial& denominator,
                                  std::size_t words);

}  // namespace lightsout::detail

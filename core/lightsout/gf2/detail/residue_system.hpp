// Linear equations whose scalars are polynomials modulo any one polynomial. That ring may have zero
// divisors, so elimination goes by gcds, and gives Howell's form: whatever satisfies the later rows
// extends to a solution of the earlier ones.
#pragma once

#include <vector>

#include <lightsout/gf2/polynomial.hpp>

namespace lightsout::detail {

using ResidueVector = std::vector<Polynomial>;

class ResidueMatrix {
 public:
  ResidueMatrix() = default;
  ResidueMatrix(std::size_t rows, std::size_t cols)
      : rows_(rows, ResidueVector(cols)), cols_(cols) {}

  std::size_t rows() const { return rows_.size(); }
  std::size_t cols() const { return cols_; }
  ResidueVector& operator[](std::size_t row) { return rows_[row]; }
  const ResidueVector& operator[](std::size_t row) const { return rows_[row]; }

 private:
  std::vector<ResidueVector> rows_;
  std::size_t cols_ = 0;
};

/// Divides by one residue. It is fast if that has a small degree.
class Divider {
 public:
  /// Neither is zero.
  Divider(Polynomial divisor, Polynomial modulus, const Context& context);

  /// The gcd of the divisor and the modulus. A multiple of the divisor has 2^degree quotients.
  const Polynomial& common() const { return inverse_.gcd; }
  /// One of those quotients. For what is no multiple, the result means nothing.
  Polynomial operator()(Polynomial multiple) const;

 private:
  Polynomial divisor_;
  Polynomial modulus_;
  ModularGcd inverse_;
};

/// The first unknowns of some equations, eliminated.
class ResidueElimination {
 public:
  ResidueElimination() = default;
  /// `forward` and `back` need `will_solve`. The modulus must outlive the object.
  ResidueElimination(ResidueMatrix equations, std::size_t unknowns, bool will_solve,
                     const Polynomial& modulus, const Context& context);

  /// From the equations' right side, in two parts, to that of `rest`. `kept` is for `back`.
  ResidueVector forward(const ResidueVector& head, const ResidueVector& tail,
                        ResidueVector& kept) const;
  /// Values for the eliminated unknowns, from those of the others, in two parts.
  ResidueVector back(const ResidueVector& kept, const ResidueVector& first,
                     const ResidueVector& last) const;

  /// What the other unknowns must satisfy. Equations that lose all their unknowns are dropped,
  /// so `back` is right only if there is a solution.
  ResidueMatrix rest;
  /// For each solution of `rest`, the dimension over GF(2) of the eliminated unknowns' values.
  std::uint64_t freedom = 0;

 private:
  struct Pivot {
    std::size_t unknown;
    ResidueVector row;
    Divider divider;
  };

  const Polynomial* modulus_ = nullptr;
  std::size_t unknowns_ = 0;
  // After this many columns, a row says which multiples of the equations it is the sum of.
  std::size_t cols_ = 0;
  std::vector<Pivot> pivots_;
  std::vector<ResidueVector> rest_sources_;
};

}  // namespace lightsout::detail

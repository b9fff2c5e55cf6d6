#pragma once

#include <optional>

#include <lightsout/base/context.hpp>
#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout::detail {

/// Solves A x = b for many b, each by one product.
class Factorization {
 public:
  Factorization(const BitMatrix& a, const Context& context);

  std::size_t nullity() const { return response_.cols() - (response_.rows() - checks_.rows()); }

  /// Row i is what b_i adds to x. Wherever there is a solution, this gives one.
  const BitMatrix& response() const { return response_; }
  /// A basis of the y with y A = 0.
  const BitMatrix& checks() const { return checks_; }

  /// The first check that `b` fails; nothing if A x = b has a solution.
  std::optional<std::size_t> failed_check(const BitVector& b) const;
  BitVector solution(const BitVector& b) const;

 private:
  BitMatrix response_;
  BitMatrix checks_;
};

}  // namespace lightsout::detail

// Counts the cosets of a subspace by the weight of their lightest vectors, without visiting them.
// All vectors with the same balances have the same peak, and binomial coefficients count them.
#pragma once

#include <string>

#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {

class DepthsByTypes {
 public:
  /// The basis is in reduced echelon form.
  DepthsByTypes(const BitMatrix& basis, const Context& context);

  /// A rough time on one thread; it may be infinite.
  double seconds() const;

  /// For the weights 0, 1, 2, ..., in decimal. `backwards` takes the types in the other order, so
  /// that other balances stand for each coset.
  std::vector<std::string> count(bool backwards, const Context& context) const;

 private:
  std::uint64_t untyped_;
  std::vector<Component> components_;
};

}  // namespace lightsout::detail

// Linear algebra on matrices of any shape.
#include "python/native/bindings.hpp"

namespace lightsout::python {
namespace {

// Elimination works in place. Python packs a matrix for one call, so these may take it.
template <class Work>
auto on_matrix(Work work) {
  return [work](BitMatrix& a, const Limits& limits) {
    return call(limits, is_small(a),
                [&](const Context& context) { return work(std::move(a), context); });
  };
}

template <class Work>
auto on_matrices(Work work) {
  return [work](const BitMatrix& a, const BitMatrix& b, const Limits& limits) {
    return call(limits, is_small(a) && is_small(b),
                [&](const Context& context) { return work(a, b, context); });
  };
}

// The lightest vector, its weight and a lower bound.
auto least_weight(const BitMatrix& member, const BitMatrix& basis, const Context& context) {
  if (member.rows() != 1) throw std::logic_error("a vector is one row");
  const LeastWeight search(basis, {}, {}, context);
  const Minimum found = search.find(member.row_vector(0), context);
  BitMatrix lightest(1, member.cols());
  lightest.set_row(0, found.vectors[0]);
  return std::tuple(std::move(lightest), found.weight, found.lower_bound);
}

}  // namespace

void bind_gf2(nb::module_& module) {
  module.def("rank", on_matrix([](BitMatrix a, const Context& context) {
               return rank(std::move(a), context);
             }));
  module.def("kernel", on_matrix([](BitMatrix a, const Context& context) {
               return kernel(std::move(a), context);
             }));
  module.def("left_kernel", on_matrix(left_kernel));
  module.def("inverse", on_matrix(inverse));
  module.def("echelon", on_matrix([](BitMatrix a, const Context& context) {
               std::vector<std::size_t> pivots = echelonize(a, Echelon::reduced, context);
               return std::pair(std::move(a), std::move(pivots));
             }));
  module.def("solve", on_matrices([](const BitMatrix& a, const BitMatrix& b,
                                     const Context& context) { return solve(a, b, context); }));
  module.def("multiply",
             on_matrices([](const BitMatrix& a, const BitMatrix& b, const Context& context) {
               return multiply(a, b, context);
             }));
  module.def(
      "least_weight", [](const BitMatrix& member, const BitMatrix& basis, const Limits& limits) {
        return call(limits, is_small(basis) && basis.rows() <= 12,
                    [&](const Context& context) { return least_weight(member, basis, context); });
      });
}

}  // namespace lightsout::python

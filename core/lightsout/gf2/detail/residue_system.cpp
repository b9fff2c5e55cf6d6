#include <algorithm>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/residue_system.hpp>

namespace lightsout::detail {
namespace {

bool is_one(const Polynomial& p) { return p.degree() == 0; }

Polynomial reduced(Polynomial p, const Polynomial& modulus) {
  return p.degree() < modulus.degree() ? std::move(p) : p % modulus;
}

void add_product(Polynomial& sum, const Polynomial& a, const Polynomial& b) {
  if (a.is_zero() || b.is_zero()) return;
  is_one(a) ? sum += b : sum += a * b;
}

void add_products(Polynomial& sum, const ResidueVector& row, std::size_t from,
                  const ResidueVector& values) {
  for (std::size_t i = 0; i < values.size(); ++i) add_product(sum, row[from + i], values[i]);
}

// s a + t b.
ResidueVector combination(const Polynomial& s, const ResidueVector& a, const Polynomial& t,
                          const ResidueVector& b, const Polynomial& modulus,
                          const Context& context) {
  ResidueVector row(a.size());
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (a[i].words().size() > 64) report_progress(context, 0);
    add_product(row[i], s, a[i]);
    add_product(row[i], t, b[i]);
    row[i] = reduced(std::move(row[i]), modulus);
  }
  return row;
}

// A step of determinant 1 that leaves the gcd of the two entries in `pivot`, and zero in `other`.
void clear_entry(ResidueVector& pivot, ResidueVector& other, std::size_t col,
                 const Polynomial& modulus, const Context& context) {
  const Polynomial a = pivot[col];
  const Polynomial b = other[col];
  const auto [quotient, remainder] = is_one(a) ? Division{b, {}} : divide(b, a);
  if (remainder.is_zero()) {
    other = combination(Polynomial({1}), other, quotient, pivot, modulus, context);
    return;
  }
  const auto [common, s] = extended_gcd(a, b, context);
  ResidueVector cleared = combination(b / common, pivot, a / common, other, modulus, context);
  pivot = combination(s, pivot, (common + s * a) / b, other, modulus, context);
  other = std::move(cleared);
}

}  // namespace

Divider::Divider(Polynomial divisor, Polynomial modulus, const Context& context)
    : divisor_(std::move(divisor)),
      modulus_(std::move(modulus)),
      inverse_(is_one(divisor_) ? ModularGcd{divisor_, {}}
                                : extended_gcd(modulus_, divisor_, context)) {}

// It adds the multiple of the modulus that makes the division exact.
Polynomial Divider::operator()(Polynomial multiple) const {
  if (is_one(divisor_)) return multiple;
  multiple += multiple % divisor_ / common() * inverse_.cofactor % divisor_ * modulus_;
  return multiple / divisor_;
}

ResidueElimination::ResidueElimination(ResidueMatrix equations, std::size_t unknowns,
                                       bool will_solve, const Polynomial& modulus,
                                       const Context& context)
    : modulus_(&modulus), unknowns_(unknowns), cols_(equations.cols()) {
  std::vector<ResidueVector> rows;
  for (std::size_t i = 0; i < equations.rows(); ++i) {
    ResidueVector& row = rows.emplace_back(std::move(equations[i]));
    for (Polynomial& entry : row) entry = reduced(std::move(entry), modulus);
    if (will_solve) row.resize(cols_ + equations.rows()), row[cols_ + i] = Polynomial({1});
  }
  for (std::size_t col = 0; col < unknowns; ++col) {
    // As unsigned, the degree of zero is the greatest.
    const auto least = std::ranges::min_element(rows, {}, [&](const ResidueVector& row) {
      return static_cast<std::uint64_t>(row[col].degree());
    });
    if (least == rows.end() || (*least)[col].is_zero()) {
      freedom += modulus.degree();
      continue;
    }
    ResidueVector pivot = std::move(*least);
    rows.erase(least);
    for (ResidueVector& row : rows) {
      if (!row[col].is_zero()) clear_entry(pivot, row, col, modulus, context);
    }
    Divider divider(pivot[col], modulus, context);
    freedom += divider.common().degree();
    // The multiple that annihilates the pivot is an equation on the later unknowns.
    if (!is_one(divider.common()))
      rows.push_back(combination(modulus / divider.common(), pivot, {}, pivot, modulus, context));
    if (will_solve) pivots_.push_back({col, std::move(pivot), std::move(divider)});
  }
  std::erase_if(rows, [&](const ResidueVector& row) {
    return std::ranges::all_of(std::span(row).first(cols_), &Polynomial::is_zero);
  });
  rest = ResidueMatrix(rows.size(), cols_ - unknowns);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t col = unknowns; col < cols_; ++col)
      std::swap(rest[i][col - unknowns], rows[i][col]);
  }
  if (will_solve) rest_sources_ = std::move(rows);
}

ResidueVector ResidueElimination::forward(const ResidueVector& head, const ResidueVector& tail,
                                          ResidueVector& kept) const {
  const auto right_side = [&](const ResidueVector& row) {
    Polynomial sum;
    add_products(sum, row, cols_, head);
    add_products(sum, row, cols_ + head.size(), tail);
    return reduced(std::move(sum), *modulus_);
  };
  kept.resize(pivots_.size());
  std::ranges::transform(pivots_, kept.begin(), right_side, &Pivot::row);
  ResidueVector sides(rest_sources_.size());
  std::ranges::transform(rest_sources_, sides.begin(), right_side);
  return sides;
}

ResidueVector ResidueElimination::back(const ResidueVector& kept, const ResidueVector& first,
                                       const ResidueVector& last) const {
  ResidueVector values(unknowns_);
  for (std::size_t i = pivots_.size(); i-- > 0;) {
    const auto& [unknown, row, divider] = pivots_[i];
    Polynomial sum = kept[i];
    add_products(sum, row, 0, values);
    add_products(sum, row, unknowns_, first);
    add_products(sum, row, unknowns_ + first.size(), last);
    values[unknown] = divider(reduced(std::move(sum), *modulus_));
  }
  return values;
}

}  // namespace lightsout::detail

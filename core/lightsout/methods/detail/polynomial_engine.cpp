// Transfer with a whole row as one scalar: a polynomial modulo x^n + 1 on a ring, where x is a step
// sideways, or modulo f_(n+1) on a path, where x is a step to both sides at once.
#include <algorithm>
#include <cmath>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/gf2/detail/residue_system.hpp>
#include <lightsout/methods/detail/gcd_parts.hpp>
#include <lightsout/methods/detail/transfer.hpp>

namespace lightsout::detail {
namespace {

bool rows_are_polynomials(const Band& band) {
  const auto is_to_both_sides = [&](const Band::Step& step) {
    return std::abs(step.across) <= 1 && std::ranges::any_of(band.steps, [&](const auto& other) {
             return other.along == step.along && other.across == -step.across;
           });
  };
  return band.width <= kMostPolynomialWidth &&
         (band.row_is_ring || std::ranges::all_of(band.steps, is_to_both_sides));
}

// How far left the stencil reaches on a ring. The lights are turned by that much, so that no power
// of x is negative.
std::size_t turn_of(const Band& band) {
  std::int64_t least = 0;
  for (const Band::Step& step : band.steps) least = std::min(least, step.across);
  return band.row_is_ring ? -least : 0;
}

// What each of a light's rows of buttons is multiplied by, from the first row on.
ResidueVector coefficients_of(const Band& band) {
  ResidueVector coefficients(band.depth() + 1);
  for (const auto [along, across] : band.steps) {
    if (band.row_is_ring || across >= 0)
      coefficients[band.before - along] += Polynomial::from_exponents({turn_of(band) + across});
  }
  return coefficients;
}

// The coefficients' common factor is divided out of the equations first. Then no join has a zero
// divisor for a pivot, and a short segment's equations keep a small degree.
class PolynomialRows {
 public:
  using Matrix = ResidueMatrix;
  using Vector = ResidueVector;
  using Elimination = ResidueElimination;

  PolynomialRows(Band band, const Context& context)
      : band_(std::move(band)),
        turn_(turn_of(band_)),
        coefficients_(coefficients_of(band_)),
        modulus_(band_.row_is_ring ? Polynomial::from_exponents({band_.width, 0})
                                   : fibonacci(band_.width).next),
        by_content_(take_content(context), modulus_, context) {
    modulus_ = modulus_ / by_content_.common();
  }

  static std::size_t row_size() { return 1; }
  std::uint64_t unseen() const { return by_content_.common().degree(); }

  static void add_block(Matrix& target, std::size_t row, std::size_t col, const Matrix& source,
                        std::size_t from, std::size_t cols) {
    for (std::size_t i = 0; i < source.rows(); ++i) {
      for (std::size_t j = 0; j < cols; ++j) target[row + i][col + j] += source[i][from + j];
    }
  }
  static void clear(Vector& vector, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) vector[i] = {};
  }

  // The lights' equation comes first. The others say that the two windows overlap.
  Matrix step() const {
    const std::size_t window = band_.depth();
    Matrix equations(window, 2 * window);
    std::copy_n(coefficients_.begin(), window, equations[0].begin());
    equations[0].back() = coefficients_.back();
    for (std::size_t i = 1; i < window; ++i)
      equations[i][i] = equations[i][window + i - 1] = Polynomial({1});
    return equations;
  }

  Vector right_side(std::span<const Word> lights) const {
    Vector side(band_.depth());
    side[0] = by_content_(band_.row_is_ring ? turned(lights) : path_polynomial(lights));
    return side;
  }

  void write_row(const Vector& window, std::size_t row, std::span<Word> presses) const {
    std::ranges::fill(presses, 0);
    if (band_.row_is_ring) {
      std::ranges::copy(window[row].words(), presses.begin());
    } else {
      std::ranges::copy(path_row(window[row], band_.width).words(), presses.begin());
    }
  }

  Elimination eliminate(Matrix equations, std::size_t unknowns, bool will_solve,
                        const Context& context) const {
    return {std::move(equations), unknowns, will_solve, modulus_, context};
  }

 private:
  // A stencil that toggles nothing is the modulus times anything.
  Polynomial take_content(const Context& context) {
    Polynomial content;
    for (const Polynomial& coefficient : coefficients_)
      content = gcd(content, coefficient, context);
    if (content.is_zero()) return modulus_;
    for (Polynomial& coefficient : coefficients_) coefficient = coefficient / content;
    return content;
  }

  Polynomial turned(std::span<const Word> lights) const {
    std::vector<Word> words(lights.size());
    add_bits(words, turn_, lights, 0, band_.width - turn_);
    add_bits(words, 0, lights, band_.width - turn_, turn_);
    return Polynomial(std::move(words));
  }

  Band band_;
  std::size_t turn_;
  ResidueVector coefficients_;
  Polynomial modulus_;
  Divider by_content_;
};

Plan plan_for(const Band& band, bool will_solve) {
  const auto depth = static_cast<double>(band.depth());
  const auto length = static_cast<double>(band.length);
  const double words = std::ceil(static_cast<double>(band.width) / kWordBits);
  // A short segment has small degrees, so its joins cost little.
  const double full_joins = std::max(0.0, 1.5 * std::log2(length / words / kWordBits)) + 4;
  const double product = band.joins() * 2e-7 + full_joins * words * (3e-8 + 3e-10 * words);
  Plan plan{Method::polynomial, 4 * depth * depth * depth * product,
            (2 * band.joins() + 12) * depth * depth * 8 * (words + 6), false};
  if (!will_solve) return plan;
  plan.seconds = 2 * plan.seconds + length * depth * depth * (5e-7 + 3e-8 * words);
  plan.bytes = 4 * plan.bytes + band.solving_bytes();
  return plan;
}

std::optional<Band> quickest_band(const Puzzle& puzzle, bool will_solve) {
  std::optional<Band> best;
  for (const bool turned : {false, true}) {
    std::optional<Band> band = Band::of(puzzle, turned);
    if (band && rows_are_polynomials(*band) &&
        (!best || plan_for(*band, will_solve).seconds < plan_for(*best, will_solve).seconds))
      best = std::move(band);
  }
  return best;
}

std::unique_ptr<PressFinder> polynomial_finder(const Puzzle& puzzle, const Context& context) {
  require_feasible(puzzle, plan_polynomial(puzzle, true), context);
  return std::make_unique<Transfer<PolynomialRows>>(puzzle, quickest_band(puzzle, true).value(),
                                                    true, context);
}

}  // namespace

bool suits_polynomial(const Puzzle& puzzle) { return quickest_band(puzzle, false).has_value(); }

Plan plan_polynomial(const Puzzle& puzzle, bool will_solve) {
  return plan_for(quickest_band(puzzle, will_solve).value(), will_solve);
}

std::uint64_t polynomial_nullity(const Puzzle& puzzle, const Context& context) {
  return Transfer<PolynomialRows>(puzzle, quickest_band(puzzle, false).value(), false, context)
      .nullity();
}

std::unique_ptr<Engine> polynomial_engine(const Puzzle& puzzle, const Context& context) {
  return projecting_engine(puzzle, polynomial_finder(puzzle, context), polynomial_finder);
}

BitMatrix polynomial_patterns(const Puzzle& puzzle, const Context& context) {
  return projected_patterns(puzzle, *polynomial_finder(puzzle, context), context);
}

}  // namespace lightsout::detail

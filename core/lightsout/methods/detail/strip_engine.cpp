// Transfer with each cell as a scalar. It takes any stencil, in a time that is cubic in the width.
#include <algorithm>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/methods/detail/band.hpp>
#include <lightsout/methods/detail/transfer.hpp>

namespace lightsout::detail {
namespace {

class BitRows {
 public:
  using Matrix = BitMatrix;
  using Vector = BitVector;

  // The maps have a row for each bit of what they are applied to.
  struct Elimination {
    Vector forward(const Vector& head, const Vector& tail, Vector& kept) const {
      kept = image(to_kept, head, tail);
      return image(to_rest, head, tail);
    }
    Vector back(const Vector& kept, const Vector& first, const Vector& last) const {
      return image(from_known, first, last) ^ kept;
    }

    Matrix rest = {};
    std::uint64_t freedom = 0;
    Matrix to_kept = {};
    Matrix to_rest = {};
    Matrix from_known = {};
  };

  BitRows(Band band, const Context& /*context*/) : band_(std::move(band)) {}

  std::size_t row_size() const { return band_.width; }
  static std::uint64_t unseen() { return 0; }

  static void add_block(Matrix& target, std::size_t row, std::size_t col, const Matrix& source,
                        std::size_t from, std::size_t cols) {
    for (std::size_t i = 0; i < source.rows(); ++i)
      add_bits(target.row(row + i), col, source.row(i), from, cols);
  }
  static void clear(Vector& vector, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) vector.set(i, false);
  }

  // The lights' equations come first. The others say that the two windows overlap.
  Matrix step() const {
    const std::size_t width = band_.width;
    const std::size_t window = band_.depth() * width;
    Matrix equations(window, 2 * window);
    for (const auto [along, across] : band_.steps) {
      const std::size_t row = band_.before - along;
      const std::size_t first = row < band_.depth() ? row * width : 2 * window - width;
      for (std::size_t button = 0; button < width; ++button) {
        const std::size_t light =
            band_.row_is_ring ? (button + width + across) % width : button + across;
        if (light < width) equations.flip(light, first + button);
      }
    }
    for (std::size_t i = width; i < window; ++i)
      equations.flip(i, i), equations.flip(i, window + i - width);
    return equations;
  }

  Vector right_side(std::span<const Word> lights) const {
    Vector side(band_.depth() * band_.width);
    std::ranges::copy(lights, side.words().begin());
    return side;
  }

  void write_row(const Vector& window, std::size_t row, std::span<Word> presses) const {
    std::ranges::fill(presses, 0);
    add_bits(presses, 0, window.words(), row * band_.width, band_.width);
  }

  // An identity matrix at the right records which equations each new one is the sum of. An unknown
  // without a pivot stays zero.
  static Elimination eliminate(const Matrix& equations, std::size_t unknowns, bool will_solve,
                               const Context& context) {
    const std::size_t count = equations.rows();
    const std::size_t cols = equations.cols();
    Matrix system(count, cols + (will_solve ? count : 0));
    add_block(system, 0, 0, equations, 0, cols);
    for (std::size_t i = 0; will_solve && i < count; ++i) system.flip(i, cols + i);
    const std::vector<std::size_t> pivots =
        echelonize(system, will_solve ? Echelon::reduced : Echelon::row, context);
    const std::size_t fixed = std::ranges::lower_bound(pivots, unknowns) - pivots.begin();
    const std::size_t rank = std::ranges::lower_bound(pivots, cols) - pivots.begin();
    const auto rest = [&](std::size_t from, std::size_t size) {
      Matrix part(rank - fixed, size);
      for (std::size_t i = fixed; i < rank; ++i)
        add_bits(part.row(i - fixed), 0, system.row(i), from, size);
      return part;
    };
    const auto by_unknown = [&](std::size_t from, std::size_t size) {
      Matrix part(unknowns, size);
      for (std::size_t i = 0; i < fixed; ++i)
        add_bits(part.row(pivots[i]), 0, system.row(i), from, size);
      return transpose(part);
    };
    if (!will_solve) return {rest(unknowns, cols - unknowns), unknowns - fixed};
    return {rest(unknowns, cols - unknowns), unknowns - fixed, by_unknown(cols, count),
            transpose(rest(cols, count)), by_unknown(unknowns, cols - unknowns)};
  }

 private:
  // Of the two vectors, one after the other.
  static Vector image(const Matrix& map, const Vector& a, const Vector& b) {
    Vector sum(map.cols());
    const std::span<Word> words = sum.words();
    const auto add = [&](std::size_t row) {
      const Word* added = map.row(row).data();
      for (std::size_t w = 0; w < words.size(); ++w) words[w] ^= added[w];
    };
    for_each_one(a.words(), add);
    for_each_one(b.words(), [&](std::size_t i) { add(a.size() + i); });
    return sum;
  }

  Band band_;
};

Band thinnest_band(const Puzzle& puzzle) {
  return std::min(Band::of(puzzle, false).value(), Band::of(puzzle, true).value(),
                  [](const Band& a, const Band& b) {
                    return __uint128_t{a.width} * a.depth() < __uint128_t{b.width} * b.depth();
                  });
}

std::unique_ptr<PressFinder> strip_finder(const Puzzle& puzzle, const Context& context) {
  require_feasible(puzzle, plan_strip(puzzle, true), context);
  return std::make_unique<Transfer<BitRows>>(puzzle, thinnest_band(puzzle), true, context);
}

}  // namespace

bool suits_strip(const Puzzle& puzzle) { return Band::of(puzzle, false).has_value(); }

Plan plan_strip(const Band& band, double joins) {
  const double window = static_cast<double>(band.width) * static_cast<double>(band.depth());
  return {Method::strip, joins * (2e-6 + window * (1e-7 + window * (6e-10 + 4e-13 * window))),
          8 * matrix_bytes(window, 2 * window), window > 2048};
}

Plan plan_strip(const Puzzle& puzzle, bool will_solve) {
  const Band band = thinnest_band(puzzle);
  const double window = static_cast<double>(band.width) * static_cast<double>(band.depth());
  Plan plan = plan_strip(band, band.joins());
  // Every segment is kept.
  plan.bytes = (band.joins() + 6) * matrix_bytes(window, 2 * window);
  if (!will_solve) return plan;
  plan.seconds = 2 * plan.seconds +
                 static_cast<double>(band.length) * (2e-7 + window * (6e-9 + 2e-11 * window));
  plan.bytes = 4 * plan.bytes + band.solving_bytes();
  return plan;
}

std::uint64_t strip_nullity(const Puzzle& puzzle, const Context& context) {
  return Transfer<BitRows>(puzzle, thinnest_band(puzzle), false, context).nullity();
}

// By Horner's rule on the length's bits, so that only one segment is held.
std::optional<std::uint64_t> strip_nullity(const Band& band, std::span<const Word> length,
                                           const Context& context) {
  const std::size_t window = band.depth() * band.width;
  const BitMatrix step = BitRows(band, context).step();
  BitMatrix equations = step;
  __uint128_t freedom = 0;
  const auto eliminate = [&](const BitMatrix& system) {
    BitRows::Elimination result = BitRows::eliminate(system, window, false, stage(context, 0, 0));
    equations = std::move(result.rest);
    freedom += result.freedom;
  };
  for (std::size_t bit = bit_length(length) - 1; bit-- > 0 && freedom <= INT64_MAX;) {
    report_progress(context, 0);
    freedom *= 2;
    eliminate(joined<BitRows>(equations, equations, window));
    if ((bits_at(length, bit) & 1) != 0) eliminate(joined<BitRows>(equations, step, window));
  }
  eliminate(closed<BitRows>(equations, band, band.width));
  if (freedom > INT64_MAX) return std::nullopt;
  return static_cast<std::uint64_t>(freedom);
}

std::unique_ptr<Engine> strip_engine(const Puzzle& puzzle, const Context& context) {
  return projecting_engine(puzzle, strip_finder(puzzle, context), strip_finder);
}

BitMatrix strip_patterns(const Puzzle& puzzle, const Context& context) {
  return projected_patterns(puzzle, *strip_finder(puzzle, context), context);
}

}  // namespace lightsout::detail

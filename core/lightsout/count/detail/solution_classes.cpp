#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include <fmt/core.h>

#include <lightsout/base/cost.hpp>
#include <lightsout/base/detail/disjoint_sets.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/count/detail/solution_classes.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/nullity/sieve.hpp>

namespace lightsout::detail {
namespace {

constexpr double kMostSymmetries = 1e8;
constexpr double kMostJoined = 1 << 22;

double product_of(const modular::Vector& orders) {
  return std::accumulate(orders.begin(), orders.end(), 1.0, std::multiplies());
}

}  // namespace

SolutionClasses::SolutionClasses(const Game& game, const Board& change, const Board& solution,
                                 Method method, const Context& context)
    : game_(game),
      ring_(game.modulus),
      context_(context),
      symmetries_(game.puzzle.grid() != nullptr ? grid_symmetries(game, change, context)
                                                : graph_symmetries(game, change, context)) {
  const Layout& buttons = game.buttons.layout();
  if (game.modulus > 2) {
    const modular::System system(game.puzzle, ring_, method, context);
    patterns_ = system.quiet_patterns(context);
    for (std::size_t g = 0; g < patterns_.size(); ++g) {
      pivots_.push_back(system.chase().seeds()[system.kernel().columns[g]]);
      orders_.push_back(game.modulus / system.kernel().pivot(g));
    }
    origin_ = buttons.to_residues(solution);
    return;
  }
  const BitMatrix basis = quiet_patterns_by(game.puzzle, method, context);
  BitVector origin = buttons.to_vector(solution.bits());
  for (std::size_t i = 0; i < basis.rows(); ++i) {
    pivots_.push_back(first_one(basis.row(i)));
    if (origin.get(pivots_[i])) origin ^= basis.row_vector(i);
  }
  by_button_ = transpose(basis);
  orders_.assign(basis.rows(), 2);
  origin_ = buttons.to_residues(buttons.to_board(origin));
}

bool SolutionClasses::can_take_mean() const { return symmetries_.most <= kMostSymmetries; }

bool SolutionClasses::can_join() const {
  const double count = product_of(orders_);
  return count <= kMostJoined && (game_.puzzle.grid() == nullptr || symmetries_.most * count < 1e7);
}

void SolutionClasses::require_few_symmetries() const {
  if (!can_take_mean())
    throw LimitError(
        fmt::format("{} has {:.2g} symmetries and nullity {}; classes are counted for "
                    "up to 1e8 symmetries, or up to 2^22 solutions",
                    describe(game_), symmetries_.most, pivots_.size()));
}

// Row j says that pivot j is pressed as its image is.
std::optional<std::string> SolutionClasses::fixed_by_bits(const CellMap& map) const {
  const std::size_t nullity = pivots_.size();
  BitMatrix system(nullity, nullity + 1);
  for (std::size_t j = 0; j < nullity; ++j) {
    const std::size_t source = map(pivots_[j]);
    std::ranges::copy(by_button_.row(source), system.row(j).begin());
    system.set(j, nullity, origin_[source] != 0);
    system.flip(j, j);
  }
  const std::vector<std::size_t> pivots = echelonize(system, Echelon::row, {.threads = 1});
  if (!pivots.empty() && pivots.back() == nullity) return std::nullopt;
  return "2^" + std::to_string(nullity - pivots.size());
}

// The fixed solutions are as many as the patterns, over the differences that patterns can make.
std::optional<std::string> SolutionClasses::fixed_by_residues(const CellMap& map) const {
  const auto moved = [&](const modular::Vector& presses) {
    modular::Vector change;
    for (const std::size_t pivot : pivots_)
      change.push_back(difference(presses[map(pivot)], presses[pivot], ring_.modulus()));
    return change;
  };
  modular::Rows changes;
  std::ranges::transform(patterns_, std::back_inserter(changes), moved);
  const modular::Howell span = modular::Howell::of(changes, pivots_.size(), ring_);
  if (!span.holds(moved(origin_), ring_)) return std::nullopt;
  std::string count = "1";
  for (const modular::PrimePower& part : ring_.parts()) {
    std::int64_t exponent = 0;
    const auto add = [&](Residue order, int sign) {
      for (; order % part.prime == 0; order /= part.prime) exponent += sign;
    };
    for (const Residue order : orders_) add(order, 1);
    for (std::size_t row = 0; row < span.rows.size(); ++row)
      add(ring_.modulus() / span.pivot(row), -1);
    count += fmt::format("*{}^{}", part.prime, exponent);
  }
  return count;
}

FixedSolutions SolutionClasses::fixed() const {
  require_few_symmetries();
  const auto side = static_cast<double>(pivots_.size());
  const bool is_binary = game_.modulus == 2;
  announce("counting the classes of " + describe(game_),
           symmetries_.most *
               (is_binary ? 1e-6 + 1e-7 * side + 1e-12 * side * side * side
                          : 3e-6 + 4e-8 * side * side + modular::howell_seconds(side, side, ring_)),
           context_);
  FixedSolutions result;
  symmetries_.for_each([&](const CellMap& map) {
    report_progress(context_, 0);
    ++result.symmetries;
    if (const auto count = is_binary ? fixed_by_bits(map) : fixed_by_residues(map))
      ++result.by_count[*count];
  });
  return result;
}

// A solution's number has a digit for each generator.
std::uint64_t SolutionClasses::joined() const {
  const auto presses = [&](std::size_t number, std::size_t button) {
    Residue times = origin_[button];
    if (game_.modulus == 2)
      return times ^ (std::popcount(bits_at(by_button_.row(button), 0) & number) & 1U);
    for (std::size_t g = 0; g < orders_.size(); number /= orders_[g++])
      times =
          ring_.multiply(patterns_[g][button], static_cast<Residue>(number % orders_[g]), times);
    return times;
  };
  return spoilable<"joined">(join(static_cast<std::size_t>(product_of(orders_)), presses));
}

std::uint64_t SolutionClasses::join(
    std::size_t count, const std::function<Residue(std::size_t, std::size_t)>& presses) const {
  // The presses at the pivots, or at their images, packed into a text.
  const int bits = static_cast<int>(std::bit_width(game_.modulus - 1));
  const auto key_of = [&](std::size_t solution, std::span<const std::size_t> buttons) {
    std::string key(divide_up(buttons.size() * bits, 8), 0);
    for (std::size_t at = 0; const std::size_t button : buttons) {
      for_each_one(Word{presses(solution, button)}, [&](std::size_t bit) {
        key[(at + bit) / 8] = static_cast<char>(key[(at + bit) / 8] | 1 << (at + bit) % 8);
      });
      at += bits;
    }
    return key;
  };
  require_memory(context_,
                 static_cast<double>(count) * (96 + static_cast<double>(pivots_.size() * bits) / 8),
                 "the classes");
  Poller poller(context_);
  std::unordered_map<std::string, std::size_t> numbers(count);
  for (std::size_t i = 0; i < count; ++i) poller.count(), numbers.emplace(key_of(i, pivots_), i);
  DisjointSets sets(count);
  std::vector<std::vector<std::size_t>> generators;
  symmetries_.for_each_generator([&](const CellMap& map) {
    std::ranges::transform(pivots_, std::back_inserter(generators.emplace_back()), map);
  });
  announce("counting the classes of " + describe(game_),
           static_cast<double>(count * generators.size() * (20 + pivots_.size())) * 1e-8, context_);
  std::uint64_t classes = count;
  for (const std::vector<std::size_t>& images : generators) {
    for (std::size_t i = 0; i < count; ++i) {
      poller.count(images.size());
      const auto image = numbers.find(key_of(i, images));
      if (image == numbers.end())
        throw CheckError("the check failed: a symmetry leads out of a list of solutions");
      classes -= sets.join(i, image->second) ? 1 : 0;
    }
  }
  return classes;
}

std::uint64_t SolutionClasses::among(std::span<const Board> solutions, bool check) const {
  const Layout& layout = game_.buttons.layout();
  std::vector<Labels::Place> places;
  for (std::size_t row = 0; row < layout.rows(); ++row) {
    for (std::size_t col = 0; col < layout.cols(); ++col) {
      if (!layout.is_hole(row, col)) places.push_back({row, col});
    }
  }
  const auto presses = [&](std::size_t solution, std::size_t button) {
    return solutions[solution].get(places[button].row, places[button].col);
  };
  const bool is_grid = game_.puzzle.grid() != nullptr;
  const bool joins = check || !is_grid;
  const std::uint64_t by_joining = joins ? join(solutions.size(), presses) : 0;
  if (!is_grid && !(check && symmetries_.most < 1e5)) return by_joining;
  require_few_symmetries();
  announce("counting the classes of " + describe(game_),
           symmetries_.most * 2e-8 * static_cast<double>(solutions.size() + pivots_.size()),
           context_);
  std::uint64_t fixed_count = 0;
  std::uint64_t order = 0;
  Poller poller(context_);
  std::vector<std::size_t> images(pivots_.size());
  symmetries_.for_each([&](const CellMap& map) {
    poller.count(solutions.size());
    ++order;
    std::ranges::transform(pivots_, images.begin(), map);
    for (std::size_t i = 0; i < solutions.size(); ++i) {
      const auto are_alike = [&](std::size_t a, std::size_t b) {
        return presses(i, a) == presses(i, b);
      };
      fixed_count += std::ranges::equal(pivots_, images, are_alike) ? 1 : 0;
    }
  });
  const std::uint64_t mean = fixed_count / std::max<std::uint64_t>(order, 1);
  if (mean * order != fixed_count || (joins && mean != by_joining))
    throw CheckError("the check failed on " + describe(game_) + ": two counts of classes differ");
  return mean;
}

}  // namespace lightsout::detail

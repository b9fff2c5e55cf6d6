#include <boost/multiprecision/cpp_int.hpp>

#include <lightsout/questions/detail/big_counts.hpp>

namespace lightsout::detail {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

StateCounts count_states(const Puzzle& puzzle, std::uint64_t nullity,
                         std::optional<std::uint64_t> reached) {
  const Grid* grid = puzzle.grid();
  const bool whole = grid != nullptr && !grid->mask;
  const Integer lights = whole ? Integer(grid->shape.rows) * grid->shape.cols * grid->shape.layers
                               : Integer(puzzle.lights());
  const Integer rank = (whole ? lights : Integer(puzzle.buttons())) - nullity;
  constexpr unsigned kMostBitsInFull = 3321;
  if (lights <= kMostBitsInFull) {
    const Integer states = Integer(1) << static_cast<unsigned>(lights);
    const Integer connected =
        reached ? Integer(*reached) : Integer(1) << static_cast<unsigned>(rank);
    return {{states.str()}, {(states - connected).str()}};
  }
  const std::string states = "2^" + lights.str();
  if (reached) return {{states}, {states + "-" + std::to_string(*reached)}};
  return {{states}, {rank == lights ? "0" : states + "-2^" + rank.str()}};
}

void for_each_binomial(std::uint64_t n,
                       const std::function<void(std::uint64_t, const std::string&)>& visit) {
  Integer binomial = 1;
  for (std::uint64_t k = 0; k <= n; ++k) {
    visit(k, binomial.str());
    binomial = binomial * (n - k) / (k + 1);
  }
}

}  // namespace lightsout::detail

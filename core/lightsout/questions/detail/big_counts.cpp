#include <boost/multiprecision/cpp_int.hpp>

#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/questions/detail/big_counts.hpp>

namespace lightsout::detail {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

constexpr unsigned kMostBitsInFull = 3321;

StateCounts count_states(const Puzzle& puzzle, std::uint64_t nullity,
                         std::optional<std::uint64_t> reached) {
  const Grid* grid = puzzle.grid();
  const bool whole = grid != nullptr && !grid->mask;
  const Integer lights = whole ? Integer(grid->shape.rows) * grid->shape.cols * grid->shape.layers
                               : Integer(puzzle.lights());
  const Integer rank = (whole ? lights : Integer(puzzle.buttons())) - nullity;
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

Count power_of_two(std::uint64_t exponent) {
  if (exponent > kMostBitsInFull) return {"2^" + std::to_string(exponent)};
  return {(Integer(1) << static_cast<unsigned>(exponent)).str()};
}

Count mean_of_powers(const std::map<std::uint64_t, std::uint64_t>& powers, std::uint64_t total) {
  Integer sum = 0;
  for (const auto& [exponent, times] : powers)
    sum += Integer(times) << static_cast<unsigned>(exponent);
  if (sum % total != 0) throw CheckError("the check failed: a count of classes is not whole");
  return {(sum / total).str()};
}

bool is_in_powers(const Count& count) { return count.text.find('^') != std::string::npos; }

std::string in_full(const Count& count) {
  if (!is_in_powers(count)) return count.text;
  const auto value_of = [&](std::string_view term) {
    Integer product = 1;
    for (const std::string_view factor : split(term, "*")) {
      const std::vector<std::string_view> parts = split(factor, "^");
      const Integer base{std::string(parts[0])};
      const Integer exponent{parts.size() > 1 ? std::string(parts[1]) : "1"};
      if (base > 1 && exponent * msb(base) > 1 << 20)
        throw LimitError(count.text + " is too long to write in full: the limit is 2^20 bits");
      product *= pow(base, static_cast<unsigned>(exponent));
    }
    return product;
  };
  const std::vector<std::string_view> terms = split(count.text, "-");
  return (value_of(terms[0]) - (terms.size() > 1 ? value_of(terms[1]) : 0)).str();
}

void for_each_binomial(std::uint64_t n,
                       const std::function<void(std::uint64_t, const std::string&)>& visit) {
  Integer binomial = 1;
  for (std::uint64_t k = 0; k <= n; ++k) {
    visit(k, spoilable<"binomial">(binomial.str(), n, k));
    binomial = binomial * (n - k) / (k + 1);
  }
}

}  // namespace lightsout::detail

// A nonzero a in GF(2^r) is a root of order dividing 2^r - 1 if 1/a has trace 0, and of order
// dividing 2^r + 1 otherwise. Counting the a for which a + 1 is of the same kind leaves one
// Kloosterman sum, which follows a recurrence in r.
#include <bit>
#include <utility>

#include <lightsout/nullity/detail/counts.hpp>

namespace lightsout::detail {

std::optional<std::uint64_t> closed_form_total(std::uint64_t k) {
  const bool below_power = std::has_single_bit(k + 1);
  const std::uint64_t field_size = below_power ? k + 1 : k - 1;
  if (!std::has_single_bit(field_size)) return std::nullopt;
  const int r = std::countr_zero(field_size);
  std::int64_t before = -2;
  std::int64_t kloosterman = 1;
  for (int i = 1; i < r; ++i) before = std::exchange(kloosterman, -kloosterman - 2 * before);
  const std::int64_t correction = r % 2 == 1 ? 0 : (below_power ? -4 : 4);
  return (field_size + kloosterman + correction - 3) / 4;
}

}  // namespace lightsout::detail

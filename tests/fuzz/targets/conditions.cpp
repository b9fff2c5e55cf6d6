// The conditions that keep a table's rows.
#include <array>

#include <lightsout/requests/detail/row_filter.hpp>

#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

const Target kConditionsTarget("conditions", [](std::string_view data) {
  constexpr auto kColumns =
      std::to_array<std::string_view>({"n", "proven", "big", "huge", "text", "none"});
  const ValueList row = {
      std::uint64_t{5},  true,   Count{"99999999999999999999999"}, Count{"2^4000-7"},
      std::string("01"), Value()};
  const auto keeps = [&](const std::string& text) {
    return requests::RowFilter(text, kColumns).keeps(row);
  };
  const std::string text(data);
  if (bool kept = false; !text.empty() && accepts([&] { kept = keeps(text); })) {
    require(keeps("n=5," + text) == kept, "a true condition changes nothing");
    require(!keeps(text + ",n!=5"), "a false condition drops the row");
  }
});

}  // namespace lightsout::fuzz

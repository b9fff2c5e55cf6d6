// Stored files of version 1 depend on these values, which must never change.
#include <lightsout/io/source.hpp>
#include <lightsout/requests/detail/size_order.hpp>

#include "tests/support/catch.hpp"

namespace lightsout::test {

TEST_CASE("version 1 cuts ranges where it always has") {
  const auto is_whole = [](const char* sizes, Topology topology = Topology::grid) {
    return requests::is_sieved_whole(parse_sizes(sizes)[0], topology);
  };
  for (const char* sizes :
       {"1..64", "999000..1000000", "5x991..1090", "1..2^17x1..2^18", "1..2^32", "1..2^34"}) {
    CAPTURE(sizes);
    CHECK(is_whole(sizes));
  }
  for (const char* sizes : {"1..63", "999001..1000000", "5x9901..10000", "1..2^17+1x1..2^18",
                            "1..2^34+1", "5e9..5009999999", "8e9..8020000000:4", "1..9x1..9x2"}) {
    CAPTURE(sizes);
    CHECK(!is_whole(sizes));
  }
  CHECK(!is_whole("1..100", Topology::cylinder));
  std::string parts;
  for (const SizeRange& part : requests::cut_for_streaming(parse_sizes("1..1e8")[0]))
    parts += to_string(part) + " ";
  CHECK(parts == "1..97656 97657..3125000 3125001..100000000 ");
}

TEST_CASE("version 1 shares the searches that it always has") {
  const auto is_shared = [](std::uint64_t side, Search search) {
    return requests::nominal_search_seconds(Puzzle(Grid{{side, side}}), search) >
           requests::kSharedSearchSeconds;
  };
  CHECK(is_shared(79, Search::automatic));
  CHECK(!is_shared(39, Search::automatic));
  CHECK(is_shared(39, Search::walsh));
  CHECK(!is_shared(30, Search::gray));
}

}  // namespace lightsout::test

#include "tests/support/long_runs.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"

namespace lightsout::test {
namespace {

using nlohmann::json;

json provenance_of(const Shell& shell, const std::string& table) {
  return json::parse(shell.read(table + ".meta.json"));
}

std::vector<json> records_in(const std::string& text, const char* kind) {
  std::vector<json> records;
  std::istringstream lines(text.substr(0, text.rfind('\n') + 1));
  std::string line;
  for (std::getline(lines, line); std::getline(lines, line);) {
    const json record = json::parse(line.substr(line.find(' ')));
    if (record.contains(kind)) records.push_back(record[kind]);
  }
  return records;
}

}  // namespace

Work stored_work(const Shell& shell, const std::string& table) {
  const std::string text = shell.read(table + ".checkpoint");
  json written = {0, 0};
  for (const json& mark : records_in(text, "mark")) written = std::max(written, mark["next"]);
  Work work{written[1]};
  for (const json& block : records_in(text, "block")) {
    if (block["first"] >= written) work.items += block["items"].get<std::uint64_t>();
  }
  std::map<std::string, std::set<std::uint64_t>> done;
  std::uint64_t repeats = 0;
  for (const json& report : records_in(text, "pieces")) {
    if (report["needed_until"] <= written) continue;
    for (const json& span : report["done"]) {
      for (std::uint64_t piece = span[0]; piece < span[1]; ++piece)
        ++(done[report["job"]].insert(piece).second ? work.pieces : repeats);
    }
  }
  CHECK(repeats == 0);
  return work;
}

std::vector<Work> work_by_rank(const Shell& shell, const std::string& table) {
  const json run = provenance_of(shell, table);
  std::vector<Work> ranks(run["items_by_rank"].size());
  for (std::size_t rank = 0; rank < ranks.size(); ++rank)
    ranks[rank] = {run["items_by_rank"][rank], run["pieces_by_rank"][rank]};
  return ranks;
}

Work work_of_last_run(const Shell& shell, const std::string& table) {
  Work all;
  for (const Work& rank : work_by_rank(shell, table))
    all = {all.items + rank.items, all.pieces + rank.pieces};
  return all;
}

bool is_complete(const Shell& shell, const std::string& table) {
  return provenance_of(shell, table)["complete"];
}

int stop_midway(const Shell& shell, const std::string& command, const std::string& file,
                std::size_t delay_ms, const std::string& kill) {
  // The first two lines hold no work.
  return shell
      .run(fmt::format(R"(
        lines() {{ cat {1} 2>/dev/null | wc -l; }}
        before=$(lines)
        {0} --checkpoint-every 2ms &
        while (($(lines) <= (before > 2 ? before : 2))) && kill -0 $!; do sleep 0.002; done
        sleep {2}e-3
        {3}
        wait $!)",
                       command, file, delay_ms, kill))
      .code;
}

}  // namespace lightsout::test

#include "experiments/nullity/sieved_range.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <lightsout/base/detail/resources.hpp>

#include "experiments/sweep/ledger.hpp"

namespace lightsout::cli {

using Filter = NullityQuery::Filter;

std::string SievedRange::description() const {
  return "the table to " + to_string(sizes_.at(sizes_.count() - 1));
}

Task SievedRange::build(const Resources& resources) {
  detail::require_memory(resources.context(), NullityTable::bytes_for(sizes_), description());
  const auto run = [this, &resources](const Context& context, Rows& rows) {
    if (std::exchange(attempted_, true)) return;
    rows.methods.add(Method::sieve);
    NamedLedger named(resources.timed(context), [this] { return "table " + to_string(sizes_); });
    try {
      if (filter_ == Filter::primitive) {
        primitives_ = primitive_squares(sizes_.rows.last, topology_, named.context());
        std::erase_if(primitives_,
                      [&](const auto& found) { return found.side < sizes_.rows.first; });
      } else {
        table_.emplace(sizes_, topology_, named.context());
      }
    } catch (const Cancelled&) {
      throw LimitError(resources.out_of_time(description()));
    }
  };
  const double seconds = sizes_.sides == 1
                             ? 0.3 * std::pow(static_cast<double>(sizes_.rows.last) / 1e6, 1.6)
                             : 2e-8 * static_cast<double>(sizes_.count());
  return {run, seconds, true};
}

Stage SievedRange::rows(const SizeTable& table) const {
  if (filter_ == Filter::primitive) {
    return stage_of({[this, &table](const Context& /*context*/, Rows& rows) {
      for (const auto& [side, value] : primitives_)
        table.row(rows.text, {side, side}).number(value);
    }});
  }
  constexpr std::uint64_t kBlockRows = 1 << 14;
  constexpr double kRowSeconds = 6e-8;
  const auto next_block = [this, &table](Span span) {
    const std::uint64_t first = span.first;
    const std::uint64_t count = std::min(span.size(), std::uint64_t{kBlockRows});
    const auto write = [this, &table, first, count](const Context& /*context*/, Rows& rows) {
      std::vector<std::uint64_t> values(count);
      table_->fill(first, values);
      for (std::uint64_t i = 0; i < count; ++i) {
        if (values[i] == 0 && filter_ == Filter::singular) continue;
        table.row(rows.text, sizes_.at(first + i)).number(values[i]);
      }
    };
    return Task{write, kRowSeconds * static_cast<double>(count), false, count};
  };
  return {sizes_.count(), kRowSeconds * static_cast<double>(sizes_.count()), next_block};
}

RowValue SievedRange::at(std::uint64_t index) const {
  if (filter_ == Filter::primitive) {
    const auto found = std::ranges::find(primitives_, sizes_.at(index).rows, &SingularSquare::side);
    return found == primitives_.end() ? std::nullopt : RowValue(found->nullity);
  }
  const std::uint64_t value = table_->at(index);
  return value > 0 || filter_ == Filter::none ? RowValue(value) : std::nullopt;
}

std::vector<std::uint64_t> SievedRange::primitive_indices() const {
  std::vector<std::uint64_t> indices(primitives_.size());
  std::ranges::transform(primitives_, indices.begin(),
                         [&](const auto& found) { return found.side - sizes_.rows.first; });
  return indices;
}

std::vector<SizeRange> cut_for_streaming(SizeRange sizes) {
  constexpr std::uint64_t kGrowth = 32;
  std::vector<SizeRange> parts;
  while (sizes.sides == 1 && sizes.rows.last / kGrowth > sizes.rows.first + 50'000) {
    const Interval last_part{sizes.rows.last / kGrowth + 1, sizes.rows.last};
    parts.insert(parts.begin(), {last_part, last_part, {}, 1});
    sizes.rows.last = sizes.cols.last = last_part.first - 1;
  }
  parts.insert(parts.begin(), sizes);
  return parts;
}

}  // namespace lightsout::cli

#include <algorithm>
#include <cmath>
#include <utility>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/requests/detail/nullity_stages.hpp>

namespace lightsout::requests {

using namespace runs;

std::string SievedRange::description() const {
  return "the table to " + to_string(Shape{sizes_.rows.last, sizes_.cols.last});
}

double SievedRange::bytes_for(const SizeRange& sizes, std::uint64_t prime) {
  return prime > 2 ? 40 * static_cast<double>(sizes.rows.last)
                   : NullityTable::bytes_for(sizes.without_family());
}

Task SievedRange::build(const RunOptions& run) {
  const auto side = static_cast<double>(sizes_.rows.last);
  const bool is_odd = prime_.value > 2;
  detail::require_memory(run.context, bytes_for(sizes_, prime_.value), description());
  const auto count = [this, &run](const Context& context, Rows& rows) {
    if (std::exchange(attempted_, true)) return;
    rows.methods.add(Method::sieve);
    const detail::ScopedCheckpoint named(context.within(run.time_limit),
                                         [this] { return "table " + to_string(sizes_); });
    try {
      if (keep_ == Keep::primitive) {
        primitives_ = primitive_squares(sizes_.rows.last, topology_, named.context(), prime_);
        std::erase_if(primitives_,
                      [&](const auto& found) { return found.side < sizes_.rows.first; });
      } else {
        table_.emplace(sizes_.without_family(), topology_, named.context());
      }
    } catch (const TimedOut& late) {
      throw TimedOut(late.seconds(), description());
    }
  };
  const double seconds = is_odd              ? 20 * std::pow(side / 1e6, 1.4)
                         : sizes_.sides == 1 ? 0.1 * std::pow(side / 1e6, 1.3)
                                             : 2e-8 * static_cast<double>(sizes_.count());
  return {count, seconds, true};
}

Stage SievedRange::rows(const Sink& sink, bool with_rank) const {
  if (keep_ == Keep::primitive) {
    const auto write = [this, &sink](Span sizes) {
      return [this, &sink, sizes](const Context& /*context*/, Rows& rows) {
        for (const auto& [side, value] : primitives_) {
          if (side - sizes_.rows.first - sizes.first < sizes.size())
            sink.add(rows, {0, {side, side}}, std::array{value});
        }
      };
    };
    // Stored tables have one item here mod 2, and otherwise one for each size.
    if (prime_.value == 2) return stage_of({write({0, sizes_.count()})});
    return {sizes_.count(), 0, [write](Span span) {
              return Task{write(span), 0, false, span.size()};
            }};
  }
  // Shards are cut by these two.
  const std::uint64_t block_rows = with_rank ? 5000 : 1 << 14;
  const double row_seconds = with_rank ? 2e-7 : 6e-8;
  const auto add = [&sink, with_rank](Rows& rows, const ItemName& item, std::uint64_t nullity) {
    const std::uint64_t cells = item.shape.rows * item.shape.cols;
    const std::array<std::uint64_t, 4> row = {nullity, cells, cells, cells - nullity};
    sink.add(rows, item, std::span(row).first(with_rank ? 4 : 1));
  };
  const auto next_block = [=, this](Span span) {
    const std::uint64_t first = span.first;
    const std::uint64_t count = std::min(span.size(), block_rows);
    const auto write = [this, add, first, count](const Context& /*context*/, Rows& rows) {
      if (sizes_.family) {
        for (std::uint64_t index = first; index < first + count; ++index) {
          const ItemName item{0, sizes_.at(index), {}, sizes_.term_at(index)};
          if (const RowValue value = at(item.shape)) add(rows, item, *value);
        }
        return;
      }
      std::vector<std::uint64_t> values(count);
      table_->fill(first, values);
      for (std::uint64_t i = 0; i < count; ++i) {
        if (values[i] == 0 && keep_ == Keep::singular) continue;
        add(rows, {0, sizes_.at(first + i)}, values[i]);
      }
    };
    return Task{write, row_seconds * static_cast<double>(count), false, count};
  };
  return {sizes_.count(), row_seconds * static_cast<double>(sizes_.count()), next_block};
}

RowValue SievedRange::at(const Shape& shape) const {
  if (keep_ == Keep::primitive) {
    const auto found = std::ranges::find(primitives_, shape.rows, &SingularSquare::side);
    return found == primitives_.end() ? std::nullopt : RowValue(found->nullity);
  }
  const std::uint64_t value = table_->at(sizes_.without_family().index_of(shape));
  return value > 0 || keep_ == Keep::all ? RowValue(value) : std::nullopt;
}

std::vector<std::uint64_t> SievedRange::primitive_indices() const {
  std::vector<std::uint64_t> indices(primitives_.size());
  std::ranges::transform(primitives_, indices.begin(),
                         [&](const auto& found) { return found.side - sizes_.rows.first; });
  return indices;
}

}  // namespace lightsout::requests

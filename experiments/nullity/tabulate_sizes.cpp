#include <atomic>
#include <cmath>
#include <list>
#include <utility>

#include <fmt/core.h>

#include <lightsout/io/numbers.hpp>

#include "experiments/cli/announce.hpp"
#include "experiments/nullity/sample.hpp"
#include "experiments/nullity/sieved_range.hpp"
#include "experiments/nullity/tabulate.hpp"
#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

using Filter = NullityQuery::Filter;

// Turns the ranges into stages: sieved as a whole where that pays, and otherwise size by size.
class SizeTabulation {
 public:
  SizeTabulation(const Arguments& arguments, const PuzzleFamily& family, Format format,
                 const Resources& resources)
      : family_(family),
        resources_(resources),
        query_(arguments),
        sizes_(family.sizes(arguments.operand())),
        table_(format, sizes_, {"nullity"}, "nullity"),
        sample_size_(
            arguments
                .parse("check-sample", [](auto text) { return parse_integer(text, 1, 10'000'000); })
                .value_or(0)),
        seed_(seed_option(arguments)) {
    for (const SizeRange& range : sizes_) {
      validate(range);
      // The whole range's need is named, not that of its first part to fail.
      if (is_sieved(range)) SievedRange(range, family_.topology(), query_.filter).build(resources_);
      sizes_left_ += static_cast<double>(range.count());
    }
    for (const SizeRange& range : sizes_) {
      if (!is_sieved(range)) {
        one_by_one_.push_back(range);
      } else if (query_.filter == Filter::primitive) {
        add_sieved(range);
      } else {
        for (const SizeRange& part : cut_for_streaming(range)) add_sieved(part);
      }
    }
    add_one_by_one();
  }

  ExitCode run(const Arguments& arguments, const SweepRunner& runner) const {
    const Table& table = table_.table();
    const ExitCode code = runner({table.format(), table.header(), stages_}, arguments, resources_);
    if (sampled_ > 0 && !resources_.quiet) {
      print_message(fmt::format("a second method agrees on {} sampled sizes, {} of them {}",
                                sampled_.load(), sampled_singular_.load(),
                                query_.filter == Filter::primitive ? "primitive" : "singular"));
    }
    return code;
  }

 private:
  bool fits_sieve(const SizeRange& range) const {
    return fits(Method::sieve, family_.at(range.at(range.count() - 1)));
  }

  bool may_sieve(const SizeRange& range) const {
    return (query_.method == Method::automatic || query_.method == Method::sieve) &&
           fits_sieve(range);
  }

  bool is_sieved(const SizeRange& range) const {
    return may_sieve(range) && NullityTable::pays_for(range, family_.topology());
  }

  void validate(const SizeRange& range) const {
    const bool squares =
        range.sides == 1 || (range.count() == 1 && range.rows.first == range.cols.first);
    if (query_.filter == Filter::primitive &&
        !(squares && fits_sieve(range) && family_.topology() != Topology::cylinder)) {
      throw InputError("--primitive takes squares under the plus rule, on a grid or a torus");
    }
    constexpr std::uint64_t kMostFarSizes = 10'000'000;
    if (squares && may_sieve(range) && range.rows.last >> 32 > 0 && !is_sieved(range) &&
        range.count() > kMostFarSizes) {
      throw LimitError(fmt::format("{}..{} is too long: past 2^32, a range holds at most 1e7 sizes",
                                   range.rows.first, range.rows.last));
    }
  }

  void write(Rows& rows, const Shape& shape, const RowValue& value) const {
    if (value) table_.row(rows.text, shape).number(*value);
  }

  void add_one_by_one() {
    const SizeJob job{
        [this](const Shape& shape) { return query_.plan(family_.at(shape), resources_.context()); },
        [this](const Shape& shape, const Context& context, Rows& rows) {
          write(rows, shape, query_.answer(family_.at(shape), context));
        }};
    if (!one_by_one_.empty()) stages_.push_back(size_stage(one_by_one_, job, resources_));
    for (const SizeRange& range : std::exchange(one_by_one_, {})) add_sample(range, nullptr);
  }

  void add_sieved(const SizeRange& range) {
    add_one_by_one();
    SievedRange& sieved = sieved_.emplace_back(range, family_.topology(), query_.filter);

    const SizeJob checked_row{
        [this](const Shape& shape) { return plan_nullity(family_.at(shape), Method::gcd); },
        [this, range, &sieved](const Shape& shape, const Context& context, Rows& rows) {
          const RowValue value = sieved.at(range.index_of(shape));
          query_.confirm(family_.at(shape), value, Method::sieve, Method::gcd, context);
          write(rows, shape, value);
        }};
    Stage& stage = stages_.emplace_back(query_.check ? size_stage({range}, checked_row, resources_)
                                                     : sieved.rows(table_));
    stage.prepare = sieved.build(resources_);
    // Rows that only need writing are not worth sending.
    stage.at_home = !query_.check;
    add_sample(range, &sieved);
  }

  // Each range takes its share of the sample. That is drawn only once the sieve has run, which
  // tells the singular sizes from the dismissed ones.
  void add_sample(const SizeRange& range, SievedRange* sieved) {
    const double share = std::min(1.0, static_cast<double>(range.count()) / sizes_left_);
    const auto count =
        static_cast<std::uint64_t>(std::llround(share * static_cast<double>(sample_size_)));
    sizes_left_ = std::max(1.0, sizes_left_ - static_cast<double>(range.count()));
    sample_size_ -= count;
    if (count == 0) return;

    const auto methods = [this, sieved](const Puzzle& puzzle) {
      if (sieved != nullptr) return std::pair(Method::sieve, Method::gcd);
      const Method first = plan_nullity(puzzle, query_.method).method;
      return std::pair(first, second_method(puzzle, first));
    };
    const SizeJob job{
        [this, methods](const Shape& shape) {
          const Puzzle puzzle = family_.at(shape);
          const Plan plan = plan_nullity(puzzle, methods(puzzle).second);
          require_feasible(puzzle, plan, resources_.context());
          return as_it_will_run(plan);
        },
        [this, methods, range, sieved](const Shape& shape, const Context& context, Rows& /*rows*/) {
          const Puzzle puzzle = family_.at(shape);
          const auto [first, second] = methods(puzzle);
          const RowValue value = sieved != nullptr ? sieved->at(range.index_of(shape))
                                                   : query_.evaluate(puzzle, first, context);
          query_.confirm(puzzle, value, first, second, context);
          ++sampled_;
          sampled_singular_ += value.value_or(0) > 0 ? 1 : 0;
        },
        "was not checked"};
    const double seconds =
        job.plan(range.at(range.count() - 1)).seconds * static_cast<double>(count) / 5;
    // A resumed run passes over earlier samples, so each has a seed of its own.
    const std::uint64_t seed = seed_++;
    Stage& stage = stages_.emplace_back(deferred_stage(
        std::min(count, range.count()), seconds, [this, job, range, sieved, count, seed] {
          return size_stage(draw(count, range, sieved, seed), job, resources_);
        }));
    stage.at_home = true;
    if (sieved != nullptr) (stage.prepare = sieved->build(resources_))->weight = 0;
  }

  static std::vector<SizeRange> draw(std::uint64_t count, const SizeRange& range,
                                     const SievedRange* sieved, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    std::function<bool(std::uint64_t)> is_singular;
    std::vector<std::uint64_t> known;
    if (sieved != nullptr) {
      is_singular = [sieved](std::uint64_t index) { return sieved->at(index).value_or(0) > 0; };
      known = sieved->primitive_indices();
    }
    std::vector<SizeRange> sample;
    for (const std::uint64_t index :
         draw_sample(count, range.count(), is_singular, known, random)) {
      sample.push_back(SizeRange::of(range.at(index)));
    }
    return sample;
  }

  const PuzzleFamily& family_;
  const Resources& resources_;
  NullityQuery query_;
  std::vector<SizeRange> sizes_;
  SizeTable table_;
  std::uint64_t sample_size_;
  std::uint64_t seed_;
  double sizes_left_ = 0;
  std::vector<SizeRange> one_by_one_;
  std::list<SievedRange> sieved_;
  std::vector<Stage> stages_;
  std::atomic<std::uint64_t> sampled_ = 0;
  std::atomic<std::uint64_t> sampled_singular_ = 0;
};

}  // namespace

ExitCode tabulate_sizes(const Arguments& arguments, const PuzzleFamily& family, Format format,
                        const Resources& resources, const SweepRunner& run) {
  if (arguments.has("echo")) throw InputError("--echo needs --graph");
  arguments.forbid_with("check", {"check-sample"});
  SizeTabulation tabulation(arguments, family, format, resources);
  return tabulation.run(arguments, run);
}

}  // namespace lightsout::cli

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <random>
#include <set>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/requests/detail/nullity_stages.hpp>
#include <lightsout/requests/detail/size_order.hpp>

namespace lightsout::requests {
namespace {

// A square's quiet patterns tile every square whose period is a multiple of its own.
bool is_multiple_of_singular(const Grid& grid, Method method, const Request& request,
                             const Context& context) {
  const std::uint64_t side = grid.shape.rows;
  if (request.modulus() == 2) return has_singular_divisor(side, grid.topology, method, context);
  return std::ranges::any_of(modular::factorize(side + 1), [&](const auto& factor) {
    const std::uint64_t smaller = (side + 1) / factor.first - 1;
    return smaller > 0 &&
           request.finder.find(Puzzle(Grid{{smaller, smaller}}), {method}, context).generators > 0;
  });
}

RowValue dimension_of(const std::optional<Nullity>& nullity) {
  return nullity ? RowValue(nullity->generators) : std::nullopt;
}

RowValue confirm_sieved(const Puzzle& puzzle, RowValue known, const Request& request,
                        const Context& context) {
  const Plan second = request.finder.plan_check(puzzle, Method::sieve, context);
  require_within_limits(puzzle, second, context);
  const RowValue other = dimension_of(
      kept_nullity(Puzzle(puzzle), keep_of(request), {second.method}, request, context));
  if (known == other) return known;
  const auto text = [](const RowValue& value) {
    return value ? fmt::format("nullity {}", *value) : "no row";
  };
  throw CheckError(fmt::format("the check failed: {} has {} by sieve, but {} by {}",
                               describe(puzzle), text(known), text(other), name_of(second.method)));
}

// `count` different indices below `size`, rising, or all of them if there are no more than that.
// Half are singular if that many turn up: among `known_singular`, or else among random draws.
std::vector<std::uint64_t> draw_sample(std::uint64_t count, std::uint64_t size,
                                       const std::function<bool(std::uint64_t)>& is_singular,
                                       std::vector<std::uint64_t> known_singular,
                                       std::mt19937_64& random) {
  count = std::min(count, size);
  const std::uint64_t half = (count + 1) / 2;
  std::set<std::uint64_t> chosen;
  // The standard distributions differ between libraries, and a seed must mean one sample.
  while (chosen.size() < half && !known_singular.empty()) {
    std::swap(known_singular[random() % known_singular.size()], known_singular.back());
    chosen.insert(known_singular.back());
    known_singular.pop_back();
  }
  for (const bool singular : {true, false}) {
    for (std::uint64_t tries = 100 * count;
         is_singular && tries > 0 && chosen.size() < (singular ? half : count); --tries) {
      if (const std::uint64_t index = random() % size; is_singular(index) == singular) {
        chosen.insert(index);
      }
    }
  }
  while (chosen.size() < count) chosen.insert(random() % size);
  return {chosen.begin(), chosen.end()};
}

class SizeStages {
 public:
  explicit SizeStages(ItemJob job)
      : job_(std::move(job)),
        request_(job_.request),
        keep_(keep_of(request_)),
        sample_size_(request_.integer("check-sample").value_or(0)),
        seed_(request_.number("seed")),
        sizes_(request_.source.sizes()) {
    for (const SizeRange& range : sizes_) {
      validate(range);
      // The whole range's need is named, not that of its first part to fail.
      if (is_sieved(range))
        SievedRange(range, request_.source.topology(), keep_, request_.finder.sieve_prime())
            .build(request_.run);
      sizes_left_ += static_cast<double>(range.count());
    }
    for (const SizeRange& range : sizes_) {
      if (!is_sieved(range)) {
        one_by_one_.push_back(range);
      } else if (keep_ == Keep::primitive) {
        add_sieved(range);
      } else {
        for (const SizeRange& part : cut_for_streaming(range)) add_sieved(part);
      }
    }
    add_one_by_one();
  }

  const Work& work() const { return work_; }

  void tell_of_sample() const {
    if (const auto& announce = request_.run.context.announce; sampled_ > 0 && announce) {
      announce(fmt::format("a second method agrees on {} sampled sizes, {} of them {}",
                           sampled_.load(), sampled_singular_.load(),
                           keep_ == Keep::primitive ? "primitive" : "singular"));
    }
  }

 private:
  bool fits_sieve(const SizeRange& range) const {
    return fits(Method::sieve,
                request_.source.puzzle_at({range.rows.last, range.cols.last, range.layers.last}));
  }

  bool may_sieve(const SizeRange& range) const {
    const Method method = request_.options.method;
    return (method == Method::automatic || method == Method::sieve) &&
           std::ranges::none_of(sizes_, &SizeRange::has_long_sides) && fits_sieve(range) &&
           (request_.modulus() == 2 || suits_odd_prime_sieve(range));
  }

  // Stored tables have all their sizes in one stage. A full table goes size by size, so that its
  // first rows do not wait for its last orders; and so does one whose last orders are too large.
  bool suits_odd_prime_sieve(const SizeRange& range) const {
    return modular::kHasFlint && keep_ == Keep::primitive && request_.finder.ring().is_prime() &&
           sizes_.size() == 1 && range.sides == 1 && request_.source.topology() == Topology::grid &&
           range.rows.last <= most_table_side(request_.modulus()) &&
           detail::fits_in_memory(request_.run.context,
                                  SievedRange::bytes_for(range, request_.modulus()));
  }

  bool is_sieved(const SizeRange& range) const {
    return may_sieve(range) && is_sieved_whole(range, request_.source.topology());
  }

  void validate(const SizeRange& range) const {
    const bool squares =
        range.sides == 1 || (range.count() == 1 && range.rows.first == range.cols.first);
    if (keep_ == Keep::primitive && range.family)
      throw InputError(worded("`primitive` takes plain ranges, such as 1..1000"));
    if (range.has_long_sides() && sample_size_ > 0)
      throw InputError(worded("`check-sample` takes no side past 2^62"));
    if (keep_ == Keep::primitive &&
        !(squares && fits_sieve(range) && squares_have_one_period(request_.source.topology())))
      throw InputError(
          worded("`primitive` takes squares under the plus rule, on a grid or a torus"));
    if (keep_ == Keep::primitive && request_.modulus() > 2 &&
        request_.source.topology() != Topology::grid)
      throw InputError(worded("mod K, `primitive` takes squares under the plus rule, on a grid"));

    if (squares && may_sieve(range) && range.rows.last >> 32 > 0 && !is_sieved(range) &&
        range.count() > kMostFarSizes) {
      throw LimitError(
          fmt::format("{}..{} is too long: past 2^32, a range holds at most 1e7 sizes, unless it "
                      "ends by 2^34 and has a thousandth of the sizes to there",
                      range.rows.first, range.rows.last));
    }
  }

  // The last stage holds this many.
  void note_sizes(std::uint64_t count) {
    work_.sizes.push_back({work_.stages.size() - 1, sizes_before_, count});
    sizes_before_ += count;
  }

  void add_one_by_one() {
    if (!one_by_one_.empty()) {
      work_.stages.push_back(size_stage(one_by_one_, job_));
      note_sizes(work_.stages.back().items);
    }
    for (const SizeRange& range : std::exchange(one_by_one_, {})) add_sample(range, nullptr);
  }

  // Confirms sizes of the range by a second method. The sieve may have given their values.
  ItemJob confirming(const SievedRange* sieved, bool is_sample) {
    ItemJob job = job_;
    job.job.only_checks = is_sample;
    job.job.plan = [this, sieved](const Puzzle& puzzle) {
      return request_.finder.plan_check(
          puzzle, sieved != nullptr ? Method::sieve : request_.plan_nullity(puzzle).method,
          request_.run.context);
    };
    job.job.answer = [this, sieved, is_sample](Item& item, const Context& context, Reply& reply) {
      const RowValue value =
          sieved != nullptr
              ? confirm_sieved(item.puzzle, sieved->at(item.shape), request_, context)
              : dimension_of(kept_nullity(std::move(item.puzzle), keep_,
                                          {request_.options.method, true}, request_, context));
      if (!is_sample && value) reply.numbers({*value});
      sampled_ += is_sample ? 1 : 0;
      sampled_singular_ += is_sample && value.value_or(0) > 0 ? 1 : 0;
    };
    return job;
  }

  void add_sieved(const SizeRange& range) {
    add_one_by_one();
    SievedRange& sieved = sieved_.emplace_back(range, request_.source.topology(), keep_,
                                               request_.finder.sieve_prime());
    const bool check = request_.options.check;
    runs::Stage& stage = work_.stages.emplace_back(
        check ? size_stage({range}, confirming(&sieved, false)) : sieved.rows(job_.sink));
    stage.prepare = sieved.build(request_.run);
    // Rows that only need writing are not worth sending.
    stage.on_writer = !check;
    note_sizes(range.count());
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

    const ItemJob job = confirming(sieved, true);
    const double seconds =
        job.plan_at(range, range.count() - 1).seconds * static_cast<double>(count) / 5;
    // A resumed run passes over earlier samples, so each has a seed of its own.
    const std::uint64_t seed = seed_++;
    runs::Stage& stage = work_.stages.emplace_back(runs::deferred_stage(
        std::min(count, range.count()), seconds, [job, range, sieved, count, seed] {
          return size_stage(draw(count, range, sieved, seed), job);
        }));
    stage.on_writer = true;
    if (sieved != nullptr) (stage.prepare = sieved->build(request_.run))->weight = 0;
  }

  static std::vector<SizeRange> draw(std::uint64_t count, const SizeRange& range,
                                     const SievedRange* sieved, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    std::function<bool(std::uint64_t)> is_singular;
    std::vector<std::uint64_t> known;
    if (sieved != nullptr) {
      is_singular = [&](std::uint64_t index) {
        return sieved->at(range.at(index)).value_or(0) > 0;
      };
      known = sieved->primitive_indices();
    }
    std::vector<SizeRange> sample;
    for (const std::uint64_t index :
         draw_sample(count, range.count(), is_singular, known, random)) {
      sample.push_back(SizeRange::of(range.at(index)));
    }
    return sample;
  }

  ItemJob job_;
  const Request& request_;
  Keep keep_;
  std::uint64_t sample_size_;
  std::uint64_t seed_;

  std::vector<SizeRange> sizes_;

  double sizes_left_ = 0;
  std::vector<SizeRange> one_by_one_;
  std::list<SievedRange> sieved_;
  Work work_;
  std::uint64_t sizes_before_ = 0;
  std::atomic<std::uint64_t> sampled_ = 0;
  std::atomic<std::uint64_t> sampled_singular_ = 0;
};

}  // namespace

Keep keep_of(const Settings& settings) {
  return settings.has("primitive")  ? Keep::primitive
         : settings.has("singular") ? Keep::singular
                                    : Keep::all;
}

std::optional<Nullity> kept_nullity(Puzzle&& puzzle, Keep keep, const Options& options,
                                    const Request& request, const Context& context) {
  if (keep == Keep::primitive &&
      is_multiple_of_singular(*puzzle.grid(), options.method, request, context)) {
    // A check has to confirm that too.
    if (!options.check) return std::nullopt;
    const Method first = request.finder.plan(puzzle, {options.method}, context).method;
    if (is_multiple_of_singular(*puzzle.grid(),
                                request.finder.plan_check(puzzle, first, context).method, request,
                                context))
      return std::nullopt;
    throw CheckError(fmt::format("the check failed: two methods differ on whether {} is primitive",
                                 describe(puzzle)));
  }
  Nullity found = request.finder.find(std::move(puzzle), options, context);
  if (found.generators == 0 && keep != Keep::all) return std::nullopt;
  return found;
}

Work nullity_stages(const ItemJob& job) {
  const auto stages = std::make_shared<SizeStages>(job);
  Work work = stages->work();
  work.when_done = [stages] { stages->tell_of_sample(); };
  return work;
}

}  // namespace lightsout::requests

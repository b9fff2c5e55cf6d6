// The nullity's stages: a range is sieved as a whole where that pays, and otherwise goes size by
// size.
#include <atomic>
#include <cmath>
#include <list>
#include <utility>

#include <fmt/core.h>

#include <lightsout/nullity/detail/by_method.hpp>
#include <lightsout/questions/counts.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/kernel.hpp>
#include <lightsout/runs/detail/store/cutting.hpp>
#include <lightsout/runs/detail/sweeps/sample.hpp>
#include <lightsout/runs/detail/sweeps/sieved_range.hpp>

namespace lightsout::runs {
namespace {

using Keep = NullityQuestion::Keep;

RowValue kept_nullity(Puzzle puzzle, Keep keep, Method method, const Context& context) {
  if (keep == Keep::primitive &&
      has_singular_divisor(puzzle.grid()->shape.rows, puzzle.grid()->topology, method, context))
    return std::nullopt;
  const std::uint64_t value = detail::nullity_by(std::move(puzzle), method, context);
  return value > 0 || keep == Keep::all ? RowValue(value) : std::nullopt;
}

// `known` is the value by the first method, if that has run.
RowValue confirmed_nullity(const Puzzle& puzzle, Keep keep, std::pair<Method, Method> methods,
                           std::optional<RowValue> known, const Context& context) {
  const auto [first, second] = methods;
  require_time(puzzle, plan_nullity(puzzle, second));
  const RowValue value = known ? *known : kept_nullity(puzzle, keep, first, context);
  detail::require_same_nullity(puzzle, value, first, kept_nullity(puzzle, keep, second, context),
                               second);
  return value;
}

std::pair<Method, Method> both_methods(const Puzzle& puzzle, Method asked) {
  const Method first = plan_nullity(puzzle, asked).method;
  return {first, second_method(puzzle, first)};
}

Reply reply_with(const RowValue& value) { return value ? Reply{{*value}} : Reply{}; }

Question nullity_question(Keep keep, const SweepSetting& setting) {
  const Options options = setting.options;
  return {{{"nullity"}, 0},
          "finding the nullity of",
          [options, &setting](const Puzzle& puzzle) {
            return detail::plan_checked_nullity(puzzle, options, setting.run.context);
          },
          [options, keep](Item& item, const Context& context) {
            return reply_with(
                options.check
                    ? confirmed_nullity(item.puzzle, keep,
                                        both_methods(item.puzzle, options.method), {}, context)
                    : kept_nullity(std::move(item.puzzle), keep, options.method, context));
          }};
}

// With more columns than the sieve can give.
Question longer_question(const NullityQuestion& asked, const SweepSetting& setting) {
  Question question = nullity_question(asked.keep, setting);
  std::vector<std::string_view>& names = question.columns.names;
  if (asked.rank) names.insert(names.end(), {"lights", "buttons", "rank"});
  if (asked.solutions) names.insert(names.end(), {"solutions", "classes"});
  question.columns.for_bfile = asked.solutions ? names.size() - 2 : names.size() - 1;
  question.needs_game = asked.solutions;
  // A start is built for every size, which may take far longer than its nullity.
  if (asked.solutions) {
    question.plan = [of_nullity = question.plan](const Puzzle& puzzle) {
      ItemPlan plan = of_nullity(puzzle);
      const Shape shape = puzzle.shape().value_or(Shape{1, 1});
      plan.seconds +=
          std::min(1e-3, 1e-7 * static_cast<double>(shape.rows) * static_cast<double>(shape.cols));
      return plan;
    };
  }
  question.answer = [&asked, &setting](Item& item, const Context& context) {
    const Puzzle& puzzle = item.puzzle;
    std::optional<SolutionCount> count;
    if (asked.solutions)
      count = count_solutions(*item.game, setting.source.start_of(*item.game, context),
                              setting.options, context);
    const std::uint64_t value = count ? count->nullity : nullity(puzzle, setting.options, context);
    if (value == 0 && asked.keep == Keep::singular) return Reply{};
    ValueList row{value};
    if (asked.rank)
      row.insert(row.end(), {std::uint64_t{puzzle.lights()}, std::uint64_t{puzzle.buttons()},
                             puzzle.buttons() - value});
    if (count) row.insert(row.end(), {count->solutions, count->classes});
    return Reply{std::move(row)};
  };
  return question;
}

class SizeStages {
 public:
  SizeStages(const NullityQuestion& asked, const SweepSetting& setting)
      : setting_(setting),
        keep_(asked.keep),
        sample_size_(asked.sample),
        seed_(asked.seed),
        question_(nullity_question(keep_, setting)),
        sizes_(setting.source.sizes()),
        table_(setting, sizes_, question_.columns) {
    for (const SizeRange& range : sizes_) {
      validate(range);
      // The whole range's need is named, not that of its first part to fail.
      if (is_sieved(range)) SievedRange(range, setting.source.topology(), keep_).build(setting.run);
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

  Status run(const UseStages& use) const {
    const Status status = use({table_.header(), table_.columns(), stages_, size_starts_});
    if (const auto& announce = setting_.run.context.announce; sampled_ > 0 && announce) {
      announce(fmt::format("a second method agrees on {} sampled sizes, {} of them {}",
                           sampled_.load(), sampled_singular_.load(),
                           keep_ == Keep::primitive ? "primitive" : "singular"));
    }
    return status;
  }

 private:
  bool fits_sieve(const SizeRange& range) const {
    return fits(Method::sieve,
                setting_.source.puzzle_at({range.rows.last, range.cols.last, range.layers.last}));
  }

  bool may_sieve(const SizeRange& range) const {
    const Method method = setting_.options.method;
    return (method == Method::automatic || method == Method::sieve) && fits_sieve(range);
  }

  bool is_sieved(const SizeRange& range) const {
    return may_sieve(range) && is_sieved_whole(range, setting_.source.topology());
  }

  void validate(const SizeRange& range) const {
    const bool squares =
        range.sides == 1 || (range.count() == 1 && range.rows.first == range.cols.first);
    if (keep_ == Keep::primitive && range.family)
      throw InputError("--primitive takes plain ranges, such as 1..1000");
    if (keep_ == Keep::primitive &&
        !(squares && fits_sieve(range) && squares_have_one_period(setting_.source.topology())))
      throw InputError("--primitive takes squares under the plus rule, on a grid or a torus");
    constexpr std::uint64_t kMostFarSizes = 10'000'000;
    if (squares && may_sieve(range) && range.rows.last >> 32 > 0 && !is_sieved(range) &&
        range.count() > kMostFarSizes) {
      throw LimitError(fmt::format("{}..{} is too long: past 2^32, a range holds at most 1e7 sizes",
                                   range.rows.first, range.rows.last));
    }
  }

  // The last stage holds this many.
  void note_sizes(std::uint64_t count) {
    size_starts_.push_back({stages_.size() - 1, sizes_before_, count});
    sizes_before_ += count;
  }

  void add_one_by_one() {
    if (!one_by_one_.empty()) {
      stages_.push_back(size_stage(one_by_one_, {question_, setting_, table_}));
      note_sizes(stages_.back().items);
    }
    for (const SizeRange& range : std::exchange(one_by_one_, {})) add_sample(range, nullptr);
  }

  // Confirms sizes of the range by a second method. The sieve may have given their values.
  Question confirming(const SievedRange* sieved) const {
    const auto methods = [this, sieved](const Puzzle& puzzle) {
      return both_methods(puzzle, sieved != nullptr ? Method::sieve : setting_.options.method);
    };
    Question question = question_;
    question.plan = [this, methods](const Puzzle& puzzle) {
      const Plan plan = plan_nullity(puzzle, methods(puzzle).second);
      require_feasible(puzzle, plan, setting_.run.context);
      return plan;
    };
    question.answer = [this, methods, sieved](Item& item, const Context& context) {
      std::optional<RowValue> known;
      if (sieved != nullptr) known.emplace(sieved->at(item.shape));
      return reply_with(
          confirmed_nullity(item.puzzle, keep_, methods(item.puzzle), known, context));
    };
    return question;
  }

  void add_sieved(const SizeRange& range) {
    add_one_by_one();
    SievedRange& sieved = sieved_.emplace_back(range, setting_.source.topology(), keep_);
    const bool check = setting_.options.check;
    Stage& stage = stages_.emplace_back(
        check ? size_stage({range}, {confirming(&sieved), setting_, table_}) : sieved.rows(table_));
    stage.prepare = sieved.build(setting_.run);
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

    ItemJob job{confirming(sieved), setting_, table_};
    job.question.when_stopped = "was not checked";
    job.question.answer = [this, confirm = job.question.answer](Item& item,
                                                                const Context& context) {
      const ValueList values = confirm(item, context).values;
      ++sampled_;
      sampled_singular_ += !values.empty() && std::get<std::uint64_t>(values[0]) > 0 ? 1 : 0;
      return Reply{};
    };
    const double seconds =
        job.plan_at(range.at(range.count() - 1)).seconds * static_cast<double>(count) / 5;
    // A resumed run passes over earlier samples, so each has a seed of its own.
    const std::uint64_t seed = seed_++;
    Stage& stage = stages_.emplace_back(
        deferred_stage(std::min(count, range.count()), seconds, [job, range, sieved, count, seed] {
          return size_stage(draw(count, range, sieved, seed), job);
        }));
    stage.on_writer = true;
    if (sieved != nullptr) (stage.prepare = sieved->build(setting_.run))->weight = 0;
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

  const SweepSetting& setting_;
  Keep keep_;
  std::uint64_t sample_size_;
  std::uint64_t seed_;
  Question question_;
  std::vector<SizeRange> sizes_;
  RowWriter table_;
  double sizes_left_ = 0;
  std::vector<SizeRange> one_by_one_;
  std::list<SievedRange> sieved_;
  std::vector<Stage> stages_;
  std::vector<SizesOfStage> size_starts_;
  std::uint64_t sizes_before_ = 0;
  std::atomic<std::uint64_t> sampled_ = 0;
  std::atomic<std::uint64_t> sampled_singular_ = 0;
};

}  // namespace

Status ask(const NullityQuestion& asked, const SweepSetting& setting, const UseStages& use) {
  if (!asked.long_sizes.empty()) return ask_of_long_strips(asked, setting, use);
  if (setting.options.check && asked.sample > 0)
    throw InputError("--check cannot be combined with --check-sample");
  if (asked.rank || asked.solutions) {
    if (asked.keep == Keep::primitive || asked.sample > 0)
      throw InputError("--rank and --solutions go with neither --primitive nor --check-sample");
    return ask_of_source(longer_question(asked, setting), setting, use);
  }
  if (setting.source.has_sizes()) return SizeStages(asked, setting).run(use);
  if (asked.keep == Keep::primitive || asked.sample > 0)
    throw InputError(
        "--primitive and --check-sample take sizes, and cannot be combined with a graph or a "
        "matrix");
  return ask_of_source(nullity_question(asked.keep, setting), setting, use);
}

}  // namespace lightsout::runs

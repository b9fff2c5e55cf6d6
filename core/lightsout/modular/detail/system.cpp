#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/duration.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/modular/detail/system.hpp>
#include <lightsout/modular/game.hpp>

namespace lightsout::modular {

namespace {

struct Counts {
  double cells;
  double terms;
  double seeds;
  double checks;
};

Plan plan_for(const Counts& counts, const Ring& ring, Method method) {
  const auto [cells, terms, seeds, checks] = counts;
  const double lane = ring.modulus() <= 256 ? 3e-10 : 2e-9;
  const double chasing = seeds < cells ? lane * terms * seeds : 0;
  const double side = std::max(seeds, checks);
  return {method, 2e-6 + 5e-8 * terms + chasing + howell_seconds(side, seeds + checks, ring),
          64 * cells + 12 * terms + howell_bytes(side, seeds + checks, ring), chasing > 1e-2};
}

// A grid has about as many seeds as its stencil covers of the board's cross section.
Counts estimate_counts(const Grid& grid) {
  const auto rows = static_cast<double>(grid.shape.rows);
  const auto cols = static_cast<double>(grid.shape.cols);
  const auto layers = static_cast<double>(grid.shape.layers);
  const double cells = grid.mask ? static_cast<double>(grid.mask->count()) : rows * cols * layers;
  if (!grid.rule.has_offsets()) return {cells, cells * (rows + cols), cells, cells};
  const std::vector<Offset> offsets = grid.rule.offsets();
  const double rings = grid.topology == Topology::grid ? 1 : 2;
  const double thickness = grid.rule.is_by_adjacency() ? 1 : 2;
  const double seeds = std::min(cells, rings * thickness * cells / std::max({rows, cols, layers}));
  return {cells, cells * static_cast<double>(offsets.size()), seeds, seeds};
}

// Each row gets a row of the identity after it, which records what it is a sum of.
Howell howell_with_record(Rows rows, std::size_t cols, const Ring& ring) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row].resize(cols + rows.size());
    rows[row][cols + row] = 1;
  }
  return Howell::of(rows, cols + rows.size(), ring);
}

Rows transposed(const Rows& rows, std::size_t cols) {
  Rows columns(cols, Vector(rows.size()));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t col = 0; col < cols; ++col) columns[col][row] = rows[row][col];
  }
  return columns;
}

std::string job_of(Method method, const Puzzle& puzzle, const Ring& ring) {
  return fmt::format("the {} method on {}", name_of(method), describe(puzzle, ring.modulus()));
}

}  // namespace

Plan plan_elimination(const Puzzle& puzzle, const Ring& ring, Method method) {
  const Grid* grid = puzzle.frame().grid();
  const auto cells = [&] {
    return static_cast<double>(std::max(puzzle.lights(), puzzle.buttons()));
  };
  Counts counts = grid != nullptr ? estimate_counts(*grid) : Counts{cells(), cells(), 0, 0};
  if (method == Method::dense) counts.seeds = counts.checks = counts.cells;
  return plan_for(counts, ring, method);
}

void require_within_limits(const Plan& plan, const Puzzle& puzzle, const Ring& ring,
                           const Context& context) {
  using namespace lightsout::detail;
  if (fits_in_memory(context, plan.bytes) && !is_hopeless(plan.seconds)) return;
  require_memory(context, plan.bytes, job_of(plan.method, puzzle, ring));
  require_time(plan.seconds, job_of(plan.method, puzzle, ring));
}

Method eliminating_method(Method method, const Ring& ring) {
  if (method == Method::automatic || method == Method::chase) return Method::chase;
  if (method == Method::dense) return method;
  throw InputError(fmt::format("the {} method does not answer this mod {}; choose chase or dense",
                               name_of(method), ring.modulus()));
}

Chase chase_within_limits(const Puzzle& puzzle, const Ring& ring, Method method,
                          const Context& context) {
  require_within_limits(plan_elimination(puzzle, ring, method), puzzle, ring, context);
  Chase chase(puzzle, ring, method == Method::dense ? Chase::Seeds::all : Chase::Seeds::fewest,
              context);
  const Plan plan = plan_for(
      {static_cast<double>(chase.buttons()), static_cast<double>(chase.terms()),
       static_cast<double>(chase.seeds().size()), static_cast<double>(chase.checks().size())},
      ring, method);
  require_within_limits(plan, puzzle, ring, context);
  if (plan.seconds > lightsout::detail::kLongSeconds)
    lightsout::detail::announce(job_of(method, puzzle, ring), plan.seconds, context);
  return chase;
}

System::System(Chase chase, const Context& context)
    : chase_(std::move(chase)),
      small_(chase_.small_system(context)),
      image_(howell_with_record(transposed(small_, chase_.seeds().size()), small_.size(), ring())),
      kernel_(image_.split_off(small_.size())) {
  lightsout::detail::report_progress(context, 1);
}

const Howell& System::invariants() const {
  std::call_once(once_, [this] {
    const std::size_t seeds = chase_.seeds().size();
    invariants_ = howell_with_record(small_, seeds, ring()).split_off(seeds);
  });
  return invariants_;
}

// Mod each prime, it is the dimension of the kernel.
std::uint64_t System::nullity() const {
  if (kernel_.rows.empty() || ring().is_prime()) return kernel_.rows.size();
  const std::size_t seeds = chase_.seeds().size();
  std::size_t least_rank = seeds;
  for (const PrimePower& part : ring().parts())
    least_rank = std::min(least_rank, rank_of(small_, seeds, part.prime));
  return seeds - least_rank;
}

Rows System::quiet_patterns(const Context& context) const {
  Rows patterns(kernel_.rows.size());
  const double cells = static_cast<double>(patterns.size()) * static_cast<double>(chase_.buttons());
  lightsout::detail::require_memory(context, 2 * sizeof(Residue) * cells, "the quiet patterns");
  lightsout::detail::SharedProgress progress(context, static_cast<double>(patterns.size()));
  lightsout::detail::parallel_for(patterns.size(),
                                  cells < 1e5 ? 1 : lightsout::detail::thread_count(context),
                                  [&](std::size_t row, int /*thread*/) {
                                    patterns[row] = chase_.run(kernel_.rows[row], {}).presses;
                                    progress.advance(1);
                                  });
  return patterns;
}

System::Answer System::solve(std::span<const Residue> change) const {
  const Vector leftover = chase_.run({}, change).leftover;
  Vector rest = leftover;
  rest.resize(leftover.size() + chase_.seeds().size());
  image_.reduce(rest, ring());
  if (std::ranges::none_of(std::span(rest).first(leftover.size()), std::identity())) {
    const std::span<Residue> seeds = std::span(rest).subspan(leftover.size());
    for (Residue& presses : seeds) presses = ring().negate(presses);
    return {true, chase_.run(seeds, change).presses};
  }
  // Mod K, as over a field, a span holds all that its invariants vanish on.
  for (const Vector& weights : invariants().rows) {
    if (ring().dot(weights, leftover) != 0) return {false, chase_.extend_weights(weights)};
  }
  throw std::logic_error("a board has neither a solution nor a witness");
}

}  // namespace lightsout::modular

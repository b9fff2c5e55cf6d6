#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include <lightsout/base/cost.hpp>
#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/minimal/detail/cluster_search.hpp>
#include <lightsout/minimal/detail/partial_search.hpp>
#include <lightsout/minimal/detail/record.hpp>
#include <lightsout/minimal/detail/set_search.hpp>
#include <lightsout/minimal/detail/split.hpp>
#include <lightsout/minimal/detail/table_search.hpp>

namespace lightsout {

namespace {

constexpr auto kSearches = std::to_array<detail::Named<Search>>({{"auto", Search::automatic},
                                                                 {"gray", Search::gray},
                                                                 {"walsh", Search::walsh},
                                                                 {"split", Search::split},
                                                                 {"sets", Search::sets},
                                                                 {"states", Search::states},
                                                                 {"narrow", Search::narrow}});

constexpr double kNever = std::numeric_limits<double>::infinity();

// Past this many positions, neither symmetries nor clusters are sought.
constexpr std::size_t kMostClustered = 1 << 13;

bool is_sparse(const BitMatrix& checks) {
  return checks.rows() > 0 && checks.count() <= 16 * checks.rows();
}

BitMatrix reduced_basis(BitMatrix rows, const Context& context) {
  const std::size_t rank = echelonize(rows, Echelon::reduced, context).size();
  if (rank == rows.rows()) return rows;
  BitMatrix basis(rank, rows.cols());
  std::copy_n(rows.data(), rank * rows.stride(), basis.data());
  return basis;
}

void validate(const Structure& structure, std::size_t size) {
  BitVector covered(size);
  std::size_t count = 0;
  for (const BitVector& mask : structure.classes) covered ^= mask, count += mask.count();
  if (!structure.classes.empty() &&
      (structure.classes.size() != detail::kClasses || count != size || covered.count() != size)) {
    throw InputError("the classes are not a partition of the positions into four");
  }
  for (const std::vector<std::uint32_t>& source : structure.symmetries) {
    BitVector taken(size);
    for (const std::uint32_t at : source) {
      if (at < size) taken.set(at);
    }
    if (source.size() != size || taken.count() != size)
      throw InputError("a symmetry is not a permutation of the positions");
  }
}

}  // namespace

Search search_named(std::string_view name) {
  return detail::find_named(kSearches, name, "search").value;
}

std::string_view name_of(Search search) { return detail::name_in(kSearches, search); }

struct LeastWeight::Setup {
  BitMatrix basis;
  SearchOptions options;
  // Its classes and its symmetries.
  Structure shape;
  BitMatrix checks;
  // In reduced echelon form.
  BitMatrix stabilizers;
  std::optional<detail::SplitPlan> split = {};
  std::shared_ptr<const detail::TableSearch> states = {};
  Search search = Search::gray;
  double seconds = kNever;

  double seconds_by(Search engine) const {
    const std::size_t dimension = basis.rows();
    // These would keep a light stabilizer in place of a heavier word.
    if (stabilizers.rows() > 0 && engine != Search::gray) return kNever;
    if (engine == Search::split) return split ? split->seconds(dimension) : kNever;
    if (engine == Search::states) return states ? states->seconds() : kNever;
    if (dimension > 62) return kNever;
    if (engine == Search::walsh) return detail::scan_seconds(dimension, basis.cols());
    return detail::gray_code_seconds(basis);
  }

  // The time for finding a good vector, before a proof or in place of one.
  double trial_seconds() const {
    return std::min(seconds != kNever ? seconds / 100 : options.most_seconds / 10, 8.0);
  }

  bool takes_any_word(const detail::Record& record) const {
    return record.skips_zero() && record.keep() == 1 && basis.cols() <= kMostClustered;
  }

  std::vector<detail::Rotation> rotations() const {
    return options.use_symmetry ? detail::rotations_of(basis, stabilizers)
                                : std::vector<detail::Rotation>();
  }

  // The one of the greatest order, up to where its powers would take long to tabulate. There is
  // none if a checkpoint holds some of the whole transform.
  std::optional<detail::Rotation> folding_rotation(const detail::Record& record,
                                                   const std::string& name,
                                                   const Context& context) const {
    if (search != Search::walsh || basis.rows() < 26 || !takes_any_word(record))
      return std::nullopt;
    const detail::ScoreFunction whole = detail::score_function(basis, BitVector(basis.cols()));
    if (detail::has_begun(name, detail::ScoreScan::of(whole).pieces, context)) return std::nullopt;
    std::vector<detail::Rotation> all = rotations();
    std::erase_if(all, [](const detail::Rotation& rotation) { return rotation.order() > 256; });
    if (all.empty()) return std::nullopt;
    return *std::ranges::max_element(all, {}, &detail::Rotation::order);
  }

  // Whether the clusters settle it. While no proof is in sight, a lighter word may bring one.
  bool try_clusters(detail::ClusterSearch& clusters, detail::SetSearch& sets,
                    const Context& context) const {
    constexpr double kLongestSampling = 2;
    for (double effort = 1e-3;; effort *= 4) {
      // Their first levels give a bound, in case the search is cut short.
      if (sets.run(effort, effort, context)) return true;
      sets.sample(effort, context);
      const double others = std::min({seconds, sets.seconds_needed(seconds), options.most_seconds});
      const double needed = clusters.seconds_left(others);
      if (std::min(needed, others) > 100 * effort &&
          effort < std::min(kLongestSampling, trial_seconds() / 4))
        continue;
      if (needed <= others) detail::announce("the proof by clusters", needed, context);
      if (needed <= others) return clusters.run(kNever, context);
      return others == options.most_seconds && clusters.run(trial_seconds() / 4, context);
    }
  }

  // Whether the information sets settle it: they get a trial, and go on if they are then the best.
  bool try_sets(std::optional<detail::SetSearch>& sets,
                std::optional<detail::ClusterSearch>& clusters, const BitVector& member,
                detail::Record& record, const Context& context) const {
    const bool is_asked = options.search == Search::sets;
    constexpr double kShortProof = 1e-3;
    if (!is_asked && (options.search != Search::automatic || seconds < kShortProof)) return false;
    const bool wants_any = takes_any_word(record);
    const detail::Orbits orbits =
        wants_any ? detail::orbits_under(rotations(), basis.cols()) : detail::Orbits();
    sets.emplace(basis, member, !options.use_symmetry, record,
                 orbits.size() < basis.cols() ? orbits : detail::Orbits());
    if (wants_any && !is_asked && is_sparse(checks) &&
        try_clusters(clusters.emplace(checks, orbits, sets->is_even(), record), *sets, context))
      return true;
    if (is_asked) {
      return sets->run(context.deadline.is_set() ? kNever : std::min(trial_seconds(), 1.0),
                       options.most_seconds, context);
    }
    // Their time is not known before the board is, so a sweep could not foretell a longer one. A
    // distance has no other search at all once there are many patterns.
    const double most_unasked = record.skips_zero() ? kNever : 1000;
    // Each rank repeats the trial, while they divide the proof.
    const bool is_shared = context.checkpoint != nullptr && context.checkpoint->is_shared();
    return sets->run(std::min(trial_seconds() / (is_shared ? 4 : 1), 1.0),
                     std::min({seconds, options.most_seconds, most_unasked}), context);
  }

  Minimum find(const BitVector& member, bool skips_zero, const Context& context) const;

  bool prove(const BitVector& member, detail::Record& record, detail::Score& ceiling,
             const Context& context) const {
    const bool is_folded =
        search == Search::split && options.use_symmetry && seconds > detail::kLongSeconds;
    const std::size_t images = 1 + (is_folded ? split->symmetries_of(basis, member).size() : 0);
    detail::announce(fmt::format("the proof by the {} search", name_of(search)),
                     seconds / static_cast<double>(images), context);
    // A check repeats a search with the symmetry switched, and must not reuse its pieces.
    const std::string name = std::string(name_of(search)) + (options.use_symmetry ? "" : " plain");
    if (search == Search::split)
      return detail::search_by_split(*split, basis, member, options, record, ceiling, name,
                                     context);
    if (search == Search::states) {
      for (const BitVector& vector : states->lightest(member, options.keep, context))
        record.offer(vector);
    }
    if (search == Search::gray) detail::search_by_gray_code(basis, member, record, name, context);
    if (const auto rotation = folding_rotation(record, name, context))
      detail::search_by_folded_transform(basis, *rotation, record, name, context);
    else if (search == Search::walsh)
      detail::search_by_transform(basis, member, record, name, context);
    return true;
  }
};

LeastWeight::LeastWeight(BitMatrix basis, SearchOptions options, const Structure& structure,
                         const Context& context) {
  if (options.keep == 0) throw InputError("a search must keep at least one vector");
  if (options.search == Search::narrow) throw InputError("the narrow search takes a puzzle");
  validate(structure, basis.cols());
  Setup setup{reduced_basis(std::move(basis), context),
              options,
              {structure.classes, structure.symmetries},
              structure.checks,
              reduced_basis(structure.stabilizers, context)};
  if (setup.stabilizers.rows() == 0) setup.stabilizers = BitMatrix(0, setup.basis.cols());
  if (setup.stabilizers.rows() > 0 && options.search != Search::automatic &&
      options.search != Search::gray && options.search != Search::sets)
    throw InputError("with stabilizers, the search is auto, sets or gray");
  const bool automatic = options.search == Search::automatic;
  if (options.search == Search::split ||
      (automatic && !structure.classes.empty() && setup.basis.rows() > 24)) {
    setup.split = detail::SplitPlan::make(setup.basis, structure, context);
  }
  const std::size_t checks = setup.basis.cols() - setup.basis.rows();
  if (checks <= detail::kMostStateBits &&
      (options.search == Search::states ||
       (automatic && checks < setup.basis.rows() && setup.stabilizers.rows() == 0))) {
    setup.states = detail::state_search(kernel(setup.basis, context), context);
    if (automatic && !detail::fits_in_memory(context, setup.states->bytes())) setup.states.reset();
  }
  for (const Search engine : {Search::gray, Search::walsh, Search::split, Search::states}) {
    const double needed = setup.seconds_by(engine);
    if (automatic ? needed < std::min(setup.seconds, options.most_seconds)
                  : engine == options.search) {
      setup.search = engine;
      setup.seconds = needed;
    }
  }
  setup_ = std::make_shared<const Setup>(std::move(setup));
}

double LeastWeight::seconds() const { return setup_->seconds; }

Minimum LeastWeight::Setup::find(const BitVector& member, bool skips_zero,
                                 const Context& context) const {
  // The pieces of a search must not depend on which member stands for the coset.
  const BitVector reduced = detail::reduce(member, basis);
  detail::Record record(member, options.keep, &basis, skips_zero ? &stabilizers : nullptr);
  auto ceiling = static_cast<detail::Score>(member.size());
  std::optional<detail::SetSearch> sets;
  std::optional<detail::ClusterSearch> clusters;
  bool proven = false;
  try {
    proven = try_sets(sets, clusters, reduced, record, detail::stage(context, 0, 0));
    // A long proof may be cut short, so a good vector is found first.
    constexpr double kLongProof = 2;
    if (!proven && seconds > kLongProof && stabilizers.rows() == 0) {
      const double each_flip =
          std::min(seconds != kNever ? seconds / 100 : options.most_seconds / 10, 60.0);
      // Finding the symmetric members at all takes longer than a moment's budget.
      if (!skips_zero && options.use_symmetry && each_flip > 0.1)
        detail::search_symmetric_members(basis, reduced, shape, each_flip, record, context);
      detail::search_subspaces(basis, skips_zero ? member : reduced, shape.classes, trial_seconds(),
                               seconds == kNever, record,
                               detail::stage(context, 0, seconds == kNever ? 1 : 0));
      // A lighter vector may have brought the end of the sets within reach.
      if (seconds == kNever && sets && skips_zero)
        proven = sets->run(0, options.most_seconds, detail::stage(context, 1, 1));
    }
    proven = proven || (seconds != kNever && prove(reduced, record, ceiling, context));
  } catch (const Cancelled&) {
    proven = false;
  }
  const std::uint64_t weight = record.weight();
  std::uint64_t bound = weight;
  if (!proven) {
    bound =
        skips_zero
            ? 1
            : record.weight_of(std::min(ceiling, detail::greatest_score_by_type(basis, member)));
    if (sets) bound = std::max(bound, std::min(sets->bound(), weight));
    if (clusters) bound = std::max(bound, std::min(clusters->bound(), weight));
  }
  return {std::move(record).take(), weight, bound, proven};
}

Minimum LeastWeight::find(const BitVector& member, const Context& context) const {
  if (member.size() != setup_->basis.cols()) {
    throw InputError(fmt::format("the vector has {} bits, and the basis {}", member.size(),
                                 setup_->basis.cols()));
  }
  return setup_->find(member, false, context);
}

Minimum LeastWeight::find_nonzero(const Context& context) const {
  const BitMatrix& basis = setup_->basis;
  if (dimension() == 0)
    throw InputError("the subspace has no vector but zero, or those that are passed over");
  if (setup_->search == Search::states) {
    // The table of states holds only zero for the subspace itself.
    SearchOptions options = setup_->options;
    options.search = Search::sets;
    return LeastWeight(basis, options, {}, context).find_nonzero(context);
  }
  std::size_t row = 0;
  while (!detail::reduce(basis.row_vector(row), setup_->stabilizers).any()) ++row;
  return setup_->find(basis.row_vector(row), true, context);
}

std::size_t LeastWeight::dimension() const {
  return setup_->basis.rows() - setup_->stabilizers.rows();
}

Distance distance_of(const BitMatrix& checks, const BitMatrix& stabilizers,
                     const SearchOptions& options, const Context& context) {
  if (stabilizers.rows() > 0 && stabilizers.cols() != checks.cols())
    throw InputError(fmt::format("the stabilizers have {} columns, and the checks {}",
                                 stabilizers.cols(), checks.cols()));
  for (std::size_t row = 0; row < stabilizers.rows(); ++row) {
    if (multiply(checks, stabilizers.row_vector(row)).any())
      throw InputError(fmt::format(
          "row {} of the stabilizers fails a check, so the two are no CSS code", row + 1));
  }
  const LeastWeight least(kernel(checks, context), options,
                          {.checks = checks, .stabilizers = stabilizers}, context);
  if (least.dimension() == 0) return {0, std::nullopt};
  if (std::isfinite(least.seconds()))
    detail::require_search_time(least.seconds(), "the search for the distance", context);
  return {least.dimension(), least.find_nonzero(context)};
}

std::vector<std::string_view> search_names() { return detail::names_in(kSearches); }

}  // namespace lightsout

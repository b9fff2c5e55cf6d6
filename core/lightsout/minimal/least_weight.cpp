#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/echelon.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/minimal/detail/set_search.hpp>
#include <lightsout/minimal/detail/split.hpp>
#include <lightsout/minimal/detail/table_search.hpp>
#include <lightsout/minimal/detail/unproven.hpp>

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
  std::vector<BitVector> classes;
  std::optional<detail::SplitPlan> split = {};
  std::shared_ptr<const detail::TableSearch> states = {};
  Search search = Search::gray;
  double seconds = kNever;

  double seconds_by(Search engine) const {
    const std::size_t dimension = basis.rows();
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

  // Whether the information sets settle it: they get a trial, and go on if they are then the best.
  bool try_sets(std::optional<detail::SetSearch>& sets, const BitVector& member,
                detail::Record& record, const Context& context) const {
    constexpr double kShortProof = 1e-3;
    const bool is_asked = options.search == Search::sets;
    if (!is_asked && (options.search != Search::automatic || seconds < kShortProof)) return false;
    sets.emplace(basis, member, !options.use_symmetry, record);
    if (is_asked) {
      return sets->run(context.deadline.is_set() ? kNever : trial_seconds(), options.most_seconds,
                       context);
    }
    // Their time is not known before the board is, so unasked they stay below what is announced.
    constexpr double kMostUnasked = 1000;
    // Each rank repeats the trial, while they divide the proof.
    const bool is_shared = context.checkpoint != nullptr && context.checkpoint->is_shared();
    return sets->run(std::min(trial_seconds() / (is_shared ? 4 : 1), 1.0),
                     std::min({seconds, options.most_seconds, kMostUnasked}), context);
  }

  bool prove(const BitVector& member, detail::Record& record, detail::Score& ceiling,
             const Context& context) const {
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
    if (search == Search::walsh) detail::search_by_transform(basis, member, record, name, context);
    return true;
  }
};

LeastWeight::LeastWeight(BitMatrix basis, SearchOptions options, const Structure& structure,
                         const Context& context) {
  if (options.keep == 0) throw InputError("a search must keep at least one vector");
  if (options.search == Search::narrow) throw InputError("the narrow search takes a puzzle");
  validate(structure, basis.cols());
  Setup setup{reduced_basis(std::move(basis), context), options, structure.classes};
  const bool automatic = options.search == Search::automatic;
  if (options.search == Search::split ||
      (automatic && !structure.classes.empty() && setup.basis.rows() > 24)) {
    setup.split = detail::SplitPlan::make(setup.basis, structure, context);
  }
  const std::size_t checks = setup.basis.cols() - setup.basis.rows();
  if (checks <= detail::kMostStateBits &&
      (options.search == Search::states || (automatic && checks < setup.basis.rows()))) {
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

Minimum LeastWeight::find(const BitVector& member, const Context& context) const {
  const BitMatrix& basis = setup_->basis;
  if (member.size() != basis.cols()) {
    throw InputError(
        fmt::format("the vector has {} bits, and the basis {}", member.size(), basis.cols()));
  }
  // The pieces of a search must not depend on which member stands for the coset.
  const BitVector reduced = detail::reduce(member, basis);
  detail::Record record(member, setup_->options.keep, &basis);
  auto ceiling = static_cast<detail::Score>(member.size());
  std::optional<detail::SetSearch> sets;
  bool proven = false;
  try {
    proven = setup_->try_sets(sets, reduced, record, detail::stage(context, 0, 0));
    // A long proof may be cut short, so a good vector is found first.
    constexpr double kLongProof = 2;
    const double seconds = setup_->seconds;
    if (!proven && seconds > kLongProof) {
      detail::search_subspaces(basis, reduced, setup_->classes, setup_->trial_seconds(),
                               seconds == kNever, record,
                               detail::stage(context, 0, seconds == kNever ? 1 : 0));
    }
    proven = proven || (seconds != kNever && setup_->prove(reduced, record, ceiling, context));
  } catch (const Cancelled&) {
    proven = false;
  }
  const std::uint64_t weight = record.weight_of(record.score());
  std::uint64_t bound = weight;
  if (!proven) {
    bound = record.weight_of(std::min(ceiling, detail::greatest_score_by_type(basis, member)));
    if (sets) bound = std::max(bound, std::min(sets->bound(), weight));
  }
  return {std::move(record).take(), weight, bound, proven};
}

}  // namespace lightsout

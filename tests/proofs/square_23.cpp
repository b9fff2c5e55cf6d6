// Rules out a peak of 14 or less on the 23x23 grid, which a board of over 261 presses would have.
// docs/searches.md has the terms, and the outline of this proof.
// Usage: lightsout_square_23 [PEAK [CHECKPOINT]]. With a checkpoint file, a run can be resumed.
//
// The types within a subspace have no higher peak than all the types. One of 12 dimensions settles
// nearly every case, and the span of the odd types, which has 13, settles the rest.

#include <iostream>
#include <mutex>
#include <optional>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/puzzle/game.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/runs/run.hpp>
#include <lightsout/worst/detail/board_search.hpp>

#include "tests/proofs/classes.hpp"
#include "tests/proofs/inner_search.hpp"

namespace lightsout::proof {
namespace {

constexpr std::size_t kSide = 23;

// A cell of each outer type. Hill climbing found this subspace and order, which decide only the
// time.
constexpr std::string_view kOuterCells =
    "r10c11 r22c13 r5c2 r19c14 r2c2 r2c1 r14c23 r2c10 r10c1 r22c23 r6c6 r2c11 r14c13 r5c10 r19c22 "
    "r2c5 r14c19 r1c2 r23c14 r10c17 r22c7 r1c10 r23c22 r2c17 r14c7 r10c5 r22c19 r12c1 r12c2 r1c12 "
    "r2c12 r11c2 r13c14 r11c10 r13c22 r4c4 r7c14 r17c2 r7c22 r17c10 "
    "r5c22 r19c10 r3c12 r10c13 r22c11 r2c22 r2c23 r14c1 r2c14 r10c23 r22c1 r5c14 r19c2 r12c3 r2c13 "
    "r14c11 r2c19 r14c5 r4c8 r12c5 r10c7 r22c17 r1c22 r23c10 r2c7 r14c17 r1c14 r23c2 r10c19 r22c5 "
    "r6c3 r6c9 r11c22 r13c10 r4c12 r5c12 r11c14 r13c2 r3c6 r9c6 r7c10 r17c22 r7c2 r17c14";
constexpr std::size_t kFirstStage = 40;

void require(bool holds, const char* fault) {
  if (!holds) throw CheckError(fault);
}

struct Subspace {
  Subspace(const Game& game, const detail::ColumnTypes& columns) {
    const auto type_of = [&](std::size_t number) { return columns.types.row(number)[0]; };
    Span span;
    // The inner types are those in odd rows and odd columns, counting from 1.
    for (std::size_t cell = 0; cell < kSide * kSide; ++cell) {
      if (cell / kSide % 2 == 0 && cell % kSide % 2 == 0 &&
          columns.type_of[cell] != detail::ColumnTypes::kZero)
        span.add(type_of(columns.type_of[cell]));
    }
    require(span.dimension() == kInnerDimension, "the inner types have another dimension");
    for (const auto& [row, col] : game.buttons.find_all(kOuterCells)) {
      const std::size_t number = outer_numbers.emplace_back(columns.type_of[row * kSide + col]);
      span.add(type_of(number));
      outer.add(span.coordinates(type_of(number)), columns.counts[number]);
    }
    outer.dimension = span.dimension();
    std::vector<std::size_t> others;
    for (std::size_t number = 0; number < columns.counts.size(); ++number) {
      if (!span.contains(type_of(number))) continue;
      const Word type = span.coordinates(type_of(number));
      if (type < kInnerSize)
        inner.add(type, columns.counts[number]);
      else
        others.push_back(number);
    }
    require(std::ranges::is_permutation(others, outer_numbers),
            "the cells are not one of each outer type");
  }

  detail::TypeCounts inner{kInnerDimension};
  detail::TypeCounts outer;
  std::vector<std::size_t> outer_numbers;
};

// Searches the inner balances, once for each class of offsets. Several threads may use it.
class InnerSearches {
 public:
  InnerSearches(const detail::TypeCounts& inner, int cap, unsigned rounds)
      : inner_(inner), cap_(cap), rounds_(rounds) {}

  // The survivors that it does not rule out.
  std::vector<detail::Balances> still_open(std::vector<Survivor> survivors) {
    const std::size_t fresh = survivors.size();
    std::unique_lock lock(using_);
    survivors.insert(survivors.end(), ruled_out_.begin(), ruled_out_.end());
    lock.unlock();
    std::vector<detail::Balances> open;
    for (const std::vector<std::size_t>& members : classes_of(inner_, survivors)) {
      if (std::ranges::max(members) >= fresh) continue;
      const Survivor& first = survivors[members[0]];
      if (search_inner(inner_, first.offsets, cap_, rounds_) ==
          detail::SearchOutcome::Kind::none_exist) {
        const std::lock_guard adding(using_);
        ruled_out_.push_back(first);
      } else {
        for (const std::size_t member : members) open.push_back(survivors[member].balances);
      }
    }
    return open;
  }

 private:
  const detail::TypeCounts& inner_;
  int cap_;
  unsigned rounds_;
  std::mutex using_;
  std::vector<Survivor> ruled_out_;
};

// The balances of the first stage that are still open, up to symmetry.
std::vector<detail::Balances> first_stage(const Subspace& subspace, OuterSearch search, int cap,
                                          const Context& context) {
  constexpr int kShift = 64;
  const auto run = [&](std::uint64_t /*piece*/, const Context& /*part*/) {
    detail::Findings findings;
    for (const detail::Balances& balances : one_of_each_orbit(
             subspace.inner, subspace.outer,
             InnerSearches(subspace.inner, cap, 4).still_open(search.survivors({}, cap)))) {
      for (const int balance : balances) findings.push_back(balance + kShift);
    }
    return findings;
  };
  std::vector<detail::Balances> cases;
  const auto absorb = [&](std::span<const std::uint64_t> findings) {
    for (std::size_t i = 0; i < findings.size(); ++i) {
      if (i % kFirstStage == 0) cases.emplace_back();
      cases.back().push_back(static_cast<int>(findings[i]) - kShift);
    }
  };
  detail::run_pieces({"first stage", 1, 100, run, absorb, false}, context);
  return cases;
}

// How many of the cases are not ruled out.
std::size_t second_stage(const Subspace& subspace, const OuterSearch& search,
                         const std::vector<detail::Balances>& cases, int cap,
                         const Context& context) {
  InnerSearches inner(subspace.inner, cap, 12);
  const auto run = [&](std::uint64_t piece, const Context& /*part*/) {
    const bool is_open =
        !inner.still_open(OuterSearch(search).survivors(cases[piece], cap)).empty();
    return is_open ? detail::Findings{piece} : detail::Findings();
  };
  std::size_t open = 0;
  detail::run_pieces({"second stage", cases.size(), 1000, run, [&](auto /*findings*/) { ++open; }},
                     context);
  return open;
}

void rule_out(int cap, const Context& context) {
  const Game game(Puzzle(Grid{{kSide, kSide}}));
  const auto columns = detail::ColumnTypes::of(quiet_patterns(game.puzzle), {});
  const auto presses_at = [&](std::int64_t peak) {
    return (kSide * kSide + columns.zeros - peak) / 2;
  };
  const Subspace subspace(game, columns);
  OuterSearch search(subspace.inner, subspace.outer, kFirstStage);

  // As a control, the tests must let a real board through at its own peak.
  const detail::Component all = detail::components_of(columns, {}).at(0);
  detail::BoardSearch boards(all);
  boards.improve(0, 1 << 27, {}, {});
  detail::Balances known;
  for (const std::size_t number : subspace.outer_numbers) known.push_back(boards.best().at(number));
  require(search.passes(known, static_cast<int>(boards.peak())), "a test refuses a real board");
  std::cout << "A board with peak " << boards.peak() << " needs " << presses_at(boards.peak())
            << " presses.\n"
            << std::flush;

  const std::vector<detail::Balances> cases = first_stage(subspace, search, cap, context);
  std::cout << "The first stage leaves " << cases.size() << " cases.\n" << std::flush;
  require(second_stage(subspace, search, cases, cap, context) == 0, "the peak is not ruled out");
  std::cout << "No board needs more than " << presses_at(cap + 1) << " presses.\n";
}

}  // namespace
}  // namespace lightsout::proof

int main(int count, char** arguments) {
  try {
    const std::uint64_t cap = count > 1 ? lightsout::parse_integer(arguments[1], 0, 14) : 14;
    std::optional<lightsout::CheckpointFile> checkpoint;
    lightsout::Context context;
    if (count > 2)
      context.checkpoint = &checkpoint.emplace(arguments[2], "23x23, peak " + std::to_string(cap));
    lightsout::proof::rule_out(static_cast<int>(cap), context);
  } catch (const lightsout::Error& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}

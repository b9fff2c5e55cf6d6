// Each wrapper calls the real method, and spoils its result if the variable FAULT names that fault.
// A member function is declared as a free one that takes the object first.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <thread>

#include <lightsout/count/detail/solution_classes.hpp>
#include <lightsout/count/weights.hpp>
#include <lightsout/methods/detail/chase.hpp>
#include <lightsout/methods/detail/engine.hpp>
#include <lightsout/minimal/minimizer.hpp>
#include <lightsout/reach/classes.hpp>
#include <lightsout/reach/state_space.hpp>
#include <lightsout/solve/hand_method.hpp>
#include <lightsout/solve/solver.hpp>
#include <lightsout/worst/detail/depths.hpp>
#include <lightsout/worst/detail/interval_search.hpp>
#include <lightsout/worst/detail/nearest.hpp>

#define WRAP(symbol, Result, name, ...)                       \
  Result real_##name(__VA_ARGS__) __asm__("__real_" symbol);  \
  Result wrong_##name(__VA_ARGS__) __asm__("__wrap_" symbol); \
  Result wrong_##name(__VA_ARGS__)

namespace lightsout::test {
namespace {

bool fault_is(std::string_view name) {
  const char* fault = std::getenv("FAULT");
  return fault != nullptr && fault == name;
}

// Under FAULT=slow, each phase of solving a board takes at least 0.2 s.
void dawdle() {
  if (fault_is("slow")) std::this_thread::sleep_for(std::chrono::milliseconds(200));
}

using Sequence = std::optional<std::vector<std::size_t>>;
using StateVisitor = std::function<bool(const Board&)>;
using BinomialVisitor = std::function<void(std::uint64_t, const std::string&)>;

}  // namespace

WRAP("_ZN9lightsout6detail14nullity_by_gcdERKNS_5ShapeENS_8TopologyERKNS_7ContextE", std::uint64_t,
     gcd, const Shape& shape, Topology topology, const Context& context) {
  return real_gcd(shape, topology, context) + (fault_is("gcd") ? 2 : 0);
}

WRAP("_ZN9lightsout6detail12check_systemERKNS0_5ChaseERKNS_7ContextE", BitMatrix, system,
     const detail::Chase& chase, const Context& context) {
  BitMatrix system = real_system(chase, context);
  return fault_is("chase") ? BitMatrix(system.rows(), system.cols()) : system;
}

WRAP("_ZN9lightsout14quiet_patternsERKNS_6PuzzleENS_6MethodERKNS_7ContextE", BitMatrix, patterns,
     const Puzzle& puzzle, Method method, const Context& context) {
  BitMatrix basis = real_patterns(puzzle, method, context);
  if (fault_is("pattern")) basis.flip(0, basis.cols() - 1);
  if (fault_is("no-patterns") && method != Method::chase) return {0, basis.cols()};
  return basis;
}

WRAP("_ZN9lightsout6detail12dense_engineERKNS_6PuzzleERKNS_7ContextE",
     std::unique_ptr<detail::Engine>, engine, const Puzzle& puzzle, const Context& context) {
  dawdle();
  return real_engine(puzzle, context);
}

WRAP("_ZNK9lightsout6Solver7nullityEv", std::uint64_t, dimension, const Solver& solver) {
  return fault_is("dimension") && solver.method() == Method::dense ? 0 : real_dimension(solver);
}

WRAP("_ZNK9lightsout6Solver9solve_allESt6vectorINS_9BitMatrixESaIS2_EERKNS_7ContextE",
     std::vector<Answer>, answers, const Solver& solver, std::vector<Board> changes,
     const Context& context) {
  dawdle();
  std::vector<Answer> answers = real_answers(solver, std::move(changes), context);
  if (fault_is("answer")) answers[0].board.flip(0, 0);
  if (fault_is("verdict") && solver.method() == Method::chase) answers[0].solvable = false;
  return answers;
}

// Both searches get the same wrong solution or count, so that only a replay can tell.
WRAP("_ZNK9lightsout9Minimizer7shortenERKNS_9BitMatrixERKNS_7ContextE", Shortest, shorten,
     const Minimizer& minimizer, const Board& solution, const Context& context) {
  static std::atomic<int> calls = 0;
  Shortest shortest = real_shorten(minimizer, solution, context);
  if (fault_is("shortened")) shortest.solutions.back().swap_rows(0, 1);
  if (fault_is("presses")) shortest.lower_bound = --shortest.presses;
  if (fault_is("longer") && calls++ == 0)
    return {{solution}, solution.count(), solution.count(), true, true};
  return shortest;
}

WRAP("_ZN9lightsout13chase_by_handERKNS_6PuzzleENS_9BitMatrixERKNS_9BitVectorE", Chased, by_hand,
     const Puzzle& puzzle, Board change, const BitVector& top_row) {
  Chased chased = real_by_hand(puzzle, std::move(change), top_row);
  if (fault_is(top_row.any() ? "second-pass" : "first-pass")) chased.presses.flip(1, 1);
  return chased;
}

WRAP("_ZNK9lightsout10StateSpace17shortest_sequenceERKNS_9BitMatrixERKNS_7ContextE", Sequence,
     sequence, const StateSpace& space, const Board& start, const Context& context) {
  dawdle();
  Sequence presses = real_sequence(space, start, context);
  if (!presses || fault_is("blocked")) return std::nullopt;
  if (fault_is("order")) std::ranges::sort(*presses);
  if (fault_is("unfinished")) presses->pop_back();
  // A legal way to clear a lit 3x3 board, for which five presses would do.
  if (fault_is("detour")) presses = {0, 2, 1, 0, 1, 0, 4, 6, 8};
  return presses;
}

WRAP("_ZNK9lightsout10StateSpace6depthsERKNS_7ContextE", std::vector<std::uint64_t>, depths,
     const StateSpace& space, const Context& context) {
  std::vector<std::uint64_t> counts = real_depths(space, context);
  if (fault_is("depths")) std::swap(counts[1], counts[2]);
  return counts;
}

WRAP("_ZNK9lightsout10StateSpace8at_depthEmmRKNS_7ContextE", StateList, at_depth,
     const StateSpace& space, std::size_t presses, std::size_t limit, const Context& context) {
  StateList list = real_at_depth(space, presses, limit, context);
  if (fault_is("worst")) list.states[0] = real_at_depth(space, 1, 1, context).states[0];
  if (fault_is("worst-count")) ++list.count;
  return list;
}

WRAP("_ZNK9lightsout10StateSpace13count_reachedERKSt8functionIFbRKNS_9BitMatrixEEERKNS_7ContextE",
     std::uint64_t, reached, const StateSpace& space, const StateVisitor& missed,
     const Context& context) {
  if (fault_is("missed")) missed(space.at_depth(0, 1).states[0]);
  return real_reached(space, missed, context) - (fault_is("reached") ? 1 : 0);
}

WRAP("_ZN9lightsout13state_classesERKNS_6PuzzleERKNS_7ContextE", StateClasses, classes,
     const Puzzle& puzzle, const Context& context) {
  StateClasses classes = real_classes(puzzle, context);
  if (fault_is("classes")) classes.representatives.swap_rows(0, 1);
  return classes;
}

WRAP("_ZN9lightsout8multiplyERKNS_9BitVectorERKNS_9BitMatrixE", BitVector, product,
     const BitVector& x, const BitMatrix& a) {
  return fault_is("product") ? BitVector(a.cols()) : real_product(x, a);
}

// clang-format off
WRAP("_ZN9lightsout6detail17for_each_binomialEmRKSt8functionIFvmRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEEE",
     void, binomials, std::uint64_t n, const BinomialVisitor& visit) {
  // clang-format on
  real_binomials(n, [&](std::uint64_t k, const std::string& count) {
    visit(k, fault_is("binomial") && k == n / 2 ? count + "0" : count);
  });
}

WRAP("_ZNK9lightsout6Solver5solveENS_9BitMatrixERKNS_7ContextE", Answer, answer,
     const Solver& solver, Board change, const Context& context) {
  Answer answer = real_answer(solver, std::move(change), context);
  if (fault_is("answer")) answer.board.flip(0, 0);
  return answer;
}

WRAP("_ZN9lightsout6detail7at_peakERKNS0_10TypeCountsESt6vectorIiSaIiEE", detail::Balances, at_peak,
     const detail::TypeCounts& set, detail::Balances balances) {
  return fault_is("peak") ? std::move(balances) : real_at_peak(set, std::move(balances));
}

WRAP("_ZN9lightsout6detail16search_in_piecesERKNS0_11CappedTypesEmRKNS_7ContextE",
     detail::SearchOutcome, intervals, const detail::CappedTypes& problem, detail::Work budget,
     const Context& context) {
  if (fault_is("none-exist")) return {detail::SearchOutcome::Kind::none_exist};
  return real_intervals(problem, budget, context);
}

WRAP("_ZNK9lightsout6detail13DepthsByTypes5countB5cxx11EbRKNS_7ContextE", std::vector<std::string>,
     by_types, const detail::DepthsByTypes& types, bool backwards, const Context& context) {
  std::vector<std::string> counts = real_by_types(types, backwards, context);
  if (fault_is("types") && !backwards) counts.pop_back();
  return counts;
}

WRAP("_ZNK9lightsout6detail13NearestSearch4findERKNS_9BitVectorERKNS_7ContextE", Minimum, nearest,
     const detail::NearestSearch& search, const BitVector& change, const Context& context) {
  if (fault_is("farther")) return {{change}, change.count(), change.count(), true};
  Minimum found = real_nearest(search, change, context);
  if (fault_is("unreached")) found.vectors[0].flip(0);
  return found;
}

WRAP("_ZNK9lightsout6detail15SolutionClasses6joinedEv", std::uint64_t, joined,
     const detail::SolutionClasses& classes) {
  return real_joined(classes) + (fault_is("joined") ? 1 : 0);
}

WRAP("_ZN9lightsout19weight_distributionERKNS_9BitMatrixERKNS_9BitVectorENS_6SearchERKNS_7ContextE",
     std::vector<std::uint64_t>, weights, const BitMatrix& basis, const BitVector& member,
     Search search, const Context& context) {
  std::vector<std::uint64_t> counts = real_weights(basis, member, search, context);
  if (fault_is("weights") && search == Search::gray) ++counts[1];
  return counts;
}

}  // namespace lightsout::test

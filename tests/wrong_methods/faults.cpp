// Linked into a copy of the command, this plants the fault that the variable FAULT names.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <thread>

#include <lightsout/base/detail/seam.hpp>
#include <lightsout/methods/detail/engine.hpp>
#include <lightsout/minimal/minimizer.hpp>
#include <lightsout/modular/flint/depth_counts.hpp>
#include <lightsout/modular/ring.hpp>
#include <lightsout/puzzle/results.hpp>
#include <lightsout/reach/state_space.hpp>
#include <lightsout/solve/hand_method.hpp>
#include <lightsout/solve/solver.hpp>
#include <lightsout/worst/detail/interval_search.hpp>

namespace lightsout::test {
namespace {

using Counts = std::vector<std::uint64_t>;
using Sequence = std::optional<std::vector<std::size_t>>;
using StateVisitor = std::function<bool(const BitMatrix&)>;

template <detail::SeamName kSeam, class Result, class... Inputs>
void set_spoiler(void (*spoil)(Result&, const Inputs&...)) {
  detail::spoiler<kSeam, Result, Inputs...> = spoil;
}

// The lambda's types must be those at the seam.
template <detail::SeamName kSeam, class Lambda>
void plant(std::string_view fault, Lambda spoil) {
  const char* asked = std::getenv("FAULT");
  if (asked != nullptr && asked == fault) set_spoiler<kSeam>(+spoil);
}

void plant_in_algebra() {
  plant<"gcd">("gcd", [](std::uint64_t& nullity) { nullity += 2; });
  plant<"chase">("chase", [](BitMatrix& system) { system = {system.rows(), system.cols()}; });
  plant<"patterns">("pattern",
                    [](BitMatrix& basis, const Method&) { basis.flip(0, basis.cols() - 1); });
  plant<"patterns">("no-patterns", [](BitMatrix& basis, const Method& method) {
    if (method != Method::chase) basis = {0, basis.cols()};
  });
  plant<"product">("product", [](BitVector& product) { product = BitVector(product.size()); });
  plant<"joined">("joined", [](std::uint64_t& classes) { ++classes; });
  plant<"weights">("weights", [](Counts& counts, const Search& search) {
    if (search == Search::gray) ++counts[1];
  });
}

void plant_in_solving() {
  plant<"dimension">("dimension", [](std::uint64_t& nullity, const Solver& solver) {
    if (solver.method() == Method::dense) nullity = 0;
  });
  plant<"answer">("answer", [](Answer& answer) { answer.board.flip(0, 0); });
  plant<"answers">(
      "answer", [](std::vector<Answer>& answers, const Solver&) { answers[0].board.flip(0, 0); });
  plant<"answers">("verdict", [](std::vector<Answer>& answers, const Solver& solver) {
    if (solver.method() == Method::chase) answers[0].solvable = false;
  });
  // Both searches get the same wrong solution or count, so that only a replay can tell.
  plant<"shortest">("shortened", [](Shortest& found, const BitMatrix&) {
    BitMatrix presses = found.solutions.back().bits();
    presses.swap_rows(0, 1);
    found.solutions.back() = presses;
  });
  plant<"shortest">("presses",
                    [](Shortest& found, const BitMatrix&) { found.lower_bound = --found.presses; });
  plant<"shortest">("longer", [](Shortest& found, const BitMatrix& first) {
    static std::atomic<int> calls = 0;
    if (calls++ == 0) found = {{first}, first.count(), first.count(), true, true};
  });
  plant<"by hand">("first-pass", [](Chased& chased, const BitVector& top_row) {
    if (!top_row.any()) chased.presses.flip(1, 1);
  });
  plant<"by hand">("second-pass", [](Chased& chased, const BitVector& top_row) {
    if (top_row.any()) chased.presses.flip(1, 1);
  });
}

void plant_in_states() {
  plant<"sequence">("blocked", [](Sequence& presses) { presses.reset(); });
  plant<"sequence">("order", [](Sequence& presses) { std::ranges::sort(*presses); });
  plant<"sequence">("unfinished", [](Sequence& presses) { presses->pop_back(); });
  // A legal way to clear a lit 3x3 board, for which five presses would do.
  plant<"sequence">("detour", [](Sequence& presses) { presses = {0, 2, 1, 0, 1, 0, 4, 6, 8}; });
  plant<"depths">("depths", [](Counts& counts) { std::swap(counts[1], counts[2]); });
  plant<"at depth">("worst",
                    [](StateList& list, const StateSpace& space, const std::size_t& presses) {
                      if (presses > 1) list.states[0] = space.at_depth(1, 1).states[0];
                    });
  plant<"at depth">("worst-count",
                    [](StateList& list, const StateSpace&, const std::size_t&) { ++list.count; });
  plant<"reached">("reached",
                   [](std::uint64_t& count, const StateSpace&, const StateVisitor&) { --count; });
  plant<"reached">("missed",
                   [](std::uint64_t&, const StateSpace& space, const StateVisitor& missed) {
                     missed(space.at_depth(0, 1).states[0]);
                   });
  plant<"classes">("classes",
                   [](StateClasses& classes) { classes.representatives.swap_rows(0, 1); });
  plant<"binomial">("binomial",
                    [](std::string& count, const std::uint64_t& n, const std::uint64_t& k) {
                      if (k == n / 2) count += '0';
                    });
  plant<"orbits">("orbits", [](std::vector<std::uint32_t>& orbit_of) {
    std::swap(orbit_of.front(), orbit_of.back());
  });
}

void plant_in_worst_cases() {
  plant<"peak">("peak",
                [](detail::Balances& moved, const detail::Balances& given) { moved = given; });
  plant<"intervals">("none-exist", [](detail::SearchOutcome& outcome) {
    outcome = {detail::SearchOutcome::Kind::none_exist};
  });
  plant<"types">("types", [](std::vector<std::string>& counts, const bool& backwards) {
    if (!backwards) counts.pop_back();
  });
  plant<"nearest">("farther", [](Minimum& found, const BitVector& change) {
    found = {{change}, change.count(), change.count(), true};
  });
  plant<"nearest">("unreached", [](Minimum& found, const BitVector&) { found.vectors[0].flip(0); });
}

void plant_mod_k() {
  using Depths = std::optional<modular::DepthCounts>;
  plant<"nullity mod K">("nullity", [](std::uint64_t& nullity, const Method& method) {
    if (method == Method::chase) ++nullity;
  });
  plant<"patterns mod K">("pattern", [](modular::Rows& patterns) { patterns[0][0] ^= 1; });
  plant<"patterns mod K">("no-patterns", [](modular::Rows& patterns) { patterns.clear(); });
  plant<"answer mod K">("answer", [](Board& board) { board = Board(board.rows(), board.cols()); });
  plant<"dimension mod K">("dimension", [](std::uint64_t& nullity, const Method& method) {
    if (method == Method::dense) ++nullity;
  });
  plant<"depths mod K">(
      "depths", [](Depths& counts) { fmpz_poly_shift_left(counts->states, counts->states, 1); });
  plant<"determinant">("determinant",
                       [](modular::Integer& value) { fmpz_add_ui(value, value, 1); });
}

// Each phase of solving a board takes at least 0.2 s.
void plant_delays() {
  static constexpr auto kWait = [] { std::this_thread::sleep_for(std::chrono::milliseconds(200)); };
  plant<"engine">("slow", [](std::unique_ptr<detail::Engine>&) { kWait(); });
  plant<"answers">("slow", [](std::vector<Answer>&, const Solver&) { kWait(); });
  plant<"start">("slow", [](std::optional<Word>&) { kWait(); });
}

[[maybe_unused]] const bool kPlanted = [] {
  plant_in_algebra();
  plant_in_solving();
  plant_in_states();
  plant_in_worst_cases();
  plant_mod_k();
  plant_delays();
  return true;
}();

}  // namespace
}  // namespace lightsout::test

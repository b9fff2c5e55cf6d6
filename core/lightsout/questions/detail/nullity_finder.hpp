#pragma once

#include <map>
#include <memory>

#include <lightsout/modular/nullity.hpp>
#include <lightsout/questions/states.hpp>

namespace lightsout::detail {

/// Finds and checks the nullities of any number of puzzles. Several threads may use one.
class NullityFinder {
 public:
  explicit NullityFinder(Residue modulus);

  const modular::Ring& ring() const { return ring_; }

  /// For whole tables, where the modulus is a prime. It refers to this.
  SievePrime sieve_prime() { return first_ ? first_->sieve_prime(0) : SievePrime(); }

  /// For the method asked for, and for the second one under a check. Throws if either cannot run.
  Plan plan(const Puzzle& puzzle, const Options& options, const Context& context) const;
  /// A matrix that the puzzle stores is eliminated in place.
  Nullity find(Puzzle&& puzzle, const Options& options, const Context& context);
  /// The same, after announcing a long job.
  Nullity find_announced(Puzzle puzzle, const Options& options, const Context& context);

  /// The two halves of a check, for a value that `first` has given or will give.
  Plan plan_check(const Puzzle& puzzle, Method first, const Context& context) const;
  void check(const Puzzle& puzzle, Method first, const Nullity& found, const Context& context);

 private:
  Method second_of(const Puzzle& puzzle, Method first) const;

  modular::Ring ring_;
  // With more than two states. The second has the plain elimination.
  std::unique_ptr<modular::NullityMethods> first_;
  std::unique_ptr<modular::NullityMethods> second_;
};

// Counts too large for a word, as text.

/// Under free play, or else with the number of states that are `reached`.
StateCounts count_states(const Puzzle& puzzle, const modular::Ring& ring, const Nullity& nullity,
                         std::optional<std::uint64_t> reached = {});

/// The number of quiet patterns, as in "2^7*3^2"; or 1.
Count count_patterns(const modular::Ring& ring, const Nullity& nullity);

/// Calls `visit(k, n choose k)` for k from 0 to n.
void for_each_binomial(std::uint64_t n,
                       const std::function<void(std::uint64_t, const std::string&)>& visit);

/// In full up to 1,000 digits, and otherwise as "2^a".
Count power_of_two(std::uint64_t exponent);
/// The same for the number of quiet patterns.
Count count_patterns_in_full(const modular::Ring& ring, const Nullity& nullity);

/// The mean of `total` numbers, of which `times[text]` are the Count of that text and the others 0.
/// Throws CheckError unless it is whole.
Count mean_of(const std::map<std::string, std::uint64_t>& times, std::uint64_t total);

/// The sum of the rows that the bits of `picks` name.
BitVector sum_of_rows(const BitMatrix& rows, Word picks);

}  // namespace lightsout::detail

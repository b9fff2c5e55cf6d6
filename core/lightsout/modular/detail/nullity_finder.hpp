#pragma once

#include <deque>

#include <lightsout/modular/detail/sieve.hpp>
#include <lightsout/modular/nullity.hpp>

namespace lightsout::modular {

/// Finds nullities mod one K, and shares the sieve's counts among them. Several threads may use it.
class NullityFinder {
 public:
  explicit NullityFinder(Residue modulus);

  const Ring& ring() const { return ring_; }

  /// With the check, if that is asked for. Throws InputError if the method does not fit, and
  /// LimitError if memory is short.
  Plan plan(const Puzzle& puzzle, const Options& options, const Context& context) const;
  Nullity find(const Puzzle& puzzle, const Options& options, const Context& context);

 private:
  Method choose(const Puzzle& puzzle, Method method) const;
  Method second_method(const Puzzle& puzzle, Method first) const;
  Plan plan_by(const Puzzle& puzzle, Method method, const Context& context) const;
  Nullity find_by(const Puzzle& puzzle, Method method, const Context& context);
  std::uint64_t dimension(const Puzzle& puzzle, std::size_t part, Method method,
                          const Context& context);

  Ring ring_;
  // One for each prime.
  std::deque<Sieve> sieves_;
};

}  // namespace lightsout::modular

// Writes a word as the sum of the fewest of some given ones. A table holds all the short sums, and
// a search tries ever more terms until what is left is in the table.
#pragma once

#include <unordered_map>
#include <vector>

#include <lightsout/base/detail/poller.hpp>
#include <lightsout/gf2/word.hpp>

namespace lightsout::detail {

class FewestTerms {
 public:
  /// The terms are distinct, and hold each single bit that any of them has.
  FewestTerms(std::vector<Word> terms, const Context& context);

  struct Sum {
    std::vector<std::size_t> terms;
    /// No sum has fewer.
    std::uint64_t lower_bound;
  };

  /// If the context cancels it, or a proof is out of reach, it returns the best that it found.
  Sum find(Word total, const Context& context) const;

 private:
  /// Appends `more` terms below `end`, and those from the table, if they can make the total.
  bool complete(Word total, std::size_t more, std::size_t end, std::vector<std::size_t>& chosen,
                Poller& poller) const;
  void shorten_at_random(Word total, Sum& best, const Context& context) const;

  std::vector<Word> terms_;
  // The last term of a shortest way to each sum of at most `depth_` terms.
  std::unordered_map<Word, std::uint32_t> last_term_;
  std::size_t depth_ = 0;
};

}  // namespace lightsout::detail

#include <lightsout/base/detail/random.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/worst/detail/fewest_terms.hpp>

namespace lightsout::detail {
namespace {

// Each bit of `total` stands for the term that is that bit alone.
std::vector<std::size_t> single_bits(std::span<const Word> terms, Word total) {
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (std::has_single_bit(terms[i]) && (terms[i] & total) != 0) chosen.push_back(i);
  }
  return chosen;
}

}  // namespace

FewestTerms::FewestTerms(std::vector<Word> terms, const Context& context)
    : terms_(std::move(terms)), last_term_{{0, 0}} {
  constexpr std::size_t kMostSteps = 1 << 22;
  Poller poller(context);
  for (std::vector<Word> newest{0};
       !newest.empty() && (depth_ == 0 || newest.size() * terms_.size() <= kMostSteps); ++depth_) {
    const std::size_t sums = last_term_.size() + newest.size() * terms_.size() / (depth_ + 1);
    require_memory(context, 56 * static_cast<double>(sums), "the search for the closest state");
    std::vector<Word> next;
    for (const Word sum : newest) {
      poller.count(terms_.size());
      for (std::uint32_t i = 0; i < terms_.size(); ++i) {
        if (last_term_.try_emplace(sum ^ terms_[i], i).second) next.push_back(sum ^ terms_[i]);
      }
    }
    newest = std::move(next);
  }
}

bool FewestTerms::complete(Word total, std::size_t more, std::size_t end,
                           std::vector<std::size_t>& chosen, Poller& poller) const {
  if (more == 0) {
    if (!last_term_.contains(total)) return false;
    for (; total != 0; total ^= terms_[chosen.back()]) chosen.push_back(last_term_.at(total));
    return true;
  }
  poller.count(end);
  for (std::size_t i = more - 1; i < end; ++i) {
    if (complete(total ^ terms_[i], more - 1, i, chosen, poller)) return chosen.push_back(i), true;
  }
  return false;
}

// In a random basis of terms, tries each other term with the basis vectors that it leaves wanting.
void FewestTerms::shorten_at_random(Word total, Sum& best, const Context& context) const {
  constexpr std::size_t kSteps = 1 << 28;
  Random random(total, 0);
  Poller poller(context);
  std::vector<Word> terms = terms_;
  for (std::size_t round = 0; round < kSteps / (terms.size() + 256); ++round) {
    poller.count(terms.size());
    // This term takes the place of one of its bits.
    const Word entering = terms[random.below(terms.size())];
    const int turn = static_cast<int>(random() % kWordBits);
    const int bit = (std::countr_zero(std::rotr(entering, turn)) + turn) % 64;
    const auto exchange = [&](Word& word) {
      word ^= (entering ^ Word{1} << bit) & -(word >> bit & 1);
    };
    exchange(total);
    std::ranges::for_each(terms, exchange);
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (std::has_single_bit(terms[i]) ||
          std::popcount(total ^ terms[i]) + 1 >= std::ssize(best.terms))
        continue;
      best.terms = single_bits(terms, total ^ terms[i]);
      best.terms.push_back(i);
    }
  }
}

FewestTerms::Sum FewestTerms::find(Word total, const Context& context) const {
  constexpr double kQuickSteps = 3e7;
  constexpr double kMostSteps = 1e10;
  Sum best{single_bits(terms_, total), 0};
  Poller poller(context);
  try {
    double steps = 1;
    bool has_shortened = false;
    for (std::size_t more = 0; best.lower_bound < best.terms.size() && steps < kMostSteps; ++more) {
      if (std::vector<std::size_t> chosen; complete(total, more, terms_.size(), chosen, poller))
        return {chosen, chosen.size()};
      best.lower_bound = depth_ + more + 1;
      steps *= static_cast<double>(terms_.size() - more) / static_cast<double>(more + 1);
      // A long search may be cut short, so a good sum is found first.
      if (steps > kQuickSteps && !has_shortened)
        has_shortened = true, shorten_at_random(total, best, context);
    }
  } catch (const Cancelled&) {
    return best;
  }
  return best;
}

}  // namespace lightsout::detail

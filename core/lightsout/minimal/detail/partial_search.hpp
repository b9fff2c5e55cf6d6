// What can be said of a coset that is too large to search whole.
#pragma once

#include <span>

#include <lightsout/minimal/detail/record.hpp>
#include <lightsout/minimal/least_weight.hpp>

namespace lightsout::detail {

/// Offers the record what repeated exact searches of subspaces find, for about `seconds` of one
/// thread's work. The outcome depends on the arguments alone. The basis is in reduced echelon form.
/// `last` is as in a PieceJob.
void search_subspaces(const BitMatrix& basis, const BitVector& member,
                      std::span<const BitVector> classes, double seconds, bool last, Record& record,
                      const Context& context);

/// Offers the record the lightest members that a flip leaves alone. Those have about half the
/// dimensions, and their scores spread wider, so the best of them is near the best of all. Each
/// kind of flip gets about `seconds`. The basis is in reduced echelon form.
void search_symmetric_members(const BitMatrix& basis, const BitVector& member,
                              const Structure& structure, double seconds, Record& record,
                              const Context& context);

/// No member scores more: positions of one type all change together.
Score greatest_score_by_type(const BitMatrix& basis, const BitVector& member);

}  // namespace lightsout::detail

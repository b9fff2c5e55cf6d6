#pragma once

#include <lightsout/minimal/detail/record.hpp>
#include <lightsout/minimal/detail/split_plan.hpp>

namespace lightsout::detail {

/// Offers the record the best of the whole coset, and returns true; or returns false if the lists
/// that a proof needs do not fit in memory. Meanwhile it lowers `ceiling`, which no score passes.
/// `member` is reduced.
bool search_by_split(const SplitPlan& plan, const BitMatrix& basis, const BitVector& member,
                     const SearchOptions& options, Record& record, Score& ceiling,
                     const std::string& name, const Context& context);

}  // namespace lightsout::detail

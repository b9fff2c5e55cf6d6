#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/minimal/detail/split_coset.hpp>

namespace lightsout::detail {
namespace {

// What a symmetry of the coset does to the views of one class.
AffineMap view_map(const Symmetry& symmetry, const ClassView& from, const ClassView& to,
                   const BitVector& member) {
  const auto view = [&](const auto& bit_at) {
    Word bits = 0;
    for (std::size_t j = 0; j < to.pivots.size(); ++j) bits |= Word{bit_at(to.pivots[j])} << j;
    return bits;
  };
  const auto image = [&](std::size_t i) {
    return view([&](std::size_t at) { return from.basis.get(i, symmetry.source[at]); });
  };
  return {{from.pivots.size(), image},
          view([&](std::size_t at) { return member.get(at) != member.get(symmetry.source[at]); })};
}

}  // namespace

std::vector<SplitJoin> SplitJoin::all() {
  std::vector<SplitJoin> joins;
  std::array<std::size_t, kClasses> order = {0, 1, 2, 3};
  do {
    if (order[2] < order[3]) joins.push_back({order[0], order[1], order[2], order[3]});
  } while (std::next_permutation(order.begin(), order.end()));
  return joins;
}

SplitCoset::SplitCoset(const SplitPlan& split_plan, const BitMatrix& directions,
                       const BitVector& reduced, bool use_symmetry, Record& best_so_far)
    : plan(split_plan), basis(directions), member(reduced), record(best_so_far) {
  if (use_symmetry) symmetries_ = plan.symmetries_of(basis, member);
  for (std::size_t c = 0; c < kClasses; ++c) {
    functions[c] = score_function(plan.classes[c].basis, member, &plan.classes[c].mask);
    bits[c] = ClassBits(plan.classes[c], member);
    for (const auto& [type, weight] : functions[c].terms)
      tops[c] += type == 0 ? weight : std::abs(weight);
  }
}

void SplitCoset::make_lists(std::size_t length, const std::string& name, Score& ceiling,
                            const Context& context) {
  for (std::size_t c = 0; c < kClasses; ++c) {
    leaders[c].clear();
    is_copy[c] = copy_list(c);
    if (!is_copy[c]) {
      const double from = static_cast<double>(c) / kClasses;
      const std::vector<AffineMap> maps = symmetries_within(c);
      lists[c] = ClassList::best_of(functions[c], maps, length, fmt::format("{} list {}", name, c),
                                    stage(context, from, from + 1.0 / kClasses));
      std::ranges::copy_if(lists[c].entries, std::back_inserter(leaders[c]), [&](Scored entry) {
        return std::ranges::none_of(maps,
                                    [&](auto& map) { return map(entry.point) < entry.point; });
      });
    }
    tops[c] = std::min(tops[c], lists[c].top());
    ceiling = std::min(ceiling, tops[0] + tops[1] + tops[2] + tops[3]);
  }
}

bool SplitCoset::has_begun_lists(std::size_t length, const std::string& name,
                                 const Context& context) const {
  return context.checkpoint != nullptr &&
         ClassList::is_begun(functions[0], symmetries_within(0), length, name + " list 0",
                             stage(context, 0, 0));
}

bool SplitCoset::copy_list(std::size_t c) {
  for (const Symmetry* symmetry : symmetries_) {
    for (std::size_t from = 0; from < c; ++from) {
      if (symmetry->class_image[from] != c) continue;
      const AffineMap map = view_map(*symmetry, plan.classes[from], plan.classes[c], member);
      lists[c] = lists[from];
      for (Scored& entry : lists[c].entries) entry.point = map(entry.point);
      return true;
    }
  }
  return false;
}

std::vector<AffineMap> SplitCoset::symmetries_within(std::size_t c) const {
  std::vector<AffineMap> maps;
  for (const Symmetry* symmetry : symmetries_) {
    if (symmetry->class_image[c] == c)
      maps.push_back(view_map(*symmetry, plan.classes[c], plan.classes[c], member));
  }
  return maps;
}

bool SplitCoset::offer(const BitVector& vector) {
  if (record.score_of(vector.count()) < best()) return false;
  record.offer(vector);
  for (const Symmetry* symmetry : symmetries_) record.offer((*symmetry)(vector));
  return true;
}

bool SplitCoset::offer(SplitPoint point, Score known, std::size_t other_class) {
  return known + bits[other_class].score(plan.classes[other_class].view_of(point)) >= best() &&
         offer(vector_at(point, basis, member));
}

}  // namespace lightsout::detail

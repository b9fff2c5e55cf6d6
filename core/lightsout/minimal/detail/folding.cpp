// A part is given by the values of some linear forms. The symmetries permute the parts if they keep
// the span of those forms.
#include <algorithm>
#include <bit>

#include <lightsout/minimal/detail/class_list.hpp>

namespace lightsout::detail {
namespace {

Word pivot_of(Word form) { return form & -form; }

// Bit i is the product of `word` with the i-th of the others.
Word products(Word word, std::span<const Word> others) {
  Word bits = 0;
  for (std::size_t i = 0; i < others.size(); ++i)
    bits |= static_cast<Word>(__builtin_parityll(word & others[i])) << i;
  return bits;
}

// Adds the form and all its images to a basis in reduced echelon form.
void add_with_images(std::vector<Word>& forms, Word form,
                     const std::vector<std::vector<Word>>& matrices) {
  for (const Word known : forms) form ^= (form & pivot_of(known)) != 0 ? known : 0;
  if (form == 0) return;
  for (Word& known : forms) known ^= (known & pivot_of(form)) != 0 ? form : 0;
  forms.push_back(form);
  for (const std::vector<Word>& columns : matrices)
    add_with_images(forms, products(form, columns), matrices);
}

std::vector<Word> kept_forms(std::size_t dimension, std::span<const AffineMap> symmetries,
                             std::size_t most, std::vector<Word> to_try) {
  if (to_try.empty()) {
    for (std::size_t bit = 0; bit < dimension; ++bit) to_try.push_back(Word{1} << bit);
  }
  std::vector<std::vector<Word>> matrices;
  for (const AffineMap& symmetry : symmetries) {
    std::vector<Word>& columns = matrices.emplace_back();
    for (std::size_t bit = 0; bit < dimension; ++bit)
      columns.push_back(symmetry.linear(Word{1} << bit));
  }
  // Forms with many images leave few parts fixed.
  std::vector<Word> forms;
  while (!symmetries.empty()) {
    std::vector<Word> best = forms;
    for (const Word form : to_try) {
      std::vector<Word> more = forms;
      add_with_images(more, form, matrices);
      if (more.size() > best.size() && more.size() <= most) best = std::move(more);
    }
    if (best.size() == forms.size()) break;
    forms = std::move(best);
  }
  return forms;
}

// The old coordinates of each new unit vector: first those on which every form is zero.
std::vector<Word> basis_for(std::size_t dimension, const std::vector<Word>& forms) {
  Word pivots = 0;
  for (const Word form : forms) pivots |= pivot_of(form);
  std::vector<Word> basis;
  for (Word unit = 1; unit >> dimension == 0; unit <<= 1) {
    if ((unit & pivots) != 0) continue;
    basis.push_back(unit);
    for (const Word form : forms) basis.back() |= (form & unit) != 0 ? pivot_of(form) : 0;
  }
  for (const Word form : forms) basis.push_back(pivot_of(form));
  return basis;
}

}  // namespace

Folding::Folding(const ScoreFunction& function, std::span<const AffineMap> symmetries,
                 std::size_t most_bits, std::vector<Word> forms_to_try)
    : function_(function) {
  const std::size_t dimension = function.dimension;
  const std::vector<Word> forms =
      kept_forms(dimension, symmetries, most_bits, std::move(forms_to_try));
  const std::vector<Word> basis = basis_for(dimension, forms);
  bits_ = forms.size();
  to_old_ = {dimension, [&](std::size_t bit) { return basis[bit]; }};
  for (Term& term : function_.terms) term.type = products(term.type, basis);

  unfoldings_.resize(std::size_t{1} << bits_);
  std::vector<bool> covered(unfoldings_.size());
  for (Word part = 0; part < covered.size(); ++part) {
    if (covered[part]) continue;
    covered[part] = true;
    leading_parts_.push_back(part);
    for (const AffineMap& symmetry : symmetries) {
      const Word image = products(symmetry(to_old_(part << (dimension - bits_))), forms);
      if (!covered[image]) unfoldings_[part].push_back(&symmetry);
      covered[image] = true;
    }
  }
}

Folding Folding::of(const ScoreFunction& function, std::span<const AffineMap> symmetries) {
  // Past this many bits, the parts that a symmetry fixes are too few to matter.
  constexpr std::size_t kMostPartBits = 16;
  const std::size_t piece_bits = std::countr_zero(ScoreScan::of(function).pieces);
  return {function, symmetries, std::min(piece_bits, kMostPartBits)};
}

}  // namespace lightsout::detail

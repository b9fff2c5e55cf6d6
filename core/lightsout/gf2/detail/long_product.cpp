#include <vector>

#include <lightsout/gf2/detail/long_product.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {

void add_product(Word* target, std::span<const Word> a, std::span<const Word> b) {
  const kernels::Table& table = kernels::active();
  if (a.size() < b.size()) std::swap(a, b);
  constexpr std::size_t kKaratsubaWords = 96;
  if (b.size() < kKaratsubaWords) {
    for (std::size_t i = 0; i < b.size(); ++i) {
      table.add_multiple(target + i, a.data(), a.size(), b[i]);
    }
    return;
  }
  const std::size_t half = (a.size() + 1) / 2;
  if (b.size() <= half) {
    add_product(target, a.first(half), b);
    add_product(target + half, a.subspan(half), b);
    return;
  }

  // Karatsuba: a b = (1 + X) a0 b0 + (X + X^2) a1 b1 + X (a0 + a1)(b0 + b1).
  const auto add_twice = [&](Word* at, std::span<const Word> x, std::span<const Word> y) {
    std::vector<Word> part(x.size() + y.size());
    add_product(part.data(), x, y);
    table.add(at, part.data(), part.size());
    table.add(at + half, part.data(), part.size());
  };
  const auto folded = [&](std::span<const Word> x) {
    std::vector<Word> sum(x.data(), x.data() + half);
    table.add(sum.data(), x.data() + half, x.size() - half);
    return sum;
  };
  add_twice(target, a.first(half), b.first(half));
  add_twice(target + half, a.subspan(half), b.subspan(half));
  add_product(target + half, folded(a), folded(b));
}

}  // namespace lightsout::detail

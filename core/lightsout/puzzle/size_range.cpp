#include <fmt/core.h>

#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout {

std::string to_string(const Shape& shape) {
  if (shape.layers == 1) return fmt::format("{}x{}", shape.rows, shape.cols);
  return fmt::format("{}x{}x{}", shape.rows, shape.cols, shape.layers);
}

std::uint64_t SizeRange::count() const {
  if (family) return family->count;
  return sides == 1 ? rows.count() : rows.count() * cols.count() * layers.count();
}

Shape SizeRange::at(std::uint64_t index) const {
  if (family) return family->at(index);
  if (sides == 1) return {rows.first + index, rows.first + index};
  const std::uint64_t flat = index / layers.count();
  return {rows.first + flat / cols.count(), cols.first + flat % cols.count(),
          layers.first + index % layers.count()};
}

std::uint64_t SizeRange::index_of(const Shape& shape) const {
  if (sides == 1) return shape.rows - rows.first;
  const std::uint64_t flat = (shape.rows - rows.first) * cols.count() + shape.cols - cols.first;
  return flat * layers.count() + shape.layers - layers.first;
}

SizeRange SizeRange::of(const Shape& shape) {
  return {{shape.rows, shape.rows},
          {shape.cols, shape.cols},
          {shape.layers, shape.layers},
          shape.layers > 1 ? 3 : 2};
}

std::string to_string(const SizeRange& sizes) {
  if (sizes.family) return sizes.family->text;
  const auto text = [](const Interval& sides) {
    return std::to_string(sides.first) +
           (sides.count() > 1 ? ".." + std::to_string(sides.last) : "");
  };
  return text(sizes.rows) + (sizes.sides > 1 ? "x" + text(sizes.cols) : "") +
         (sizes.sides > 2 ? "x" + text(sizes.layers) : "");
}

}  // namespace lightsout

#include <fmt/core.h>

#include <lightsout/puzzle/shape.hpp>

namespace lightsout {

std::string to_string(const Shape& shape) {
  if (shape.layers == 1) return fmt::format("{}x{}", shape.rows, shape.cols);
  return fmt::format("{}x{}x{}", shape.rows, shape.cols, shape.layers);
}

}  // namespace lightsout

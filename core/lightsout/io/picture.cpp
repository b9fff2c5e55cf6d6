#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/io/detail/text_grid.hpp>
#include <lightsout/io/picture.hpp>

namespace lightsout {

Picture read_picture(Input input) {
  std::optional<Picture> picture = detail::TextGridReader(input, {}).next(SIZE_MAX);
  if (!picture) throw InputError(fmt::format("{} holds no picture", input.name()));
  return std::move(*picture);
}

}  // namespace lightsout

#include <lightsout/io/problem_reader.hpp>

namespace lightsout {

Picture read_picture(Input input, std::string_view lit_symbols) {
  return read_problem(std::move(input),
                      {.lit_symbols = std::string(lit_symbols), .least_rows = SIZE_MAX})
      .picture;
}

}  // namespace lightsout

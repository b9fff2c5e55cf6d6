#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/io/problem_reader.hpp>

namespace lightsout {

Picture read_picture(Input input, std::string_view lit_symbols) {
  ProblemReader reader(std::move(input),
                       {.lit_symbols = std::string(lit_symbols), .least_rows = SIZE_MAX});
  std::optional<Problem> first = reader.next();
  if (!first) throw InputError(fmt::format("{} holds no picture", reader.input().name()));
  if (reader.next())
    throw InputError(fmt::format("{} holds more than one picture", reader.input().name()));
  return std::move(first->picture);
}

}  // namespace lightsout

#include <algorithm>

#include <lightsout/base/error.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/graph_formats.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/matrix_market.hpp>
#include <lightsout/io/matrix_reader.hpp>

namespace lightsout {

Puzzle read_matrix(Input input, const Context& context) {
  input.limit_memory(context.memory);
  if (detail::image_format(input) == BoardFormat::automatic) {
    std::vector<std::string_view> lines = detail::lines_ahead(input, 6);
    if (std::ranges::any_of(lines, detail::is_matrix_market_banner))
      return read_matrix_market(std::move(input), context);
    std::erase_if(lines, detail::is_comment);
    // A title may stand first.
    if (detail::is_alist(lines) ||
        (!lines.empty() && detail::is_alist({lines.begin() + 1, lines.end()})))
      return detail::read_alist(input, context);
  }
  const std::string name = input.name();
  Problem problem;
  try {
    problem = read_problem(std::move(input), {}, context);
  } catch (const InputError& error) {
    detail::rethrow_for_matrix(error, "write a matrix as plain rows of 0 and 1");
  }
  if (problem.puzzle)
    throw InputError(name + " holds a whole puzzle with its board; give it to solve as FILE");
  if (problem.picture.mask) throw InputError(name + ": a matrix has no holes");
  return Puzzle(std::move(problem.picture.cells));
}

}  // namespace lightsout

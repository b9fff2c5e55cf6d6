#include <algorithm>

#include <lightsout/base/error.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/graph_formats.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/matrix_market.hpp>
#include <lightsout/io/matrix_reader.hpp>

namespace lightsout {

detail::MatrixFormat detail::matrix_format(Input& input) {
  if (image_format(input) != BoardFormat::automatic) return MatrixFormat::image;
  std::vector<std::string_view> lines = lines_ahead(input, 6);
  if (std::ranges::any_of(lines, is_matrix_market_banner)) return MatrixFormat::matrix_market;
  std::erase_if(lines, is_comment);
  // A title may stand first.
  return is_alist(lines) || (!lines.empty() && is_alist({lines.begin() + 1, lines.end()}))
             ? MatrixFormat::alist
             : MatrixFormat::rows;
}

Puzzle read_matrix(Input input, const Context& context) {
  input.limit_memory(context.memory);
  const detail::MatrixFormat format = detail::matrix_format(input);
  if (format == detail::MatrixFormat::matrix_market)
    return read_matrix_market(std::move(input), context);
  if (format == detail::MatrixFormat::alist) return detail::read_alist(input, context);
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

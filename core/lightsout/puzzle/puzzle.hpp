#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/puzzle/graph.hpp>
#include <lightsout/puzzle/grid.hpp>

namespace lightsout {

/// A linear map from buttons to lights, which need not be square or symmetric. It is kept as it
/// was described: a grid of any size takes no memory until its matrix is asked for.
/// The constructors throw InputError on a description that does not fit together.
class Puzzle {
 public:
  explicit Puzzle(Grid grid);
  /// A press toggles the vertex and its neighbours; under the neighbours rule, those only.
  explicit Puzzle(Graph graph, const Rule& rule = {});
  /// From the matrix whose entry (light, button) says that the button toggles the light.
  explicit Puzzle(BitMatrix matrix);
  /// The same, for lights and buttons that are the cells of a shape.
  Puzzle(BitMatrix matrix, const Shape& shape);
  /// From the lights that each button toggles. A light listed twice is toggled twice.
  Puzzle(std::size_t lights, const std::vector<std::vector<std::size_t>>& buttons);

  /// A triangle or a hexagon of cells with six neighbours, each toggled with the pressed cell. It
  /// is a grid with the hex rule and a mask, in which each row stands half a cell right of the
  /// last.
  static Puzzle polygon(Figure figure, std::uint64_t side);
  /// The same puzzle, drawn as a figure. Throws InputError unless it has that figure's cells.
  Puzzle drawn_as(Figure figure) &&;
  Figure figure() const { return figure_; }

  /// The description, or null if this is no grid.
  const Grid* grid() const { return std::get_if<Grid>(&map_); }
  /// The shape that its boards are drawn in, if they are more than a row.
  std::optional<Shape> shape() const { return grid() != nullptr ? grid()->shape : shape_; }
  /// Whether the puzzle holds its matrix already.
  bool stores_matrix() const { return std::holds_alternative<BitMatrix>(map_); }

  /// Both throw LimitError on a grid of more than 2^62 cells.
  std::size_t lights() const;
  std::size_t buttons() const;

  using ButtonVisitor = std::function<void(std::size_t, std::span<const std::size_t>)>;
  /// Calls `visit(button, lights)` for each button in order. No light is listed twice.
  void for_each_button(const ButtonVisitor& visit) const;

  /// Entry (light, button) says that the button toggles the light.
  BitMatrix matrix(const Context& context = {}) const&;
  BitMatrix matrix(const Context& context = {}) &&;

 private:
  friend Puzzle transpose(const Puzzle& puzzle);
  struct Lists;

  std::variant<Grid, BitMatrix, std::shared_ptr<const Lists>> map_;
  std::optional<Shape> shape_;
  Figure figure_ = Figure::rectangle;
};

/// The puzzle with lights and buttons exchanged, whose matrix is the transpose.
Puzzle transpose(const Puzzle& puzzle);

/// A few words for a message, as in "the 5x5 torus".
std::string describe(const Puzzle& puzzle);

}  // namespace lightsout

#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/puzzle/shape.hpp>

namespace lightsout {

/// From the pressed cell to a toggled one. Rows count downward.
struct Offset {
  std::int64_t row = 0;
  std::int64_t col = 0;
  std::int64_t layer = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the comparison with 0 inside <=>
  friend auto operator<=>(const Offset&, const Offset&) = default;
};

/// What a press toggles.
class Rule {
 public:
  enum class Kind {
    plus,        ///< the cell and its four neighbours; six in a solid
    neighbours,  ///< those neighbours only
    diagonal,    ///< the cell and its four diagonal neighbours
    king,        ///< the 3x3 block
    knight,      ///< the cell and its knight moves
    hex,         ///< plus, and the cells up-right and down-left
    row_col,     ///< each cell of the row and the column, once
    merlin,      ///< on 3x3: a corner its 2x2 block, an edge its side, the centre the plus
    stencil,     ///< any other stencil
  };

  Rule() = default;
  explicit Rule(Kind kind);
  /// Throws an InputError that lists the known names.
  static Rule named(std::string_view name);
  /// From a picture with odd sides, centred on the pressed cell.
  static Rule from_stencil(const BitMatrix& picture);

  /// For a method that is proved for one rule. All other code goes by the traits below.
  Kind kind() const { return kind_; }
  std::string_view name() const;

  /// Whether it has a stencil: every button toggles the same offsets. Not so row-col and merlin.
  bool has_offsets() const;
  /// Those offsets. The ones into other layers have no effect on a flat board.
  std::vector<Offset> offsets() const;
  /// Whether it is stated by adjacency alone, and so takes solids and graphs too.
  bool is_by_adjacency() const;
  /// The board of a rule that takes no other, nor any topology but the grid.
  std::optional<Shape> only_shape() const;
  /// Whether it is its own reverse.
  bool is_symmetric() const;
  /// The rule by which a toggles b wherever b toggles a by this one. It keeps the name and the
  /// kind.
  Rule reversed() const;

 private:
  friend class Geometry;
  // For a rule without a stencil. It adds no cell twice.
  void add_cells(const Shape& shape, std::size_t cell, std::vector<std::size_t>& cells) const;

  std::size_t index_ = 0;
  Kind kind_ = Kind::plus;
  bool reversed_ = false;
  std::shared_ptr<const std::vector<Offset>> offsets_;
};

/// What `Rule::named` takes, with the default first.
std::vector<std::string_view> rule_names();

}  // namespace lightsout

#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include <lightsout/gf2/bit_matrix.hpp>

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
    stencil,     ///< a picture; made by `from_stencil`
  };

  Rule() = default;
  explicit Rule(Kind kind);
  /// Throws an InputError that lists the known names.
  static Rule named(std::string_view name);
  /// From a picture with odd sides, centred on the pressed cell.
  static Rule from_stencil(const BitMatrix& picture);

  Kind kind() const { return kind_; }
  std::string_view name() const;

  /// Whether every button toggles the same offsets: all rules but row-col and merlin.
  bool has_offsets() const { return kind_ != Kind::row_col && kind_ != Kind::merlin; }
  /// Those offsets. The ones into other layers have no effect on a flat board.
  std::vector<Offset> offsets() const;
  /// The rule with each offset negated. Only a stencil can differ from its reverse.
  Rule reversed() const;

 private:
  Kind kind_ = Kind::plus;
  std::shared_ptr<const std::vector<Offset>> stencil_;
};

}  // namespace lightsout

#pragma once

#include <lightsout/puzzle/integer_matrix.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout::modular {

using lightsout::IntegerMatrix;

/// What a press adds to one light.
struct Effect {
  std::size_t light;
  std::int64_t amount;
};

/// A linear map from buttons to lights over the integers, and so for any modulus. The constructors
/// throw InputError on a description that does not fit together.
class Puzzle {
 public:
  /// A press adds 1 to each light that it hits. On a small ring it may hit one twice, and adds 2.
  explicit Puzzle(lightsout::Puzzle frame);
  /// A press adds the stencil, which has odd sides and is centred on the pressed cell. It takes the
  /// place of the grid's rule.
  Puzzle(Grid grid, const IntegerMatrix& stencil);
  /// From the matrix whose entry (light, button) is what the button adds to the light.
  explicit Puzzle(IntegerMatrix matrix);

  /// A puzzle with the same lights and buttons, for their Layout and their Labels.
  const lightsout::Puzzle& frame() const { return frame_; }
  /// Whether it has a stencil or a matrix of its own. If not, mod 2 it is its frame.
  bool has_amounts() const { return amounts_ != nullptr; }

  std::size_t lights() const { return frame_.lights(); }
  std::size_t buttons() const { return frame_.buttons(); }

  using ButtonVisitor = std::function<void(std::size_t, std::span<const Effect>)>;
  /// Calls `visit(button, effects)` for each button in order. A light may be listed twice.
  void for_each_button(const ButtonVisitor& visit) const;

 private:
  struct Amounts;

  lightsout::Puzzle frame_;
  std::shared_ptr<const Amounts> amounts_;
};

}  // namespace lightsout::modular

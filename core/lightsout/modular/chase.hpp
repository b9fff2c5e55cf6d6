// Light chasing mod K, on any puzzle. A light with one unknown button, whose amount is a unit,
// forces that button. Where no light does, a button becomes a seed. The lights that force nothing
// are the checks, and what is left to solve is the small system from the seeds to the checks.
#pragma once

#include <lightsout/base/context.hpp>
#include <lightsout/modular/ring.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout::modular {

class Chase {
 public:
  enum class Seeds {
    fewest,
    all,      ///< nothing is chased, which is the dense method
    top_row,  ///< as by hand, where each light forces the button below it; otherwise all
  };

  Chase(const Puzzle& puzzle, Ring ring, Seeds choice, const Context& context);

  const Ring& ring() const { return ring_; }
  std::size_t lights() const { return starts_.size() - 1; }
  std::size_t buttons() const { return buttons_; }
  std::size_t terms() const { return terms_.size(); }
  /// Whether that was asked for, and the puzzle allows it.
  bool is_from_top_row() const { return is_from_top_row_; }
  /// Buttons and lights, in the order of the small system's columns and rows.
  const Vector& seeds() const { return order_.seeds; }
  const Vector& checks() const { return order_.checks; }

  /// A row for each check: what each seed adds to it, when every other light stays as it is.
  Rows small_system(const Context& context) const;

  struct Pass {
    Vector presses;
    /// What each check still needs.
    Vector leftover;
  };
  /// Presses the seeds this often, and the other buttons so as to make this change in the lights.
  /// An empty vector stands for zeros.
  Pass run(std::span<const Residue> seed_presses, std::span<const Residue> change) const;

  /// Weights for all lights, given those of the checks, on which no forced button has an effect.
  Vector extend_weights(std::span<const Residue> check_weights) const;

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Term {
    std::uint32_t button;
    Residue amount;
  };
  // A seed has no light, and a check no button.
  struct Step {
    std::uint32_t light;
    std::uint32_t button;
    Residue inverse;
  };
  struct Order {
    std::vector<Step> steps;
    Vector seeds;
    Vector checks;

    void add(const Step& step);
  };
  class Planner;

  std::span<const Term> terms_of(std::size_t light) const {
    return {terms_.data() + starts_[light], starts_[light + 1] - starts_[light]};
  }
  void list_terms(const Puzzle& puzzle, const Context& context);
  Order fewest_seeds(const Grid* grid, const Context& context) const;
  Order from_first_buttons(std::size_t seeds) const;
  bool follows_from_top_row(const Grid* grid) const;
  Vector assign_slots(std::size_t& count) const;
  template <class Lane, class Sum>
  void chase_seeds(Rows& system, const Context& context) const;

  Ring ring_;
  std::size_t buttons_;
  // For each light, the buttons that change it, in rising order.
  std::vector<std::size_t> starts_;
  std::vector<Term> terms_;
  Order order_;
  bool is_from_top_row_ = false;
};

}  // namespace lightsout::modular

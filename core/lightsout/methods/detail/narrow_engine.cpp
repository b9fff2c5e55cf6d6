#include <lightsout/base/error.hpp>
#include <lightsout/methods/detail/assembly.hpp>
#include <lightsout/methods/detail/projection.hpp>

namespace lightsout::detail {
namespace {

class NarrowFinder final : public PressFinder {
 public:
  NarrowFinder(const Puzzle& puzzle, Assembly assembly)
      : lights_(Layout::of_lights(puzzle)),
        buttons_(Layout::of_buttons(puzzle)),
        assembly_(std::move(assembly)),
        nullity_(assembly_.nullity()) {}

  std::uint64_t nullity() const override { return nullity_; }

  std::optional<BitMatrix> presses(const BitMatrix& change, const Context& context) const override {
    const std::optional<BitVector> pressed =
        assembly_.presses(lights_.to_vector(change), buttons_.size(), context);
    return pressed ? std::optional(buttons_.to_board(*pressed)) : std::nullopt;
  }

 private:
  Layout lights_;
  Layout buttons_;
  Assembly assembly_;
  std::uint64_t nullity_;
};

std::unique_ptr<PressFinder> narrow_finder(const Puzzle& puzzle, const Context& context) {
  std::optional<Assembly> assembly = Assembly::of(puzzle, context);
  if (!assembly) throw LimitError(describe(puzzle) + " is too wide for the narrow method");
  return std::make_unique<NarrowFinder>(puzzle, std::move(*assembly));
}

}  // namespace

std::unique_ptr<Engine> narrow_engine(const Puzzle& puzzle, const Context& context) {
  return projecting_engine(puzzle, narrow_finder(puzzle, context), narrow_finder);
}

std::unique_ptr<Engine> try_narrow_engine(const Puzzle& puzzle, const Context& context) {
  try {
    return narrow_engine(puzzle, context);
  } catch (const LimitError&) {
    return nullptr;
  }
}

BitMatrix narrow_patterns(const Puzzle& puzzle, const Context& context) {
  return projected_patterns(puzzle, *narrow_finder(puzzle, context), context);
}

std::uint64_t narrow_nullity(const Puzzle& puzzle, const Context& context) {
  return narrow_finder(puzzle, context)->nullity();
}

}  // namespace lightsout::detail

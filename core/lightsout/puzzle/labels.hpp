#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <lightsout/puzzle/layout.hpp>

namespace lightsout {

/// What a person calls each light or button, by its place on a Board.
class Labels {
 public:
  struct Place {
    std::size_t row;
    std::size_t col;
  };

  /// As in "r2c3", or "r2c3l4" in a solid, counted from 1.
  explicit Labels(Layout layout);
  /// A number for each place, row by row. Names such as "r2c3" are still understood.
  Labels(Layout layout, std::vector<std::uint64_t> numbers);
  /// A name for each place. Any character but a letter, a digit, '.' or a bracket becomes '_', so
  /// that a name is one word in a list or a table. If two then agree, the places count from 0.
  static Labels named(Layout layout, std::vector<std::string> names);
  /// Consecutive numbers.
  Labels(Layout layout, std::uint64_t first);

  const Layout& layout() const { return layout_; }
  /// Whether the places are called by row and column, and not by numbers or names.
  bool are_cells() const { return !first_ && !numbers_ && !names_; }
  std::string name(const Place& place) const;
  /// The name of the light or button with this number in the puzzle.
  std::string name_at(std::size_t index) const;
  /// Throws InputError if nothing has this name.
  Place find(std::string_view name) const;
  /// The places in a list whose names stand between commas, blanks or dashes.
  std::vector<Place> find_all(std::string_view names) const;

 private:
  Layout layout_;
  std::optional<std::uint64_t> first_;
  // Shared, since a large graph has one list for its lights, its buttons and each copy of them.
  std::shared_ptr<const std::vector<std::uint64_t>> numbers_;
  bool rising_ = false;
  struct Names;
  std::shared_ptr<const Names> names_;
};

}  // namespace lightsout

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/puzzle/detail/net.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout {
namespace {

// The number after `prefix`, both taken off the text; nothing if they are not there.
std::optional<std::uint64_t> take_number(std::string_view& text, std::string_view prefix) {
  std::uint64_t number = 0;
  if (!detail::consume(text, prefix)) return std::nullopt;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc() ? std::optional(number) : std::nullopt;
}

// A polygon's rows count their own cells, and not the holes before them.
std::size_t first_col(const Layout& layout, std::size_t row) {
  if (!is_polygon(layout.figure())) return 0;
  const std::size_t side = detail::polygon_side(layout.figure(), layout.rows());
  return row < side ? side - 1 - row : 0;
}

}  // namespace

struct Labels::Names {
  std::vector<std::string> by_place;
  std::unordered_map<std::string, std::size_t> places;
};

Labels Labels::named(Layout layout, std::vector<std::string> names) {
  if (names.size() != layout.rows() * layout.cols())
    throw InputError(fmt::format("{} labels do not fit {} cells", names.size(), layout.size()));
  Names all;
  for (std::string& name : names) {
    for (std::size_t at = 0; at < name.size(); ++at) {
      const char c = name[at];
      const std::size_t bytes = detail::character_bytes(std::string_view(name).substr(at));
      if (bytes > 1) at += bytes - 1;
      if (bytes <= 1 && !detail::is_letter(c) && !detail::is_digit(c) && c != '.' && c != '(' &&
          c != ')')
        name[at] = '_';
    }
    if (name.empty() || !all.places.emplace(name, all.places.size()).second)
      return {std::move(layout), 0};
  }
  all.by_place = std::move(names);
  Labels labels(std::move(layout));
  labels.names_ = std::make_shared<const Names>(std::move(all));
  return labels;
}

Labels::Labels(Layout layout) : layout_(std::move(layout)) {}

Labels::Labels(Layout layout, std::uint64_t first) : layout_(std::move(layout)), first_(first) {}

Labels::Labels(Layout layout, std::vector<std::uint64_t> numbers)
    : layout_(std::move(layout)), rising_(std::ranges::is_sorted(numbers)) {
  if (numbers.size() != layout_.rows() * layout_.cols()) {
    throw InputError(fmt::format("{} labels do not fit {} cells", numbers.size(), layout_.size()));
  }
  if (!numbers.empty())
    numbers_ = std::make_shared<const std::vector<std::uint64_t>>(std::move(numbers));
}

std::string Labels::name(const Place& place) const {
  const std::size_t index = place.row * layout_.cols() + place.col;
  if (names_) return names_->by_place[index];
  if (first_) return std::to_string(*first_ + index);
  if (numbers_) return std::to_string((*numbers_)[index]);
  const Shape& shape = layout_.shape();
  const std::string flat = fmt::format("r{}c{}", place.row % shape.rows + 1,
                                       place.col + 1 - first_col(layout_, place.row));
  return shape.layers == 1 ? flat : fmt::format("{}l{}", flat, place.row / shape.rows + 1);
}

std::string Labels::name_at(std::size_t index) const {
  const std::size_t cols = layout_.cols();
  for (std::size_t cell = 0; layout_.has_holes() && cell <= index; ++cell)
    index += layout_.is_hole(cell / cols, cell % cols) ? 1 : 0;
  return name({index / cols, index % cols});
}

Labels::Place Labels::find(std::string_view name) const {
  const std::string lower = detail::to_lower(name);
  std::string_view rest = lower;
  const Shape& shape = layout_.shape();
  const std::size_t places = layout_.rows() * layout_.cols();
  std::size_t index = places;
  if (names_ && names_->places.contains(std::string(name))) {
    index = names_->places.at(std::string(name));
    rest = {};
  } else if (rest.starts_with('r')) {
    // A missing number wraps round to a place that no board has.
    const std::uint64_t row = take_number(rest, "r").value_or(0) - 1;
    const std::uint64_t col = take_number(rest, "c").value_or(0) - 1;
    const std::uint64_t layer = shape.layers > 1 ? take_number(rest, "l").value_or(0) - 1 : 0;
    if (row < shape.rows && col < shape.cols - first_col(layout_, row) && layer < shape.layers) {
      index = (layer * shape.rows + row) * shape.cols + first_col(layout_, row) + col;
    }
  } else if (const auto number = take_number(rest, ""); number && first_) {
    index = *number - *first_;
  } else if (number && numbers_) {
    const auto found = rising_ ? std::ranges::lower_bound(*numbers_, *number)
                               : std::ranges::find(*numbers_, *number);
    if (found != numbers_->end() && *found == *number) index = found - numbers_->begin();
  }
  if (index >= places || !rest.empty() || layout_.is_hole(index / shape.cols, index % shape.cols)) {
    std::string range;
    if (numbers_) {
      range = fmt::format("; they go from {} to {}", std::ranges::min(*numbers_),
                          std::ranges::max(*numbers_));
    } else if (is_polygon(layout_.figure())) {
      range = "; each row counts its own cells, from c1";
    } else if (places > 0) {
      range = fmt::format("; they go from {} to {}", this->name({0, 0}),
                          this->name({layout_.rows() - 1, layout_.cols() - 1}));
    }
    throw InputError(fmt::format("no cell has the label {}{}", detail::quoted(name), range));
  }
  return {index / shape.cols, index % shape.cols};
}

std::vector<Labels::Place> Labels::find_all(std::string_view names) const {
  const auto for_each_name = [&](auto visit) {
    for (std::size_t at = 0, end = 0; at < names.size(); at = end + 1) {
      end = std::min(names.find_first_of(",; \t\r\n-", at), names.size());
      if (end > at) visit(names.substr(at, end - at));
    }
  };
  // Counting first spares a long sequence the memory that a growing list would take.
  std::size_t count = 0;
  for_each_name([&](std::string_view /*name*/) { ++count; });
  std::vector<Place> places;
  places.reserve(count);
  for_each_name([&](std::string_view name) { places.push_back(find(name)); });
  return places;
}

}  // namespace lightsout

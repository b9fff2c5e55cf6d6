#pragma once

#include <lightsout/io/detail/brackets.hpp>

namespace lightsout::detail {

/// JSON objects that stand one to a line, or in an array. The input must outlive it.
class ObjectReader {
 public:
  explicit ObjectReader(Input& input) : lines_(input), builder_(input, {}) {}

  /// Nothing at the end. Anything else than an object throws an InputError with this cause.
  std::optional<ObjectText> next(std::string_view cause);

 private:
  LineQueue lines_;
  PictureBuilder builder_;
  std::optional<BracketReader> brackets_;
  bool title_allowed_ = true;
};

}  // namespace lightsout::detail

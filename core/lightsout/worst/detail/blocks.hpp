#pragma once

#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {

/// Some of a component's types, which span few enough dimensions for a transform.
struct Block {
  /// In coordinates of its own.
  TypeCounts set;
  /// Their numbers in the component.
  std::vector<std::size_t> members;
};

/// Each type is in one block, and a block has as many as can be found for its dimensions.
std::vector<Block> cut_into_blocks(const Component& component, const Context& context);

/// What that takes.
Work cutting_work(const Component& component);

}  // namespace lightsout::detail

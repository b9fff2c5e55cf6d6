#pragma once

#include <string_view>
#include <vector>

#include <lightsout/io/problem_reader.hpp>
#include <lightsout/puzzle/layout.hpp>

namespace lightsout::fuzz {

/// The boards up to the end or to a refusal. Each must be well formed, fit the puzzle that came
/// with it, and read back the same from text and from PBM.
std::vector<Problem> checked_boards(std::string_view data, const ReadOptions& options = {});

}  // namespace lightsout::fuzz

#pragma once

#include <string_view>
#include <vector>

#include <lightsout/io/problem_reader.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout::fuzz {

/// One of several, chosen by the length, so that every seed serves every modulus.
Residue modulus_for(std::string_view data);

/// The boards up to the end or to a refusal. Each must be well formed, fit the puzzle that came
/// with it, and read back the same from text and from PBM.
std::vector<Problem> checked_boards(std::string_view data, const ReadOptions& options = {});

}  // namespace lightsout::fuzz

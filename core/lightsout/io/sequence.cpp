#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/sequence.hpp>

namespace lightsout {

std::string read_sequence(Input input) {
  // A label of two bytes becomes a place of sixteen, and this text may take thrice its length.
  constexpr std::size_t kBytesPerCharacter = 12;
  std::string labels;
  while (auto line = input.read_line()) {
    // In what solve writes, one comment holds the sequence, and a picture follows.
    const bool from_solve = detail::consume(*line, "# in order:");
    const std::string_view text = detail::trim(line->substr(0, line->find('#')));
    input.require_room(kBytesPerCharacter * (labels.size() + text.size()), "the sequence");
    if (!text.empty()) labels.append(text).push_back(' ');
    if (from_solve) break;
  }
  return labels;
}

}  // namespace lightsout

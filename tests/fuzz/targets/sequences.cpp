// Files of presses, and their labels. The first byte chooses how the cells are labelled.
#include <lightsout/io/sequence.hpp>
#include <lightsout/puzzle/game.hpp>

#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

namespace {

std::vector<Labels> every_kind_of_labels() {
  const auto layout = [](const Grid& grid) { return Layout::of_buttons(Puzzle(grid)); };
  const BitMatrix mask = BitMatrix::from_strings({"101", "011"});
  return {Labels(layout({{5, 12}})),
          Labels(layout({{2, 3, 4}})),
          Labels(layout({{2, 3}, {}, Topology::grid, mask})),
          Labels(layout({{1, 20}}), 1),
          Labels(layout({{1, 4}}), {0, 7, 30, UINT64_MAX}),
          Game::preset("merlin").lights,
          Game::preset("cube").lights,
          Labels(Layout::of_buttons(Puzzle(BitMatrix(3, 0))), 0)};
}

}  // namespace

const Target kSequencesTarget("sequences", [](std::string_view data) {
  static const std::vector<Labels> kinds = every_kind_of_labels();
  const Labels& labels = kinds[take_choice(data, kinds.size())];
  const Layout& layout = labels.layout();
  std::vector<Labels::Place> places;
  accepts([&] { places = labels.find_all(read_sequence(Input::from_string(std::string(data)))); });
  for (const auto& [row, col] : places) {
    require(row < layout.rows() && col < layout.cols() && !layout.is_hole(row, col),
            "a label names a cell");
    const Labels::Place again = labels.find(labels.name({row, col}));
    require(again.row == row && again.col == col, "a cell is found by its name");
  }
});

}  // namespace lightsout::fuzz

// These tests read the explanation as a person would, and play it on a board of their own.
#include <map>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {
namespace {

struct Toy {
  BitMatrix lights;

  void press(std::size_t row, std::size_t col) {
    lights.flip(row, col);
    if (row > 0) lights.flip(row - 1, col);
    if (col > 0) lights.flip(row, col - 1);
    if (row + 1 < lights.rows()) lights.flip(row + 1, col);
    if (col + 1 < lights.cols()) lights.flip(row, col + 1);
  }

  void press_top(const std::string& buttons) {
    for (std::size_t col = 0; col < buttons.size(); ++col) {
      if (buttons[col] == '1') press(0, col);
    }
  }

  std::string chase() {
    for (std::size_t cell = 0; cell < (lights.rows() - 1) * lights.cols(); ++cell) {
      if (lights.get(cell / lights.cols(), cell % lights.cols()))
        press(cell / lights.cols() + 1, cell % lights.cols());
    }
    return lights.row_vector(lights.rows() - 1).to_string();
  }

  bool is_odd_on(const BitMatrix& set) const {
    BitMatrix either = lights;
    either ^= set;
    return (lights.count() + set.count() - either.count()) / 2 % 2 != 0;
  }
};

struct Page {
  std::map<std::string, std::string> table;
  std::map<std::string, std::vector<BitMatrix>> pictures;

  Page(const std::string& text, std::size_t side) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    for (std::size_t at = 0; at < lines.size(); ++at) {
      std::string first;
      std::string arrow;
      std::string last;
      std::istringstream(lines[at]) >> first >> arrow >> last;
      if (arrow == "->") table[first] = last;
      if (!lines[at].starts_with("  check") && !lines[at].starts_with("  press")) continue;
      for (std::size_t left = 2; left != std::string::npos;
           left = lines[at].find(first, left + 1)) {
        BitMatrix& picture = pictures[first].emplace_back(side, side);
        for (std::size_t cell = 0; cell < side * side; ++cell) {
          picture.set(cell / side, cell % side,
                      lines[at + 1 + cell / side].at(left + cell % side * 2) == 'x');
        }
      }
    }
  }
};

void follow(std::size_t side, std::size_t table_rows, bool by_generators) {
  Page page(Shell().output_of("lightsout explain " + std::to_string(side)), side);
  REQUIRE(page.table.size() == table_rows);
  Random random(side);
  for (int round = 0; round < 200; ++round) {
    Toy toy{round % 2 == 0 ? BitMatrix(side, side) : random.matrix(side, side)};
    for (std::size_t cell = 0; cell < side * side; ++cell) {
      if (random.chance(50)) toy.press(cell / side, cell % side);
    }
    Toy one_pass = toy;
    bool solvable = true;
    for (const BitMatrix& check : page.pictures["check"])
      solvable = solvable && !toy.is_odd_on(check);
    REQUIRE((solvable || round % 2 == 1));

    std::string top_row;
    for (const BitMatrix& rule : page.pictures["press"]) top_row += toy.is_odd_on(rule) ? '1' : '0';
    one_pass.press_top(top_row);
    one_pass.chase();
    REQUIRE((one_pass.lights.count() == 0) == solvable);

    const std::string leftover = toy.chase();
    for (const auto& [bottom, top] : page.table) {
      if (by_generators ? leftover[bottom.find('1')] == '1' : leftover == bottom)
        toy.press_top(top);
    }
    toy.chase();
    REQUIRE((toy.lights.count() == 0) == solvable);
  }
}

}  // namespace

TEST_CASE("following the explanation solves exactly the solvable boards") {
  follow(4, 0, false);
  follow(5, 7, false);
  follow(9, 1, false);
  follow(7, 7, true);
  follow(14, 10, true);
}

TEST_CASE("explain covers keypads and the row-col rule, and steps are counted three ways") {
  const Shell shell;
  CHECK_THAT(shell.output_of("lightsout explain --preset merlin"),
             mentions("press 1: 1 3 6 7 8\n"));
  CHECK_THAT(shell.output_of("lightsout explain 1e6 --rule row-col"),
             mentions("together hold an odd number"));
  CHECK_THAT(shell.output_of("lightsout explain 4x5 --rule row-col"),
             mentions("its rows all hold"));
  CHECK_THAT(shell.output_of("lightsout solve --size 5 --steps"),
             mentions("With double presses cancelled: 15. The minimum: 15"));
}

}  // namespace lightsout::test

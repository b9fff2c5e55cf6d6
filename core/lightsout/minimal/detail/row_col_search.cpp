// The quiet patterns flip an even number of whole rows, if a row's length is odd, and an even
// number of whole columns, if a column's is. Once the lines of one direction are settled, each line
// of the other takes its cheaper side, and the cheapest of them changes if their parity is wrong.
// So only the shorter direction is walked.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/minimal/detail/record.hpp>
#include <lightsout/minimal/detail/table_search.hpp>

namespace lightsout::detail {
namespace {

constexpr std::size_t kMostWalked = 47;

// Works on a board whose rows are the lines that choose, and whose columns are walked.
class LineSearch {
 public:
  LineSearch(const Layout& layout, const BitMatrix& solution, std::size_t keep, Record& record)
      : layout_(layout),
        turned_(solution.cols() % 2 == 0 ||
                (solution.rows() % 2 != 0 && solution.rows() < solution.cols())),
        lines_(turned_ ? transpose(solution) : solution),
        keep_(keep),
        record_(record) {}

  void run(const Context& context) {
    if (lines_.cols() % 2 == 0) return;
    if (lines_.rows() % 2 == 0) return settle_lines(lines_);
    walk(context);
  }

  // Flips the columns that are mostly pressed, two at a time, and then the lines, while that helps.
  void descend() {
    for (Score before = INT64_MIN; before < record_.score();) {
      before = record_.score();
      for (int side = 0; side < 2; ++side) {
        lines_ = transpose(settled(lines_, 1).front());
        turned_ = !turned_;
        offer(lines_);
      }
    }
  }

 private:
  void offer(const BitMatrix& lines) {
    record_.offer(layout_.to_vector(turned_ ? transpose(lines) : lines));
  }

  // The best boards that flipping an even number of lines can make, or the first `most` of them.
  static std::vector<BitMatrix> settled(BitMatrix lines, std::size_t most) {
    const BitVector whole(lines.cols(), true);
    const auto flip = [&](BitMatrix& board, std::size_t line) {
      board.set_row(line, board.row_vector(line) ^ whole);
    };
    std::vector<std::size_t> presses(lines.rows());
    bool odd = false;
    for (std::size_t line = 0; line < lines.rows(); ++line) {
      presses[line] = lines.row_vector(line).count();
      if (2 * presses[line] < lines.cols()) continue;
      flip(lines, line);
      presses[line] = lines.cols() - presses[line];
      odd = !odd;
    }
    if (!odd) return {std::move(lines)};

    // Flipping a line that starts with a press makes the string smaller, the more so the earlier it
    // is; flipping any other makes it larger.
    const std::size_t fullest = *std::max_element(presses.begin(), presses.end());
    std::vector<BitMatrix> boards;
    for (std::size_t i = 0; i < 2 * lines.rows() && boards.size() < most; ++i) {
      const std::size_t line = i < lines.rows() ? i : 2 * lines.rows() - 1 - i;
      if (presses[line] != fullest || lines.get(line, 0) != (i < lines.rows())) continue;
      flip(boards.emplace_back(lines), line);
    }
    return boards;
  }

  void settle_lines(const BitMatrix& lines) {
    for (const BitMatrix& board : settled(lines, keep_)) offer(board);
  }

  void try_columns(Word flipped) {
    Score total = 0;
    Score least = INT64_MAX;
    bool odd = false;
    for (std::size_t line = 0; line < lines_.rows(); ++line) {
      const Score score =
          static_cast<Score>(lines_.cols()) - 2 * std::popcount(lines_.row(line)[0] ^ flipped);
      total += std::abs(score);
      least = std::min(least, std::abs(score));
      odd = odd != (score < 0);
    }
    if (total - (odd ? 2 * least : 0) < record_.score()) return;
    BitMatrix lines = lines_;
    for (std::size_t line = 0; line < lines.rows(); ++line) lines.row(line)[0] ^= flipped;
    settle_lines(lines);
  }

  // The low columns' share of each line's score is tabulated, so that a block of choices is a few
  // vector operations a line. The sum leaves the parity out, and so bounds the score from above.
  void walk(const Context& context) {
    const std::size_t low = std::min<std::size_t>(lines_.cols(), 9);
    constexpr std::size_t kBlock = 256;
    const std::size_t block = std::size_t{1} << (low - 1);
    const auto even = [](Word bits) {
      return bits << 1 | static_cast<Word>(__builtin_parityll(bits));
    };
    std::vector<std::array<std::int16_t, kBlock>> low_scores(Word{1} << low);
    for (Word bits = 0; bits < low_scores.size(); ++bits) {
      for (Word i = 0; i < block; ++i)
        low_scores[bits][i] = static_cast<std::int16_t>(low - 2 * std::popcount(bits ^ even(i)));
    }
    const std::size_t high = lines_.cols() - low;
    const std::size_t task_bits = std::min<std::size_t>(high, lines_.rows() < 1000 ? 10 : 0);
    const auto walk_task = [&](Word task, const Context& /*part*/) {
      for (Word upper = task << task_bits; upper < (task + 1) << task_bits; ++upper) {
        const Word base = even(upper << (low - 1));
        std::array<std::int32_t, kBlock> totals{};
        // 512 lines of up to 47 cells fit the narrow sums.
        for (std::size_t first = 0; first < lines_.rows(); first += 512) {
          std::array<std::int16_t, kBlock> sums{};
          for (std::size_t line = first; line < std::min(first + 512, lines_.rows()); ++line) {
            const Word bits = lines_.row(line)[0] ^ base;
            const auto rest = static_cast<std::int16_t>(high - 2 * std::popcount(bits >> low));
            const std::array<std::int16_t, kBlock>& scores = low_scores[bits & low_bits(low)];
            for (std::size_t i = 0; i < kBlock; ++i) {
              const auto score = static_cast<std::int16_t>(scores[i] + rest);
              sums[i] = static_cast<std::int16_t>(
                  sums[i] + std::max(score, static_cast<std::int16_t>(-score)));
            }
          }
          for (std::size_t i = 0; i < kBlock; ++i) totals[i] += sums[i];
        }
        const Score best = record_.score();
        for (std::size_t i = 0; i < block; ++i) {
          if (totals[i] >= best) try_columns(base ^ even(i));
        }
      }
    };
    record_.search("columns", Word{1} << (high - task_bits), row_col_seconds(layout_.shape()), true,
                   walk_task, context);
  }

  const Layout& layout_;
  bool turned_;
  BitMatrix lines_;
  std::size_t keep_;
  Record& record_;
};

// The whole lines of the shorter length, in the order of their strings: by their first cells, from
// the last.
Minimum shorter_lines(std::size_t rows, std::size_t cols, std::size_t keep) {
  const std::size_t length = std::min(rows, cols);
  Minimum found{{}, length, length, true};
  const auto add = [&](std::size_t cells, std::size_t first, std::size_t step) {
    if (cells != length || found.vectors.size() == keep) return;
    BitVector& line = found.vectors.emplace_back(rows * cols);
    for (std::size_t i = 0; i < cells; ++i) line.flip(first + i * step);
  };
  for (std::size_t row = rows - 1; row > 0; --row) add(cols, row * cols, 1);
  for (std::size_t col = cols; col-- > 0;) add(rows, col, cols);
  add(cols, 0, 1);
  return found;
}

}  // namespace

// The solutions of all-on are the sums of an odd number of rows and an even number of columns.
bool row_col_is_settled(const BitMatrix& solution) {
  if (solution.rows() % 2 == 0 || solution.cols() % 2 == 0) return false;
  const BitVector top = solution.row_vector(0);
  bool is_odd = top.count() % 2 != 0;
  for (std::size_t row = 1; row < solution.rows(); ++row) {
    const std::size_t differences = (solution.row_vector(row) ^ top).count();
    if (differences != 0 && differences != solution.cols()) return false;
    is_odd = is_odd != (differences != 0);
  }
  return is_odd;
}

double row_col_seconds(const Shape& shape) {
  const double cells = static_cast<double>(shape.rows) * static_cast<double>(shape.cols);
  if (shape.rows % 2 == 0 || shape.cols % 2 == 0) return 1e-6 + 1e-9 * cells;
  const std::uint64_t walked = std::min(shape.rows, shape.cols);
  if (walked > kMostWalked || cells > INT32_MAX) return std::numeric_limits<double>::infinity();
  return 1e-4 + std::ldexp(5e-11 * cells / static_cast<double>(walked), static_cast<int>(walked));
}

Minimum row_col_minimum(const Layout& layout, const BitMatrix& solution, std::size_t keep,
                        const Context& context) {
  if (row_col_is_settled(solution)) return shorter_lines(solution.rows(), solution.cols(), keep);
  Record record(layout.to_vector(solution), keep);
  bool proven = std::isfinite(row_col_seconds(layout.shape()));
  if (solution.rows() % 2 != 0 && solution.cols() % 2 != 0)
    LineSearch(layout, solution, 1, record).descend();
  try {
    if (proven) LineSearch(layout, solution, keep, record).run(context);
  } catch (const Cancelled&) {
    proven = false;
  }
  // No quiet pattern changes the parity of a 2x2 block, so each odd block holds a press.
  std::uint64_t odd_blocks = 0;
  for (std::size_t r = 1; !proven && r < solution.rows(); r += 2) {
    const BitVector both = solution.row_vector(r - 1) ^ solution.row_vector(r);
    for (std::size_t c = 1; c < solution.cols(); c += 2)
      odd_blocks += both.get(c - 1) != both.get(c) ? 1 : 0;
  }
  const std::uint64_t weight = record.weight_of(record.score());
  return {std::move(record).take(), weight, proven ? weight : odd_blocks, proven};
}

}  // namespace lightsout::detail

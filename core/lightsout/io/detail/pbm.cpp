// Netpbm's bitmaps: P1 in text and P4 in bytes, both with 1 for black.
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/pixels.hpp>
#include <lightsout/io/format.hpp>
#include <lightsout/io/stated_puzzle.hpp>

namespace lightsout {
namespace detail {
namespace {

class PbmImages {
 public:
  PbmImages(Input& input, Context context) : input_(input), context_(std::move(context)) {}

  std::optional<Problem> operator()() {
    if (!skip_space()) return std::nullopt;
    const std::size_t first_line = line_;
    const std::string magic(input_.peek(2).substr(0, 2));
    if (magic != "P1" && magic != "P4")
      fail(fmt::format("a PBM image starts with P1 or P4, not {}", detail::quoted(magic)));
    advance();
    advance();
    const std::shared_ptr<const Game> game = read_statement();
    const std::uint64_t cols = read_side();
    BitMatrix cells = allocate_image(input_, read_side(), cols, context_);
    if (magic == "P1") {
      read_digits(cells);
    } else {
      read_bytes(cells);
    }
    // Pixels that are left over show a wrong header, so the image is not handed out.
    if (!input_.would_wait() && skip_space() && input_.peek()[0] != 'P')
      fail("the image goes on after the rows that its header promises");
    return Problem{.picture = {std::move(cells), {}, first_line}, .game = game};
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const { fail_at(input_, line_, column_, cause); }

  void advance() {
    const bool ends_line = input_.peek()[0] == '\n';
    line_ += ends_line ? 1 : 0;
    column_ = ends_line ? 1 : column_ + 1;
    input_.skip(1);
  }

  // Passes over white space and comments, and returns whether anything follows.
  bool skip_space(std::string* passed = nullptr) {
    bool in_comment = false;
    for (std::string_view ahead; !(ahead = input_.peek()).empty(); advance()) {
      const char c = ahead[0];
      in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
      if (!in_comment && c != ' ' && (c < '\t' || c > '\r')) return true;
      if (passed != nullptr) input_.require_room(4 * (*passed += c).size(), "the comments");
    }
    return false;
  }

  std::shared_ptr<const Game> read_statement() {
    std::string comments;
    std::size_t number = line_;
    skip_space(&comments);
    for (const std::string_view line : split(comments, "\n")) {
      const std::string_view stated = statement_in_comment(strip(line, " \t\r"));
      if (!stated.empty()) return statements_.read(stated, input_, number);
      ++number;
    }
    return nullptr;
  }

  std::uint64_t read_side() {
    if (!skip_space() || !is_digit(input_.peek()[0]))
      fail("a PBM header needs a width and a height");
    std::uint64_t side = 0;
    for (std::string_view ahead; !(ahead = input_.peek()).empty() && is_digit(ahead[0]);
         advance()) {
      if (side > kMaxSide / 10) fail("the PBM header claims a side past 2^62");
      side = 10 * side + (ahead[0] - '0');
    }
    return side;
  }

  void read_digits(BitMatrix& cells) {
    for (std::size_t row = 0; row < cells.rows(); ++row) {
      for (std::size_t col = 0; col < cells.cols(); ++col, advance()) {
        if (!skip_space())
          fail(fmt::format("the image ends in row {} of {}", row + 1, cells.rows()));
        const std::string_view digit = input_.peek().substr(0, 1);
        if (digit != "0" && digit != "1")
          fail(fmt::format("{} is neither 0 nor 1", detail::quoted(digit)));
        cells.set(row, col, digit == "1");
      }
    }
  }

  // One byte of white space ends the header, and the pixels may start with any byte. Writers differ
  // on whether a comment's line break is that byte, so there the pixels' length decides.
  std::size_t header_rest(std::size_t pixel_bytes) {
    const std::string_view start = input_.peek(2);
    if (!start.starts_with('#') && !start.starts_with(" #") && !start.starts_with("\n#") &&
        !start.starts_with("\r\n"))
      return std::min<std::size_t>(start.size(), 1);
    constexpr std::size_t kLongestComments = 4096;
    const std::string_view ahead = input_.peek(pixel_bytes + kLongestComments + 2);
    std::optional<std::size_t> first;
    bool in_comment = false;
    for (std::size_t at = 0; at < std::min(ahead.size(), kLongestComments); ++at) {
      const char c = ahead[at];
      in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
      if (in_comment) continue;
      if (c != ' ' && (c < '\t' || c > '\r')) break;
      const std::size_t end = at + 1 + pixel_bytes;
      if (end == ahead.size() || (end < ahead.size() && ahead.substr(end).starts_with("P4")))
        return at + 1;
      first = first.value_or(at + 1);
    }
    return first.value_or(1);
  }

  void read_bytes(BitMatrix& cells) {
    const std::size_t row_bytes = divide_up(cells.cols(), 8);
    for (std::size_t rest = header_rest(row_bytes * cells.rows()); rest > 0; --rest) advance();
    for (std::size_t row = 0; row < cells.rows(); ++row, input_.skip(row_bytes)) {
      const std::string_view bytes = input_.peek(row_bytes);
      if (bytes.size() < row_bytes)
        fail(fmt::format("the image ends in row {} of {}", row + 1, cells.rows()));
      from_pixels(bytes.data(), cells.cols(), cells.row(row));
    }
  }

  Input& input_;
  Context context_;
  StatementReader statements_;
  std::size_t line_ = 1;
  std::size_t column_ = 1;
};

}  // namespace

ProblemSource pbm_source(Input& input, const Context& context) { return PbmImages(input, context); }

}  // namespace detail

void write_pbm(const BitMatrix& board, const ByteSink& sink, std::string_view statement) {
  std::string bytes = fmt::format("P4\n{}{} {}\n", statement_in(Format::pbm, statement),
                                  board.cols(), board.rows());
  for (std::size_t row = 0; row < board.rows(); ++row) {
    const std::size_t start = bytes.size();
    bytes.resize(start + board.row(row).size_bytes());
    detail::to_pixels(board.row(row), &bytes[start]);
    bytes.resize(start + detail::divide_up(board.cols(), 8));
    if (bytes.size() < 1 << 20) continue;
    sink(bytes);
    bytes.clear();
  }
  sink(bytes);
}

}  // namespace lightsout

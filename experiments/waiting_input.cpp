#include "experiments/waiting_input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/core.h>

#include <lightsout/io/problem_reader.hpp>
#include <lightsout/requests/sweep.hpp>

#include "experiments/status_line.hpp"

namespace lightsout::cli {
namespace {

// Nothing if the file cannot be seen.
std::optional<bool> is_standard_input(const std::string& path) {
  struct stat ours {};
  struct stat other {};
  if (fstat(STDIN_FILENO, &ours) != 0 || stat(path.c_str(), &other) != 0) return std::nullopt;
  return ours.st_dev == other.st_dev && ours.st_ino == other.st_ino;
}

// As `read`, but the bytes stay in the pipe. Only Linux can do that.
ssize_t peek_into_pipe([[maybe_unused]] std::string& bytes) {
  ssize_t count = -1;
#if defined(__linux__)
  std::array<int, 2> copy{};
  if (pipe(copy.data()) != 0) return count;
  count = tee(STDIN_FILENO, copy[1], bytes.size(), SPLICE_F_NONBLOCK);
  if (count > 0) count = read(copy[0], bytes.data(), count);
  for (const int end : copy) close(end);
#endif
  return count;
}

struct WaitingInput {
  // A pipe that leads to this process alone gets half a second to fill, since its writer started
  // at the same moment. Nothing else is waited for.
  static WaitingInput look();

  // The start of what a read would give.
  std::string text;
  // Whether there may be something, although `text` is empty.
  bool is_unknown = false;
  // Whether the caller may be reading it too, as a shell's `while read` does.
  bool is_shared = false;
};

WaitingInput WaitingInput::look() {
  constexpr std::size_t kMostBytes = 1 << 16;
  constexpr int kMillisecondsToFill = 500;
  struct stat status {};
  if (fstat(STDIN_FILENO, &status) != 0) return {};
  const bool is_pipe = S_ISFIFO(status.st_mode);
  WaitingInput input{std::string(kMostBytes, '\0')};
  ssize_t count = 0;
  if (S_ISREG(status.st_mode)) {
    const off_t position = lseek(STDIN_FILENO, 0, SEEK_CUR);
    input.is_shared = position > 0;
    count = pread(STDIN_FILENO, input.text.data(), kMostBytes, position);
  } else if (is_pipe || S_ISSOCK(status.st_mode)) {
    input.is_shared =
        is_standard_input("/proc/" + std::to_string(getppid()) + "/fd/0").value_or(true);
    pollfd request{STDIN_FILENO, POLLIN, 0};
    poll(&request, 1, is_pipe && !input.is_shared ? kMillisecondsToFill : 0);
    count = is_pipe ? peek_into_pipe(input.text)
                    : recv(STDIN_FILENO, input.text.data(), kMostBytes, MSG_PEEK | MSG_DONTWAIT);
  }
  input.is_unknown = count < 0;
  input.text.resize(std::max<ssize_t>(count, 0));
  // Half a row would spoil the board that it belongs to.
  if (const std::size_t end = input.text.rfind('\n');
      input.text.size() == kMostBytes && end != std::string::npos)
    input.text.resize(end);
  return input;
}

bool names_standard_input(const std::string& name) {
  return name == "-" || is_standard_input(name).value_or(false);
}

// As a `while read` loop over sizes leaves them. No size starts with 0.
bool may_be_sizes(std::string_view text) {
  constexpr std::string_view kBetween = " \t\r\n,";
  for (std::size_t at = 0; (at = text.find_first_not_of(kBetween, at)) < text.size();
       at = text.find_first_of(kBetween, at)) {
    if (text[at] < '1' || text[at] > '9') return false;
  }
  return text.find_first_not_of(std::string(kBetween) + "0123456789x.e^*+-") == std::string::npos;
}

// The number of cells, if the text starts with a board.
std::optional<std::uint64_t> cells_of_first_board(const std::string& text, const GameSpec& spec,
                                                  const std::optional<Shape>& shape) {
  try {
    const Source source({.preset = spec.preset,
                         .lit_symbols = spec.lit_symbols,
                         .key = spec.key,
                         .shape = spec.shape,
                         .modulus = spec.modulus});
    const auto first =
        ProblemReader(Input::from_string(text), source.read_options("start", shape)).next();
    return first ? std::optional(first->picture.cells.rows() * first->picture.cells.cols())
                 : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

// Scripts rely on the default board, and on finding their own input as they left it.
void refuse_waiting_board(const requests::Description& question, const Settings& settings) {
  if (std::ranges::any_of(question.inputs(settings), names_standard_input)) return;
  const WaitingInput input = WaitingInput::look();
  const bool takes_file = question.reads_boards();
  const std::string advice = fmt::format(
      "to read it, add {}; to leave it, add --start on for the all-on board, or </dev/null",
      takes_file ? "-" : "--start -");
  if (input.text.find_first_not_of(" \t\r\n") != std::string::npos) {
    const GameSpec spec = Sweep::from(question.name, settings).games;
    std::optional<Shape> shape;
    if (spec.sizes.size() == 1 && spec.sizes[0].count() == 1) shape = spec.sizes[0].at(0);
    const std::optional<std::uint64_t> cells = cells_of_first_board(input.text, spec, shape);
    const bool are_sizes = may_be_sizes(input.text);
    // What was sent to this command alone is meant for it, even with a mistake in it.
    if (input.is_shared ? cells && !are_sizes : cells || !are_sizes) {
      throw InputError(fmt::format("{} is waiting on standard input; {}",
                                   cells ? "a board" : "something", advice));
    }
    const bool fits = cells && (!shape || *cells == shape->rows * shape->cols * shape->layers);
    if (are_sizes && !fits) return;
  } else if (!input.is_unknown) {
    return;
  }
  // Only waiting, or the caller, could tell whether this is a board.
  if (takes_file) print_message("standard input is not read; " + advice);
}

}  // namespace lightsout::cli

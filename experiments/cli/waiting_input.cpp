#include "experiments/cli/waiting_input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <optional>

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

}  // namespace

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

}  // namespace lightsout::cli

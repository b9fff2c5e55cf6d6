#include "experiments/status_line.hpp"

#include <unistd.h>

#include <algorithm>

#include <fmt/core.h>

namespace lightsout::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\033[K";

std::atomic<bool> status_drawn = false;
const Deadline since_start = Deadline::after(0);
std::atomic<double> next_draw = 1;

// Nothing can be done about a standard error that fails.
void write_error_stream(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

void draw(std::string_view text) {
  status_drawn = true;
  write_error_stream(fmt::format("{}{}", kEraseLine, text));
}

std::string describe_time(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 100 * 60) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds < 48 * 3600) return fmt::format("{:.1f} h", seconds / 3600);
  return fmt::format("{:.3g} days", seconds / 86400);
}

}  // namespace

void erase_status_line() {
  if (status_drawn.exchange(false)) write_error_stream(kEraseLine);
}

void print_message(std::string_view text) {
  erase_status_line();
  std::string line = fmt::format("lightsout: {}", text);
  std::replace_if(
      line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, '?');
  write_error_stream(line + "\n");
}

void show_progress(const RunProgress& progress) {
  const double elapsed = since_start.elapsed();
  if (double due = next_draw;
      elapsed < due || !next_draw.compare_exchange_strong(due, elapsed + 0.2))
    return;
  if (!progress.share)
    return draw(fmt::format("{} done in {}", progress.items, describe_time(elapsed)));
  if (*progress.share <= 0) return draw(fmt::format("at work for {}", describe_time(elapsed)));
  const double share = std::min(*progress.share, 0.999);
  std::string text = fmt::format("{:.1f}% in {}", 100 * share, describe_time(elapsed));
  if (share > progress.passed_share)
    text += fmt::format(", about {} left",
                        describe_time(elapsed * (1 - share) / (share - progress.passed_share)));
  draw(text);
}

}  // namespace lightsout::cli

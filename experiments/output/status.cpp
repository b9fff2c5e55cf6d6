#include "experiments/output/status.hpp"

#include <unistd.h>

#include <algorithm>

#include <fmt/core.h>

namespace lightsout::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\033[K";

std::atomic<bool> status_drawn = false;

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

Progress::Progress(bool quiet) : visible_(!quiet && isatty(STDERR_FILENO) != 0) {}

double Progress::due() {
  if (!visible_) return 0;
  const double elapsed = std::chrono::duration<double>(Clock::now() - start_).count();
  double next = next_draw_;
  return elapsed >= next && next_draw_.compare_exchange_strong(next, elapsed + 0.2) ? elapsed : 0;
}

void Progress::show_share(double share, double unearned) {
  const double elapsed = due();
  if (elapsed == 0) return;
  if (share <= 0) return draw(fmt::format("at work for {}", describe_time(elapsed)));
  share = std::min(share, 0.999);
  std::string text = fmt::format("{:.1f}% in {}", 100 * share, describe_time(elapsed));
  if (share > unearned)
    text +=
        fmt::format(", about {} left", describe_time(elapsed * (1 - share) / (share - unearned)));
  draw(text);
}

void Progress::show_count(std::uint64_t rows) {
  if (const double elapsed = due(); elapsed > 0) {
    draw(fmt::format("{} done in {}", rows, describe_time(elapsed)));
  }
}

Context Progress::watching(Context context) {
  if (visible_) {
    context.progress = [this](double share) {
      show_share(share);
      return true;
    };
  }
  return context;
}

}  // namespace lightsout::cli

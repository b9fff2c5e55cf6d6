#include "tests/fuzz/support/fuzz.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <fmt/core.h>

namespace lightsout::fuzz {
namespace {

void (*chosen)(std::string_view data) = nullptr;

}  // namespace

Target::Target(std::string_view name, void (*run)(std::string_view data)) {
  const char* asked = std::getenv("FUZZ_TARGET");
  if (asked != nullptr && asked == name) chosen = run;
}

void require(bool holds, std::string_view property) {
  if (holds) return;
  fmt::print(stderr, "This does not hold: {}\n", property);
  std::abort();
}

std::size_t take_choice(std::string_view& data, std::size_t count) {
  if (data.empty()) return 0;
  const auto byte = static_cast<unsigned char>(data.front() - '0');
  data.remove_prefix(1);
  return byte % count;
}

std::string_view take_line(std::string_view& data) {
  const std::string_view line = data.substr(0, data.find('\n'));
  data.remove_prefix(std::min(line.size() + 1, data.size()));
  return line;
}

void require_one_line(std::string_view message) {
  const auto is_control = [](unsigned char c) { return c < ' '; };
  require(!message.empty() && message.size() < 2000 && std::ranges::none_of(message, is_control),
          "a message is one short line, unlike: " + std::string(message));
}

}  // namespace lightsout::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lightsout::fuzz;
  require(chosen != nullptr, "FUZZ_TARGET names a target");
  chosen({reinterpret_cast<const char*>(data), size});
  return 0;
}

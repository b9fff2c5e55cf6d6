#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>

namespace lightsout::detail {

std::string quoted(std::string_view text) {
  constexpr std::size_t kLongest = 200;
  std::string result = "'";
  for (const char c : text.substr(0, kLongest)) {
    const auto byte = static_cast<unsigned char>(c);
    result += byte < ' ' || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return result + (text.size() > kLongest ? "...'" : "'");
}

}  // namespace lightsout::detail

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>

namespace lightsout::detail {

std::string quoted(std::string_view text) {
  constexpr std::size_t kLongest = 200;
  std::string result = "'";
  std::size_t at = 0;
  for (std::size_t bytes = 0; at < std::min(text.size(), kLongest);
       at += std::max<std::size_t>(bytes, 1)) {
    const auto byte = static_cast<unsigned char>(text[at]);
    bytes = byte < ' ' || byte == 0x7f ? 0 : character_bytes(text.substr(at));
    result += bytes == 0 ? fmt::format("\\x{:02x}", byte) : std::string(text.substr(at, bytes));
  }
  return result + (at < text.size() ? "...'" : "'");
}

}  // namespace lightsout::detail

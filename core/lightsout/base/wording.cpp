#include <algorithm>
#include <array>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/base/wording.hpp>

namespace lightsout {

namespace {

OptionSpeller option_speller = [](std::string_view option, std::string_view value) {
  return fmt::format("`{}{}{}`", option, value.empty() ? "" : " ", value);
};

}  // namespace

void spell_options_with(OptionSpeller speller) { option_speller = speller; }

std::string spelled(std::string_view option, std::string_view value) {
  return option_speller(option, value);
}

std::string with_options_spelled(std::string_view text) {
  std::string result;
  bool is_option = false;
  for (const std::string_view part : detail::split(text, "`")) {
    const std::size_t end = std::min(part.find(' '), part.size());
    result += is_option ? spelled(part.substr(0, end), detail::trim(part.substr(end))) : part;
    is_option = !is_option;
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 200;
  std::string result = "'";
  std::size_t at = 0;
  for (std::size_t bytes = 0; at < std::min(text.size(), kLongest);
       at += std::max<std::size_t>(bytes, 1)) {
    const auto byte = static_cast<unsigned char>(text[at]);
    bytes = byte < ' ' || byte == 0x7f ? 0 : detail::character_bytes(text.substr(at));
    result += bytes == 0 ? fmt::format("\\x{:02x}", byte) : std::string(text.substr(at, bytes));
  }
  return result + (at < text.size() ? "...'" : "'");
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string describe_bytes(double bytes) {
  constexpr std::array kUnits = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  if (bytes >= 1e4) return fmt::format("{:.2g} {}", bytes, kUnits[unit]);
  return fmt::format("{:.{}f} {}", bytes, unit > 0 && bytes < 100 ? 1 : 0, kUnits[unit]);
}

TimedOut::TimedOut(double seconds, std::string_view job)
    : Cancelled(Status::limit,
                fmt::format("{} was not finished within the time limit of {:g} s", job, seconds)),
      seconds_(seconds) {}

}  // namespace lightsout

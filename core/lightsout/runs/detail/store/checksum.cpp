#include <lightsout/runs/detail/store/checksum.hpp>

// Forced inlining through its function pointers fails to compile at -Og.
#define XXH_NO_INLINE_HINTS 1
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <istream>

#include <fmt/core.h>

namespace lightsout::runs {

struct Checksum::State {
  XXH3_state_t hash;
};

Checksum::Checksum() : state_(std::make_unique<State>()) { XXH3_64bits_reset(&state_->hash); }

Checksum::Checksum(const Checksum& other) : state_(std::make_unique<State>(*other.state_)) {}

Checksum& Checksum::operator=(const Checksum& other) {
  if (this != &other) *state_ = *other.state_;
  return *this;
}

Checksum::~Checksum() = default;

Checksum& Checksum::add(std::string_view bytes) {
  XXH3_64bits_update(&state_->hash, bytes.data(), bytes.size());
  return *this;
}

std::string Checksum::text() const {
  return fmt::format("{:016x}", XXH3_64bits_digest(&state_->hash));
}

std::uint64_t add_from(std::istream& file, std::uint64_t most, Checksum& checksum) {
  std::string buffer(std::min<std::uint64_t>(most, 1 << 18), '\0');
  std::uint64_t added = 0;
  while (added < most && file) {
    file.read(buffer.data(),
              static_cast<std::streamsize>(std::min<std::uint64_t>(buffer.size(), most - added)));
    checksum.add(std::string_view(buffer).substr(0, file.gcount()));
    added += file.gcount();
  }
  return added;
}

}  // namespace lightsout::runs

#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

namespace lightsout::runs {

/// The 64-bit XXH3 of the bytes so far, as `xxhsum -H3` gives it. It only detects damage and
/// mix-ups: no result is derived from it.
class Checksum {
 public:
  Checksum();
  Checksum(const Checksum& other);
  Checksum& operator=(const Checksum& other);
  ~Checksum();

  Checksum& add(std::string_view bytes);
  /// Sixteen hexadecimal digits.
  std::string text() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Adds up to `most` more bytes of the file, and returns how many there were.
std::uint64_t add_from(std::istream& file, std::uint64_t most, Checksum& checksum);

}  // namespace lightsout::runs
